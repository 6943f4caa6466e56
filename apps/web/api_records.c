/* Routes that read and write games as people and other programs do. */
#include "web/call.h"

#include "base/encoding.h"
#include "base/error.h"
#include "base/i18n.h"
#include "base/stop.h"
#include "base/text.h"
#include "common/json.h"
#include "common/review.h"
#include "web/caps.h"
#include "web/view_json.h"

#include <stdlib.h>
#include <string.h>

static bool find_notation(const web_call *call, pw_notation *notation, pw_error *error) {
    const char *name = NULL;
    *notation = PW_NOTATION_ANY;
    return web_text(call, "notation", &name, error) &&
           (!name || pw_notation_find(call->game, name, notation, error));
}

static int value_of_digit(char digit) {
    static const char digits[] = "0123456789abcdef";
    const char *place = digit ? strchr(digits, pw_lower(digit)) : NULL;
    return place ? (int)(place - digits) : -1;
}

/* A file comes as "hex", since it need not be UTF-8. The caller frees it. */
static char *file_bytes(const web_call *call, size_t *size, pw_error *error) {
    const char *text = "", *hex = NULL;
    if (!web_text(call, "text", &text, error) || !web_text(call, "hex", &hex, error)) {
        return NULL;
    }
    *size = hex ? (strlen(hex) + 1) / 2 : strlen(text);
    if (*size > WEB_RECORDS_BYTES) {
        pw_fail(error, PW_ERROR_TOO_BIG, _("a file of games here has at most %s"),
                pw_size_text(WEB_RECORDS_BYTES).text);
        return NULL;
    }
    char *bytes = pw_allocate(*size + 1, 1, error);
    for (size_t i = 0; bytes && hex && i < *size; i++) {
        int high = value_of_digit(hex[2 * i]), low = value_of_digit(hex[2 * i + 1]);
        if (high < 0 || low < 0) {
            pw_fail(error, PW_ERROR_INPUT, "hex must be pairs of hexadecimal digits");
            free(bytes);
            return NULL;
        }
        bytes[i] = (char)(high << 4 | low);
    }
    return bytes && !hex ? memcpy(bytes, text, *size) : bytes;
}

typedef struct listing {
    json_t *lines; /* of the game in hand */
    int plies;     /* of all the games so far */
    bool cut_short;
} listing;

static bool list_line(void *context, const pw_history *line) {
    listing *self = context;
    self->plies += pw_history_plies(line);
    if (pw_history_plies(line) <= WEB_PLIES) {
        json_array_append_new(self->lines, web_played_json(line, 0, PW_NOTATION_OWN));
    }
    self->cut_short = self->plies > WEB_RECORDS_PLIES;
    return !self->cut_short;
}

static json_t *comments_json(const pw_transcript *game) {
    json_t *list = json_array();
    for (int plies = 0; plies <= pw_history_plies(game->record.history); plies++) {
        json_array_append_new(list, pw_text_json(pw_transcript_comment_after(game, plies)));
    }
    return list;
}

static json_t *game_json(const pw_transcript *game, listing *so_far, pw_error *error) {
    const pw_history *history = game->record.history;
    if (!web_check_length(pw_history_plies(history), error)) {
        return NULL;
    }
    so_far->lines = json_array();
    if (list_line(so_far, history) &&
        !pw_transcript_each_variation(game, list_line, so_far, error)) {
        json_decref(so_far->lines);
        return NULL;
    }
    return json_pack("{s:o, s:o, s:o, s:[o, o], s:s?, s:o, s:o}", "start",
                     web_position_text(pw_history_game(history), pw_history_state(history, 0)),
                     "lines", so_far->lines, "comments", comments_json(game), "players",
                     pw_text_json(game->players[0]), pw_text_json(game->players[1]), "winner",
                     pw_winner_name(game->record.winner), "reason",
                     pw_text_json(game->record.reason), "remark", pw_text_json(game->remark));
}

static json_t *found_json(const pw_game_file *file, pw_notation notation, listing *so_far) {
    pw_error fault;
    pw_transcript *game = pw_game_file_read(file, notation, &fault);
    json_t *object = game ? game_json(game, so_far, &fault) : NULL;
    pw_transcript_free(game);
    if (object) {
        json_object_set_new(object, "record", pw_text_json(file->text));
    } else {
        object = json_pack("{s:o}", "error", pw_text_json(fault.message));
    }
    json_object_set_new(object, "line", json_integer(file->line_number));
    return object;
}

static json_t *games_json(web_call *call, FILE *in, pw_notation notation, pw_error *error) {
    pw_game_file *file = pw_game_file_of_stream(call->game, in, "the text", error);
    if (!file) {
        return NULL;
    }
    json_t *games = json_array();
    listing so_far = {0};
    while (!so_far.cut_short && pw_game_file_next(file)) {
        if (file->games > WEB_RECORDS_GAMES || (file->games > 1 && web_out_of_time(call))) {
            so_far.cut_short = true;
        } else {
            json_array_append_new(games, found_json(file, notation, &so_far));
        }
    }
    if (!pw_game_file_close(file, error)) {
        json_decref(games);
        return NULL;
    }
    return json_pack("{s:o, s:b}", "games", games, "cut_short", so_far.cut_short);
}

json_t *web_read(web_call *call, pw_error *error) {
    pw_notation notation;
    size_t size;
    char *bytes = find_notation(call, &notation, error) ? file_bytes(call, &size, error) : NULL;
    if (bytes && size == 0) {
        bytes[size++] = '\n'; /* not every C library opens an empty stream */
    }
    FILE *in = bytes ? fmemopen(bytes, size, "r") : NULL;
    json_t *answer = NULL;
    if (in) {
        in = pw_as_utf8(in);
        answer = games_json(call, in, notation, error);
        fclose(in);
    }
    free(bytes);
    return answer;
}

static bool list_parameter(const web_call *call, const char *name, const json_t **list,
                           pw_error *error) {
    *list = json_object_get(call->body, name);
    bool ok = !*list || json_is_array(*list);
    for (size_t i = 0; ok && i < json_array_size(*list); i++) {
        ok = json_is_array(json_array_get(*list, i));
    }
    return ok || pw_fail(error, PW_ERROR_INPUT, "%s must be an array of arrays of moves", name);
}

static bool add_variations(web_call *call, pw_transcript *game, pw_error *error) {
    const json_t *variations;
    pw_history *line = pw_history_copy(game->record.history, error);
    bool ok = line && list_parameter(call, "variations", &variations, error);
    for (size_t i = 0; ok && i < json_array_size(variations); i++) {
        pw_history_go_back(line, 0);
        ok = web_play_all(line, json_array_get(variations, i), error) &&
             pw_transcript_merge(game, line, error);
    }
    pw_history_free(line);
    return ok;
}

static bool annotate(web_call *call, pw_transcript *game, pw_form form, pw_error *error) {
    const pw_progress *progress = PW_UNTIL(web_is_abandoned, call);
    app_review review = {.game = game, .notation = app_notation_for(form)};
    pw_table *table = web_table_get(call->table, error);
    bool ok = table && app_review_judge(&review, table, progress, error) &&
              app_review_explain(&review, table, progress, error) &&
              app_review_annotate(&review, error);
    app_review_release(&review);
    return ok;
}

pw_transcript *web_transcript(const web_call *call, pw_error *error) {
    const char *source = NULL;
    pw_notation notation;
    if (!web_text(call, "record", &source, error) || !find_notation(call, &notation, error)) {
        return NULL;
    }
    pw_record record = pw_record_of(call->history);
    pw_transcript *game = source ? pw_transcript_parse(call->game, source, notation, error)
                                 : pw_transcript_new(&record, error);
    if (game && !web_check_length(pw_history_plies(game->record.history), error)) {
        pw_transcript_free(game);
        return NULL;
    }
    return game;
}

json_t *web_write(web_call *call, pw_error *error) {
    const char *form_name = "json";
    pw_form form;
    if (!web_text(call, "form", &form_name, error) ||
        !pw_form_find(call->game, form_name, &form, error)) {
        return NULL;
    }
    pw_transcript *game = web_transcript(call, error);
    bool ok = game && (!web_flag(call, "review") || annotate(call, game, form, error)) &&
              add_variations(call, game, error);
    char *text = ok ? pw_transcript_format(game, form, error) : NULL;
    json_t *answer = text ? json_pack("{s:o}", "text", pw_text_json(text)) : NULL;
    free(text);
    pw_transcript_free(game);
    return answer;
}

json_t *web_label(web_call *call, pw_error *error) {
    pw_history *history = call->history;
    pw_notation notation;
    const json_t *lines;
    if (!find_notation(call, &notation, error) || !list_parameter(call, "lines", &lines, error)) {
        return NULL;
    }
    int from = pw_history_plies(history);
    json_t *labels = json_array();
    for (size_t i = 0; i < json_array_size(lines); i++) {
        if (!web_play_all(history, json_array_get(lines, i), error)) {
            json_decref(labels);
            return NULL;
        }
        json_array_append_new(labels, web_played_json(history, from, notation));
        pw_history_go_back(history, from);
    }
    return json_pack("{s:o, s:o}", "played", web_played_json(history, 0, notation), "lines",
                     labels);
}

json_t *web_add_forms(json_t *facts, const pw_game *game) {
    static const char *const names[] = {"pgn", "kif", "json", "usi", "uci"};
    json_t *forms = json_array(), *notations = json_array();
    for (size_t i = 0; i < sizeof names / sizeof *names; i++) {
        if (pw_form_find(game, names[i], &(pw_form){0}, NULL)) {
            json_array_append_new(forms, json_string(names[i]));
        }
    }
    for (pw_notation each = PW_NOTATION_OWN; pw_notation_name(each); each++) {
        if (pw_notation_find(game, pw_notation_name(each), &(pw_notation){0}, NULL)) {
            json_array_append_new(notations, json_string(pw_notation_name(each)));
        }
    }
    json_object_set_new(facts, "forms", forms);
    json_object_set_new(facts, "notations", notations);
    return facts;
}
