#include "base/error.h"
#include "base/i18n.h"
#include "base/text.h"
#include "game/create.h"
#include "game/record_json.h"
#include "game/words.h"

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
    char family[PW_NAME_MAX];
    const char *variant = pw_split_name(name, family);
    pw_game *named = variant && game->builtin && pw_text_alike(family, game->builtin->name) &&
                             (!*variant || game->builtin->variant)
                         ? pw_game_create(game->builtin->setup, variant, NULL)
                         : NULL;
    bool same = named && strcmp(named->name, game->name) == 0;
    pw_game_close(named);
    return same;
}

static bool check_heading(const pw_game *game, const json_t *object, pw_error *error) {
    /* Tools that rewrite JSON may turn 1 into 1.0 or "1". */
    const json_t *field = json_object_get(object, "version");
    double version =
        json_is_string(field) ? strtod(json_string_value(field), NULL) : json_number_value(field);
    const char *name = json_string_value(json_object_get(object, "game"));
    if (version > PW_RECORD_VERSION) {
        return pw_fail(error, PW_ERROR_DAMAGED, _("the record needs a newer Plywise"));
    }
    if (!(version >= 1) || !name || !json_is_array(json_object_get(object, "moves"))) {
        return pw_fail(error, PW_ERROR_INPUT, _("a record needs a version, a game and moves"));
    }
    return names_game(name, game) ||
           pw_fail(error, PW_ERROR_INPUT, _("the record is of %.60s, not %s"), name, game->name);
}

static const char *winner_text(const pw_game *game, pw_winner winner) {
    return winner == PW_DRAWN ? _("nobody") : _(game->sides[winner]);
}

/* Takes the record's word for a game that was given up or forfeited, but not against the rules. */
static bool take_verdict(pw_record *record, pw_winner winner, const char *reason, pw_error *error) {
    const pw_game *game = pw_history_game(record->history);
    if (winner == PW_NOT_OVER || winner == record->winner) {
        return true;
    }
    if (record->winner != PW_NOT_OVER) {
        return pw_fail(
            error, PW_ERROR_INPUT,
            _("the result contradicts the moves: its winner is %s, and theirs is %s (%s)"),
            winner_text(game, winner), winner_text(game, record->winner), _(record->reason));
    }
    record->winner = winner;
    snprintf(record->reason, sizeof record->reason, "%s", reason ? reason : "");
    pw_text_make_printable(record->reason);
    return true;
}

static bool names_no_winner(const json_t *field) {
    const char *name = json_string_value(field);
    return name ? !*name || pw_text_alike(name, "none") || pw_text_alike(name, "undecided")
                : !field || json_is_null(field) || json_is_false(field);
}

/* A record's winner is not asked where the rules name one: the moves may have been edited since. */
static bool read_verdict(const json_t *object, pw_record *record, pw_error *error) {
    if (record->winner != PW_NOT_OVER) {
        return true;
    }
    const pw_game *game = pw_history_game(record->history);
    const json_t *field = json_object_get(object, "winner");
    const char *name = json_string_value(field);
    for (pw_winner winner = PW_FIRST; name && winner <= PW_DRAWN; winner++) {
        if (pw_text_alike(name, pw_winner_name(winner)) ||
            (winner != PW_DRAWN && pw_text_alike(name, game->sides[winner]))) {
            return take_verdict(record, winner,
                                json_string_value(json_object_get(object, "reason")), error);
        }
    }
    return names_no_winner(field) ||
           pw_fail(error, PW_ERROR_INPUT, _("the winner must be first, second, draw or null"));
}

/* Whether a game is set up in another program's notation. That program's moves name other squares,
 * and only from the game's own start are they sure to be illegal as ours. */
static bool is_foreign_setup(const pw_game *game, const char *position, const void *state) {
    char text[PW_POSITION_TEXT_MAX];
    pw_state start;
    pw_start(game, &start);
    game->format(game, state, text);
    if (pw_fen_board_end(text) || memcmp(&start, state, game->state_size) == 0) {
        return false;
    }
    pw_text_copy_tidy(text, sizeof text, position);
    pw_drop_comments(pw_text_make_plain(text));
    return pw_fen_board_end(text) && strpbrk(text, "0123456789[");
}

static bool check_written_in_full(const pw_history *history, const char *text, pw_error *error) {
    const pw_game *game = pw_history_game(history);
    int ply = pw_history_plies(history) - 1;
    char name[PW_MOVE_TEXT_MAX];
    game->move_name(game, pw_history_state(history, ply), pw_history_move(history, ply), name);
    return pw_text_alike(name, text) ||
           pw_fail(
               error, PW_ERROR_INPUT,
               _("move %d (%.40s) is ambiguous after a FEN, whose programs number the ranks the "
                 "other way; write it in full with rank 1 at the top, where it would mean %s"),
               ply + 1, text, name);
}

/* Ends the reading of a record, whose history goes if that has failed. */
static bool keep_if(bool ok, const pw_record *read, pw_record *record) {
    if (ok) {
        *record = *read;
    } else {
        pw_history_free(read->history);
    }
    return ok;
}

bool pw_record_from_json(const pw_game *game, const json_t *object, pw_record *record,
                         pw_error *error) {
    const json_t *start = json_object_get(object, "start");
    const char *position = start && !json_is_null(start) ? json_string_value(start) : "start";
    position = position ? position : "";
    pw_state state;
    pw_history *history;
    if (!check_heading(game, object, error) || !pw_parse_position(game, position, &state, error) ||
        !(history = pw_history_new(game, &state, error))) {
        return false;
    }
    bool foreign = is_foreign_setup(game, position, &state);
    const json_t *moves = json_object_get(object, "moves");
    bool ok = true;
    for (size_t i = 0; ok && i < json_array_size(moves); i++) {
        const char *name = json_string_value(json_array_get(moves, i));
        name = name ? name : "?";
        ok =
            play(history, name, error) && (!foreign || check_written_in_full(history, name, error));
    }
    pw_record read = pw_record_of(history);
    return keep_if(ok && read_verdict(object, &read, error), &read, record);
}

typedef struct list_reader {
    pw_history *history;
    pw_words words;
    long number;       /* the last one that was written, or 0 */
    bool counts_moves; /* and not plies */
    pw_word result;
} list_reader;

static bool first_side_is_to_move(const pw_history *history) {
    const pw_game *game = pw_history_game(history);
    return game->turn(game, pw_history_now(history)) ==
           game->turn(game, pw_history_state(history, 0));
}

/* Sheets count moves or plies. A number that does neither shows that a line is missing, and so does
 * a "3." that follows "1." and two plies. One on the wrong side's turn shows a missing move. */
static bool take_number(list_reader *list, pw_word word, pw_error *error) {
    long plies = pw_history_plies(list->history);
    bool first_moves = first_side_is_to_move(list->history);
    bool follows =
        word.number - 1 == list->number ? first_moves : word.number == list->number && plies > 0;
    bool counts_plies =
        word.number == plies + 1 && (plies != 2 || list->number == 2) && !list->counts_moves;
    list->counts_moves |= word.number != plies + 1;
    list->number = word.number;
    bool fits = follows || counts_plies || word.number == plies / 2 + 1;
    return (fits && !(word.resumes && first_moves)) ||
           pw_fail(error, PW_ERROR_INPUT,
                   n_("the number %s does not fit after %ld ply; are moves missing?",
                      "the number %s does not fit after %ld plies; are moves missing?", plies),
                   word.text, plies);
}

/* A word that is no move may be the first half of one. */
static bool take_two_words(list_reader *list, pw_word word, pw_error *error) {
    pw_word second = pw_read_word(&list->words);
    char both[2 * sizeof word.text];
    snprintf(both, sizeof both, "%s %s", word.text, second.text);
    return second.kind == PW_WORD_MOVE &&
           play(list->history, both, pw_is_digit(*second.text) ? error : NULL);
}

/* A game may name a move as others write a result, so a legal move comes first. */
static bool take_word(list_reader *list, pw_word word, pw_error *error) {
    if (list->result.kind == PW_WORD_RESULT) {
        return pw_fail(error, PW_ERROR_INPUT, _("\"%.40s\" comes after the result"), word.text);
    }
    if (word.kind == PW_WORD_NUMBER) {
        return take_number(list, word, error);
    }
    if (play(list->history, word.text, error)) {
        return true;
    }
    if (word.kind == PW_WORD_RESULT && pw_history_plies(list->history) > 0) {
        list->result = word;
        return true;
    }
    return take_two_words(list, word, error);
}

static bool parse_list(const pw_game *game, const char *text, pw_record *record, pw_error *error) {
    list_reader list = {
        pw_history_new(game, NULL, error), {.next = text}, .result.winner = PW_NOT_OVER};
    if (!list.history) {
        return false;
    }
    bool ok = true;
    for (pw_word word; ok && (word = pw_read_word(&list.words)).kind != PW_WORD_END;) {
        ok = take_word(&list, word, error);
    }
    if (ok && list.words.in_comment) {
        ok = pw_fail(error, PW_ERROR_INPUT, _("a comment that begins with { is never closed"));
    }
    pw_record read = pw_record_of(list.history);
    ok = ok && take_verdict(&read, list.result.winner, N_("the score sheet says so"), error);
    return keep_if(ok, &read, record);
}

static bool parse_json(const pw_game *game, const char *text, pw_record *record, pw_error *error) {
    json_error_t fault;
    json_t *object = json_loads(text, JSON_DISABLE_EOF_CHECK, &fault);
    if (!object) {
        return pw_fail(error, PW_ERROR_INPUT, _("the record is not JSON: %s"), fault.text);
    }
    const char *rest = text + fault.position;
    rest += *rest == ','; /* as in an array */
    bool ok =
        pw_is_blank_or_comment(rest)
            ? pw_record_from_json(game, object, record, error)
            : pw_fail(error, PW_ERROR_INPUT, _("\"%.20s\" is left over after the record"), rest);
    json_decref(object);
    return ok;
}

/* Makes each line plain. They stay apart, for a comment after # ends with its line. */
static void copy_plain_lines(char *copy, const char *text) {
    while (*text) {
        size_t length = strcspn(text, "\r\n");
        *(char *)mempcpy(copy, text, length) = '\0';
        copy += strlen(pw_text_make_plain(copy));
        text += length;
        if (*text) {
            *copy++ = '\n';
            text++;
        }
    }
    *copy = '\0';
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
    bool is_json = pw_is_json(text);
    if (*text == '[' && pw_is_json(text + 1 + (text[1] == ' '))) {
        free(text);
        return pw_fail(error, PW_ERROR_INPUT,
                       _("this is an array of records; give each a line, as `jq -c '.[]'` does"));
    }
    if (!is_json) {
        copy_plain_lines(text, line);
    }
    bool ok = (is_json ? parse_json : parse_list)(game, text, record, error);
    free(text);
    return ok;
}
