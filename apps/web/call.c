#include "web/call.h"

#include "base/error.h"
#include "base/host.h"
#include "base/i18n.h"
#include "base/text.h"
#include "web/caps.h"

#include <plywise/notation.h>
#include <stdlib.h>
#include <string.h>

static const json_t *field(const web_call *call, const char *name) {
    const json_t *value = json_object_get(call->body, name);
    return json_is_null(value) ? NULL : value;
}

static const char *argument(const web_call *call, const char *name) {
    return call->request->argument(call->request->context, name);
}

bool web_text(const web_call *call, const char *name, const char **text, pw_error *error) {
    const json_t *value = field(call, name);
    if (value && !json_is_string(value)) {
        return pw_fail(error, PW_ERROR_INPUT, "%s must be a string", name);
    }
    const char *given = value ? json_string_value(value) : argument(call, name);
    *text = given ? given : *text;
    return true;
}

bool web_number(const web_call *call, const char *name, uint64_t least, uint64_t most,
                uint64_t *number, pw_error *error) {
    const json_t *value = field(call, name);
    const char *text = value ? json_string_value(value) : argument(call, name);
    char digits[32] = "";
    if (value && !text) {
        json_dumpb(value, digits, sizeof digits - 1, JSON_ENCODE_ANY | JSON_COMPACT);
        text = digits;
    }
    return !text || pw_parse_number(text, name, least, most, number, error);
}

bool web_flag(const web_call *call, const char *name) {
    const char *text = "";
    return json_is_true(field(call, name)) ||
           (web_text(call, name, &text, NULL) && pw_text_alike(text, "true"));
}

bool web_word(const web_call *call, const char *name, const char *const *words, int *place,
              pw_error *error) {
    const char *text = NULL;
    if (!web_text(call, name, &text, error)) {
        return false;
    }
    char list[128] = "";
    for (int i = 0; text && words[i]; i++) {
        if (pw_text_alike(text, words[i])) {
            *place = i;
            return true;
        }
        size_t length = strlen(list);
        snprintf(list + length, sizeof list - length, "%s%s", i ? " or " : "", words[i]);
    }
    return !text || pw_fail(error, PW_ERROR_INPUT, "%s is %s, not \"%.40s\"", name, list, text);
}

bool web_check_length(int plies, pw_error *error) {
    return plies <= WEB_PLIES ||
           pw_fail(error, PW_ERROR_TOO_BIG, _("a game here is at most %d plies long"), WEB_PLIES);
}

static bool play(pw_history *history, const char *move, pw_error *error) {
    int ply = pw_history_plies(history) + 1;
    return web_check_length(ply, error) &&
           (pw_history_play_text(history, move, error) ||
            pw_fail(error, error->status, _("move %d (%.40s): %s"), ply, move, error->message));
}

bool web_play_all(pw_history *history, const json_t *moves, pw_error *error) {
    for (size_t i = 0; i < json_array_size(moves); i++) {
        const char *move = json_string_value(json_array_get(moves, i));
        if (!move) {
            return pw_fail(error, PW_ERROR_INPUT, "move %zu must be a string", i + 1);
        }
        if (!play(history, move, error)) {
            return false;
        }
    }
    return true;
}

static bool play_list(pw_history *history, const char *list, pw_error *error) {
    while (*(list += strspn(list, ", \t\r\n"))) {
        size_t length = strcspn(list, ",");
        char move[4 * PW_MOVE_TEXT_MAX];
        snprintf(move, sizeof move, "%.*s", (int)length, list);
        if (!play(history, move, error)) {
            return false;
        }
        list += length;
    }
    return true;
}

pw_history *web_history(web_call *call, pw_error *error) {
    const json_t *array = field(call, "moves");
    const char *start = "start";
    const char *list = "";
    pw_state state;
    if (!web_text(call, "start", &start, error) ||
        !pw_parse_position(call->game, start, &state, error) ||
        !(json_is_array(array) || web_text(call, "moves", &list, error))) {
        return NULL;
    }
    pw_history *history = pw_history_new(call->game, &state, error);
    if (history && !(web_play_all(history, array, error) && play_list(history, list, error))) {
        call->bad_move = pw_history_plies(history) + 1;
        pw_history_free(history);
        return NULL;
    }
    return history;
}

/* A search's other settings, such as its threads, are the server's business. */
static bool is_plain_search(const char *settings) {
    size_t name = strcspn(settings, "=");
    char word[16];
    snprintf(word, sizeof word, "%.*s", (int)name, settings);
    return !*settings || (!strchr(settings, ',') &&
                          (pw_text_alike(word, "depth") || pw_text_alike(word, "time")));
}

static bool is_allowed(const char *spec) {
    char argument[PW_PATH_MAX];
    pw_player_kind kind = pw_player_parse(spec, argument, NULL);
    return kind == PW_PLAYER_RANDOM || kind == PW_PLAYER_PERFECT || kind == PW_PLAYER_TRICKY ||
           kind == PW_PLAYER_STRENGTH || (kind == PW_PLAYER_SEARCH && is_plain_search(argument));
}

pw_player *web_player(const web_call *call, const char *name, const char *fallback,
                      pw_error *error) {
    const char *text = fallback;
    if (!web_text(call, name, &text, error)) {
        return NULL;
    }
    if (!is_allowed(text)) {
        pw_fail(error, PW_ERROR_INPUT,
                "\"%.40s\" is not one of the players here: random, perfect, tricky, strength:S, "
                "search, search:depth=D and search:time=MS",
                text);
        return NULL;
    }
    pw_player_options options = {.seed = call->seed,
                                 .threads = 1,
                                 .seeks_results = true,
                                 .directory = web_table_directory(call->table)};
    if (pw_player_needs_table(text) && !(options.table = web_table_get(call->table, error))) {
        return NULL;
    }
    return pw_player_open(call->game, text, &options, error);
}

bool web_player_searches(const web_call *call) {
    const char *text = "search";
    return web_text(call, "player", &text, NULL) &&
           pw_player_parse(text, NULL, NULL) == PW_PLAYER_SEARCH;
}

bool web_is_abandoned(void *context) {
    web_call *call = context;
    const double seconds_between_looks = 0.01;
    double now = pw_now();
    if (!call->abandoned && now >= call->next_look) {
        call->abandoned = call->request->has_gone(call->request->context);
        call->next_look = now + seconds_between_looks;
    }
    return call->abandoned;
}

bool web_out_of_time(void *context) {
    web_call *call = context;
    return web_is_abandoned(call) || pw_now() >= call->deadline || pw_reading_is_spent();
}
