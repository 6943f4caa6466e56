/* Reading the machines of github.com/pavelanni/hexapawn-go:
 *
 *     {"rows": 3, "steps": [{"player": "W", "moves": {"WWW...BBB": ["a1-a2", ...]}}, ...],
 *      "games_played": [{"moves_played": [...], "winner": "B"}, ...]}
 *
 * It has boxes for both sides, with mirror images apart, and punishes Black. Its steps go on past
 * the end of the game. Whatever does not become a box is carried along as it is. */
#include "player/matchbox/machine.h"

#include "base/error.h"
#include "base/text.h"

#include <plywise/notation.h>
#include <stdio.h>
#include <string.h>

bool pw_is_hexapawn_go(const json_t *root) {
    return !json_object_get(root, "format") && json_object_get(root, "rows") &&
           json_object_get(root, "steps");
}

/* The game's own parser refuses some of these boards, such as one where both sides have won. */
static bool has_ended(const char *board, size_t rows) {
    return strlen(board) == rows * rows && strspn(board, "WB.") == rows * rows &&
           (memchr(board, 'B', rows) || memchr(board + rows * (rows - 1), 'W', rows));
}

static bool import_box(pw_matchbox *machine, int step, const char *board, const json_t *moves,
                       pw_error *error) {
    const pw_game *game = machine->game;
    char position[PW_POSITION_TEXT_MAX];
    snprintf(position, sizeof position, "%c %.200s", step % 2 ? 'W' : 'B', board);
    pw_state state;
    if (!pw_parse_position(game, position, &state, error)) {
        return false;
    }
    if (game->outcome(game, &state) != PW_UNDECIDED) {
        return pw_fail(error, PW_ERROR_DAMAGED, "there is no move");
    }
    if (!json_is_array(moves) && !json_is_null(moves)) {
        return pw_fail(error, PW_ERROR_DAMAGED, "its moves must be a list");
    }
    bool ok = pw_machine_read_box(machine, &state, step, error);
    for (size_t i = 0; ok && i < json_array_size(moves); i++) {
        const char *move = json_string_value(json_array_get(moves, i));
        ok = pw_machine_read_beads(machine, move ? move : "?", 1, error);
    }
    return ok;
}

/* Takes out of a step each position that becomes a box. */
static bool import_step(pw_matchbox *machine, size_t rows, int step, const json_t *object,
                        pw_error *error) {
    const char *player = json_string_value(json_object_get(object, "player"));
    const char *due = step % 2 ? "W" : "B";
    json_t *boxes = json_object_get(object, "moves");
    if (!player || !pw_text_alike(player, due) || !json_is_object(boxes)) {
        return pw_fail(error, PW_ERROR_DAMAGED, "step %d needs the player %s and its moves", step,
                       due);
    }
    const char *board;
    json_t *moves;
    void *next;
    json_object_foreach_safe(boxes, next, board, moves) {
        if (has_ended(board, rows)) {
            continue;
        }
        if (!import_box(machine, step, board, moves, error)) {
            return pw_fail(error, PW_ERROR_DAMAGED, "step %d, board %.100s: %s", step, board,
                           error->message);
        }
        json_object_del(boxes, board);
    }
    return true;
}

/* On boards above 3x3 its games stop after ten plies, with no winner. */
static bool import_score(pw_matchbox *machine, const json_t *games, pw_error *error) {
    if (games && !json_is_array(games) && !json_is_null(games)) {
        return pw_fail(error, PW_ERROR_DAMAGED, "\"games_played\" must be a list");
    }
    for (size_t i = 0; i < json_array_size(games); i++) {
        const char *name = json_string_value(json_object_get(json_array_get(games, i), "winner"));
        if (!name || (*name && !pw_text_alike(name, "W") && !pw_text_alike(name, "B"))) {
            return pw_fail(error, PW_ERROR_DAMAGED, "the winner of game %zu must be W or B", i + 1);
        }
        pw_winner winner = !*name ? PW_NOT_OVER : pw_text_alike(name, "W") ? PW_FIRST : PW_SECOND;
        pw_machine_plot(machine, false);
        pw_career_count(&machine->career, PW_SECOND, winner);
    }
    return true;
}

pw_matchbox *pw_import_hexapawn_go(const pw_game *game, json_t *root, pw_error *error) {
    json_int_t rows = json_integer_value(json_object_get(root, "rows"));
    const json_t *steps = json_object_get(root, "steps");
    if (rows < 3 || rows > 9 || json_array_size(steps) < 1 ||
        json_array_size(steps) > PW_PLIES_MAX) {
        pw_fail(error, PW_ERROR_DAMAGED, "a machine of hexapawn-go needs 3 to 9 rows, and steps");
        return NULL;
    }
    char name[PW_NAME_MAX];
    snprintf(name, sizeof name, "hexapawn:%dx%d", (int)rows, (int)rows);
    if (strcmp(name, game->name) != 0) {
        pw_fail(error, PW_ERROR_DAMAGED, "it is a machine for %s, not for %s", name, game->name);
        return NULL;
    }
    pw_matchbox_settings settings = pw_matchbox_defaults(PW_PUNISH);
    settings.mirrors_apart = true;
    /* Above 3x3, a position can arise at two steps, and has beads of its own at each. */
    pw_matchbox *machine = pw_machine_empty(game, &settings, rows > 3, error);
    if (!machine) {
        return NULL;
    }
    machine->imported = json_incref(root);
    machine->listed = rows == 3;
    bool ok = import_score(machine, json_object_get(root, "games_played"), error);
    for (size_t i = 0; ok && i < json_array_size(steps); i++) {
        ok = import_step(machine, (size_t)rows, (int)i + 1, json_array_get(steps, i), error);
    }
    if (!ok) {
        pw_matchbox_free(machine);
        return NULL;
    }
    return machine;
}
