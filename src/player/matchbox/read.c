/* Reading a machine's JSON. Every box is checked against the game's rules. */
#include "player/matchbox/machine.h"

#include "base/error.h"
#include "base/file.h"
#include "base/text.h"

#include <math.h>
#include <plywise/notation.h>
#include <stdlib.h>
#include <string.h>

/* Leaves room to count on, and is exact in a double. */
#define GAMES_MAX ((json_int_t)1 << 52)

static bool read_integer(const json_t *value, const char *name, json_int_t least, json_int_t most,
                         json_int_t *number, pw_error *error) {
    double real = json_number_value(value);
    if (!json_is_number(value) || real != floor(real) || real < (double)least ||
        real > (double)most) {
        return pw_fail(error, PW_ERROR_DAMAGED,
                       "\"%.40s\" must be a whole number from %lld to %lld", name, least, most);
    }
    *number = (json_int_t)real;
    return true;
}

static bool read_field(const json_t *object, const char *name, json_int_t least, json_int_t most,
                       json_int_t *number, pw_error *error) {
    return read_integer(json_object_get(object, name), name, least, most, number, error);
}

static bool read_flag(const json_t *object, const char *name, bool *flag, pw_error *error) {
    const json_t *value = json_object_get(object, name);
    *flag = json_is_true(value);
    return !value || json_is_boolean(value) ||
           pw_fail(error, PW_ERROR_DAMAGED, "\"%s\" must be true or false", name);
}

static const char *text_field(const json_t *object, const char *name) {
    return json_string_value(json_object_get(object, name));
}

static bool read_settings(const json_t *root, pw_matchbox_settings *settings, pw_error *error) {
    if (!pw_sides_named(text_field(root, "side"), &settings->sides)) {
        return pw_fail(error, PW_ERROR_DAMAGED, "\"side\" must be first, second or both");
    }
    if (!pw_rule_named(text_field(root, "rule"), &settings->rule)) {
        return pw_fail(error, PW_ERROR_DAMAGED, "\"rule\" must be punish or reward");
    }
    const json_t *beads = json_object_get(root, "first_beads");
    size_t turns = json_array_size(beads);
    if (turns < 1 || turns > PW_BEAD_TURNS) {
        return pw_fail(error, PW_ERROR_DAMAGED, "\"first_beads\" must list 1 to %d numbers",
                       PW_BEAD_TURNS);
    }
    json_int_t number, most = PW_BEAD_SETTING_MAX;
    for (size_t turn = 0; turn < PW_BEAD_TURNS; turn++) {
        const json_t *count = json_array_get(beads, turn < turns ? turn : turns - 1);
        if (!read_integer(count, "first_beads", 1, most, &number, error)) {
            return false;
        }
        settings->beads[turn] = (int)number;
    }
    const char *const names[] = {"win", "draw", "loss"};
    int *const rewards[] = {&settings->win, &settings->draw, &settings->loss};
    for (int i = 0; i < 3; i++) {
        if (!read_field(json_object_get(root, "rewards"), names[i], -most, most, &number, error)) {
            return false;
        }
        *rewards[i] = (int)number;
    }
    return read_flag(root, "mirrors_apart", &settings->mirrors_apart, error);
}

bool pw_machine_read_box(pw_matchbox *machine, const void *state, int step, pw_error *error) {
    int symmetry;
    if (pw_positions_find(&machine->positions, state, step, &symmetry) != PW_ABSENT) {
        return pw_fail(error, PW_ERROR_DAMAGED, "%s has a box already",
                       symmetry ? "its mirror image" : "the position");
    }
    size_t first = machine->beads.count;
    if (!pw_machine_add(machine, state, step, 0, error)) {
        return false;
    }
    memset(&machine->beads.at[first], 0, (machine->beads.count - first) * sizeof(uint32_t));
    return true;
}

bool pw_machine_read_beads(pw_matchbox *machine, const char *move, uint32_t beads,
                           pw_error *error) {
    const pw_stored_box *stored = &machine->boxes.at[machine->boxes.count - 1];
    pw_box box = pw_machine_show(machine, stored->position);
    pw_move named;
    if (!pw_parse_move(machine->game, box.state, move, &named, error)) {
        return false;
    }
    for (int i = 0; i < box.count; i++) {
        if (box.moves[i] == named) {
            uint32_t total = box.beads[i] + beads;
            machine->beads.at[stored->first_bead + i] = total < PW_BEADS_MAX ? total : PW_BEADS_MAX;
        }
    }
    return true;
}

static bool read_box(pw_matchbox *machine, const json_t *object, pw_error *error) {
    const pw_game *game = machine->game;
    const char *position = text_field(object, "position");
    json_t *beads = json_object_get(object, "beads");
    if (!position || !json_is_object(beads)) {
        return pw_fail(error, PW_ERROR_DAMAGED, "it needs a \"position\" and \"beads\"");
    }
    json_int_t step;
    pw_state state;
    if (!read_field(object, "step", 1, PW_PLIES_MAX + 1, &step, error) ||
        !pw_parse_position(game, position, &state, error)) {
        return false;
    }
    if (game->outcome(game, &state) != PW_UNDECIDED) {
        return pw_fail(error, PW_ERROR_DAMAGED, "the game is over in its position");
    }
    if (!pw_machine_read_box(machine, &state, (int)step, error)) {
        return false;
    }
    const char *move;
    json_t *value;
    json_object_foreach(beads, move, value) {
        json_int_t count;
        if (!read_integer(value, move, 0, PW_BEADS_MAX, &count, error) ||
            !pw_machine_read_beads(machine, move, (uint32_t)count, error)) {
            return false;
        }
    }
    return true;
}

static bool read_boxes(pw_matchbox *machine, const json_t *boxes, pw_error *error) {
    if (!json_is_array(boxes)) {
        return pw_fail(error, PW_ERROR_DAMAGED, "\"boxes\" must be a list");
    }
    for (size_t i = 0; i < json_array_size(boxes); i++) {
        if (!read_box(machine, json_array_get(boxes, i), error)) {
            return pw_fail(error, PW_ERROR_DAMAGED, "box %zu of the list: %s", i + 1,
                           error->message);
        }
    }
    return true;
}

static bool read_chance(const json_t *object, const char *name, double *chance, pw_error *error) {
    const json_t *value = json_object_get(object, name);
    *chance = json_is_number(value) ? json_number_value(value) : NAN;
    return !value || json_is_null(value) || (*chance >= 0 && *chance <= 1) ||
           pw_fail(error, PW_ERROR_DAMAGED, "\"%s\" must be from 0 to 1", name);
}

static bool read_point(const json_t *object, pw_curve_point *point, pw_error *error) {
    json_int_t games, wins, draws, losses;
    if (!read_field(object, "games", 0, GAMES_MAX, &games, error) ||
        !read_field(object, "wins", 0, games, &wins, error) ||
        !read_field(object, "draws", 0, games - wins, &draws, error) ||
        !read_field(object, "losses", 0, games - wins - draws, &losses, error)) {
        return false;
    }
    *point = (pw_curve_point){.games = games, .wins = wins, .draws = draws, .losses = losses};
    return read_chance(object, "loss_to_random", &point->loss_to_random, error) &&
           read_chance(object, "loss_to_best", &point->loss_to_best, error);
}

static bool read_career(const json_t *root, pw_career *career, pw_error *error) {
    pw_curve_point now;
    const json_t *after = json_object_get(root, "unbeatable_after");
    json_int_t game = -1;
    if (!read_point(json_object_get(root, "score"), &now, error) ||
        (after && !json_is_null(after) &&
         !read_integer(after, "unbeatable_after", 0, (json_int_t)now.games, &game, error))) {
        return false;
    }
    now.loss_to_random = now.loss_to_best = NAN;
    *career = (pw_career){now, .unbeatable_after = game};
    const json_t *curve = json_object_get(root, "curve");
    if ((curve && !json_is_array(curve)) || json_array_size(curve) >= PW_CURVE_MAX) {
        return pw_fail(error, PW_ERROR_DAMAGED, "\"curve\" must list at most %d points",
                       PW_CURVE_MAX - 1);
    }
    for (; career->points < (int)json_array_size(curve); career->points++) {
        pw_curve_point *point = &career->curve[career->points];
        if (!read_point(json_array_get(curve, career->points), point, error)) {
            return false;
        }
        if (point->games > now.games || (career->points > 0 && point->games <= point[-1].games)) {
            return pw_fail(error, PW_ERROR_DAMAGED, "point %d of the curve is out of order",
                           career->points + 1);
        }
    }
    return true;
}

static bool check_heading(const pw_game *game, const json_t *root, pw_error *error) {
    const char *format = text_field(root, "format");
    const char *name = text_field(root, "game");
    json_int_t version;
    if (!format || !pw_text_alike(format, PW_MATCHBOX_FORMAT)) {
        return pw_fail(error, PW_ERROR_DAMAGED, "it is not a matchbox machine");
    }
    if (!read_field(root, "version", 1, INT32_MAX, &version, error)) {
        return false;
    }
    if (version > PW_MATCHBOX_VERSION) {
        return pw_fail(error, PW_ERROR_DAMAGED, "its version, %lld, needs a newer Plywise",
                       version);
    }
    return (name && pw_text_alike(name, game->name)) ||
           pw_fail(error, PW_ERROR_DAMAGED, "it is a machine for %.64s, not for %s",
                   name ? name : "no game", game->name);
}

static pw_matchbox *read_machine(const pw_game *game, const json_t *root, pw_error *error) {
    pw_matchbox_settings settings = {0};
    bool steps_apart;
    if (!check_heading(game, root, error) || !read_settings(root, &settings, error) ||
        !read_flag(root, "steps_apart", &steps_apart, error)) {
        return NULL;
    }
    pw_matchbox *machine = pw_machine_empty(game, &settings, steps_apart, error);
    if (!machine || !read_flag(root, "listed", &machine->listed, error) ||
        !read_career(root, &machine->career, error) ||
        !read_boxes(machine, json_object_get(root, "boxes"), error)) {
        pw_matchbox_free(machine);
        return NULL;
    }
    json_t *imported = json_object_get(root, "hexapawn_go");
    machine->imported = json_is_object(imported) ? json_incref(imported) : NULL;
    return machine;
}

static void fail_json(const char *text, size_t size, const json_error_t *fault, pw_error *error) {
    size_t first = 0;
    while (first < size && text[first] && strchr(" \t\r\n", text[first])) {
        first++;
    }
    if (first == size || (text[first] != '{' && text[first] != '[')) {
        pw_fail(error, PW_ERROR_DAMAGED, "it is not a matchbox machine, whose file is JSON text");
    } else if (json_error_code(fault) == json_error_premature_end_of_input) {
        pw_fail(error, PW_ERROR_DAMAGED, "it is not sound JSON: it is cut short at line %d",
                fault->line);
    } else {
        pw_fail(error, PW_ERROR_DAMAGED, "it is not sound JSON in UTF-8 (line %d: %s)", fault->line,
                fault->text);
    }
}

pw_matchbox *pw_matchbox_parse(const pw_game *game, const char *text, size_t size,
                               pw_error *error) {
    if (size > PW_MATCHBOX_TEXT_MAX) {
        pw_fail(error, PW_ERROR_TOO_BIG, "it is larger than the limit of %s",
                pw_size_text(PW_MATCHBOX_TEXT_MAX).text);
        return NULL;
    }
    if (size == 0) {
        pw_fail(error, PW_ERROR_DAMAGED, "it is empty");
        return NULL;
    }
    size_t mark = size >= 3 && memcmp(text, "\xef\xbb\xbf", 3) == 0 ? 3 : 0;
    json_error_t fault;
    json_t *root = json_loadb(text + mark, size - mark, JSON_REJECT_DUPLICATES, &fault);
    if (!root) {
        fail_json(text + mark, size - mark, &fault, error);
        return NULL;
    }
    pw_error cause;
    pw_matchbox *machine = pw_is_hexapawn_go(root) ? pw_import_hexapawn_go(game, root, &cause)
                                                   : read_machine(game, root, &cause);
    json_decref(root);
    if (!machine) {
        pw_fail(error, PW_ERROR_DAMAGED, "%s", cause.message);
    }
    return machine;
}

pw_matchbox *pw_matchbox_load(const pw_game *game, const char *path, pw_error *error) {
    size_t size;
    char *text = pw_read_text(path, PW_MATCHBOX_TEXT_MAX, &size, error);
    if (!text) {
        return NULL;
    }
    pw_error cause;
    pw_matchbox *machine = pw_matchbox_parse(game, text, size, &cause);
    free(text);
    if (!machine) {
        pw_fail(error, cause.status, "cannot use %s: %s", path, cause.message);
    }
    return machine;
}
