#include "base/error.h"
#include "base/i18n.h"
#include "base/text.h"
#include "game/record_json.h"

#include <plywise/notation.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

pw_record pw_record_of(pw_history *history) {
    pw_record record = {.history = history, .winner = pw_history_winner(history)};
    if (record.winner != PW_NOT_OVER) {
        snprintf(record.reason, sizeof record.reason, "%s", pw_history_reason(history));
    }
    return record;
}

json_t *pw_record_to_json(const pw_record *record) {
    const pw_history *history = record->history;
    const pw_game *game = pw_history_game(history);
    json_t *moves = json_array();
    for (int ply = 0; ply < pw_history_plies(history); ply++) {
        char name[PW_MOVE_TEXT_MAX];
        game->move_name(game, pw_history_state(history, ply), pw_history_move(history, ply), name);
        if (json_array_append_new(moves, json_string(name)) != 0) {
            json_decref(moves);
            return NULL;
        }
    }
    char start[PW_POSITION_TEXT_MAX];
    game->format(game, pw_history_state(history, 0), start);
    char reason[PW_REASON_MAX];
    memcpy(reason, record->reason, sizeof reason);
    pw_text_make_printable(reason);
    return json_pack("{si ss ss so ss? ss?}", "version", PW_RECORD_VERSION, "game", game->name,
                     "start", start, "moves", moves, "winner", pw_winner_name(record->winner),
                     "reason", *reason ? reason : NULL);
}

char *pw_record_format(const pw_record *record, pw_error *error) {
    json_t *object = pw_record_to_json(record);
    char *line = json_dumps(object, JSON_COMPACT);
    json_decref(object);
    if (!line) {
        pw_fail(error, PW_ERROR_TOO_BIG, "out of memory");
    }
    return line;
}

static bool play(pw_history *history, const char *text, pw_error *error) {
    pw_error cause;
    return pw_history_play_text(history, text, &cause) ||
           pw_fail(error, cause.status, _("move %d (%.40s): %s"), pw_history_plies(history) + 1,
                   text, cause.message);
}

/* "hexapawn" and "hexapawn:3x3" are one game. */
static bool names_game(const char *name, const pw_game *game) {
    if (pw_text_alike(name, game->name)) {
        return true;
    }
    pw_game *named = pw_game_open_builtin(name, NULL);
    bool same = named && strcmp(named->name, game->name) == 0;
    pw_game_close(named);
    return same;
}

static bool check_heading(const pw_game *game, const json_t *object, pw_error *error) {
    const json_t *version = json_object_get(object, "version");
    const char *name = json_string_value(json_object_get(object, "game"));
    if (json_integer_value(version) > PW_RECORD_VERSION) {
        return pw_fail(error, PW_ERROR_DAMAGED, _("the record needs a newer Plywise"));
    }
    if (json_integer_value(version) < 1 || !name ||
        !json_is_array(json_object_get(object, "moves"))) {
        return pw_fail(error, PW_ERROR_INPUT, _("a record needs a version, a game and moves"));
    }
    return names_game(name, game) ||
           pw_fail(error, PW_ERROR_INPUT, _("the record is of %.60s, not %s"), name, game->name);
}

/* Takes the record's word for a game that was given up or forfeited. */
static void read_verdict(const json_t *object, pw_record *record) {
    const char *winner = json_string_value(json_object_get(object, "winner"));
    const char *reason = json_string_value(json_object_get(object, "reason"));
    for (pw_winner named = PW_FIRST; winner && named <= PW_DRAWN; named++) {
        if (pw_text_alike(winner, pw_winner_name(named))) {
            record->winner = named;
            snprintf(record->reason, sizeof record->reason, "%s", reason ? reason : "");
            pw_text_make_printable(record->reason);
        }
    }
}

bool pw_record_from_json(const pw_game *game, const json_t *object, pw_record *record,
                         pw_error *error) {
    const json_t *start = json_object_get(object, "start");
    const char *position = start && !json_is_null(start) ? json_string_value(start) : "start";
    pw_state state;
    if (!check_heading(game, object, error) ||
        !pw_parse_position(game, position ? position : "", &state, error)) {
        return false;
    }
    pw_history *history = pw_history_new(game, &state, error);
    const json_t *moves = json_object_get(object, "moves");
    bool ok = history;
    for (size_t i = 0; ok && i < json_array_size(moves); i++) {
        const char *name = json_string_value(json_array_get(moves, i));
        ok = play(history, name ? name : "?", error);
    }
    if (!ok) {
        pw_history_free(history);
        return false;
    }
    *record = pw_record_of(history);
    if (record->winner == PW_NOT_OVER) {
        read_verdict(object, record);
    }
    return true;
}

/* As in "1. Gc4-c3 2. Ga1-a2", which is how the shell lists a game. */
static bool is_move_number(const char *word) {
    size_t digits = strspn(word, "0123456789");
    return digits > 0 && strcmp(word + digits, ".") == 0;
}

/* Plays the words of a list. A word that is no move may be the first half of one. */
static bool play_list(pw_history *history, char *list, pw_error *error) {
    static const char separators[] = " ,;";
    char *rest;
    for (char *word = strtok_r(list, separators, &rest); word;
         word = strtok_r(NULL, separators, &rest)) {
        if (play(history, word, error) || is_move_number(word)) {
            continue;
        }
        const char *second = strtok_r(NULL, separators, &rest);
        char both[2 * PW_MOVE_TEXT_MAX];
        snprintf(both, sizeof both, "%s %s", word, second ? second : "");
        bool is_second_half = second && pw_is_digit(*second);
        if (!play(history, both, is_second_half ? error : NULL)) {
            return false;
        }
    }
    return true;
}

static bool parse_list(const pw_game *game, char *list, pw_record *record, pw_error *error) {
    pw_history *history = pw_history_new(game, NULL, error);
    if (!history || !play_list(history, list, error)) {
        pw_history_free(history);
        return false;
    }
    *record = pw_record_of(history);
    return true;
}

static bool parse_json(const pw_game *game, const char *text, pw_record *record, pw_error *error) {
    json_error_t fault;
    json_t *object = json_loads(text, 0, &fault);
    bool ok = object ? pw_record_from_json(game, object, record, error)
                     : pw_fail(error, PW_ERROR_INPUT, _("the record is not JSON: %s"), fault.text);
    json_decref(object);
    return ok;
}

bool pw_record_parse(const pw_game *game, const char *line, pw_record *record, pw_error *error) {
    size_t length = strnlen(line, PW_RECORD_TEXT_MAX + 1);
    if (length > PW_RECORD_TEXT_MAX) {
        return pw_fail(error, PW_ERROR_INPUT, _("a record is at most %d bytes long"),
                       PW_RECORD_TEXT_MAX);
    }
    char *text = pw_allocate(length + 1, 1, error);
    if (!text) {
        return false;
    }
    pw_text_copy_tidy(text, length + 1, line);
    bool ok = *text == '{' ? parse_json(game, text, record, error)
                           : parse_list(game, text, record, error);
    free(text);
    return ok;
}
