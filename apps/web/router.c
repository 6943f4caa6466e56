#include "web/router.h"

#include "base/error.h"
#include "base/host.h"
#include "base/i18n.h"
#include "base/text.h"
#include "common/json.h"
#include "web/call.h"
#include "web/caps.h"
#include "web/guests.h"

#include <stdlib.h>
#include <string.h>

enum {
    POST_ONLY = 1, /* it changes something, or its parameters are too long for an address */
    SEARCH = 2,    /* it may use all the time that it is given, so it queues with its like */
    CHORE = 4,     /* it is mostly quick but need not be, so it queues apart from the searches */
    NO_GAME = 8,
    HISTORY = 16, /* it takes a game so far */
    MACHINE = 32, /* it takes a matchbox machine */
};

struct web_route {
    const char *address;
    web_answer *answer;
    unsigned flags;
};

static const web_route routes[] = {
    {"/api/probe", web_probe, 0},
    {"/api/games", web_games, NO_GAME},
    {"/api/game", web_game_facts, 0},
    {"/api/table", web_table_state, 0},
    {"/api/solve", web_solve, POST_ONLY},
    {"/api/cancel", web_cancel, POST_ONLY},
    {"/api/setup", web_setup, POST_ONLY},
    {"/api/position", web_position, HISTORY},
    {"/api/move", web_move, HISTORY | SEARCH | CHORE},
    {"/api/line", web_line, HISTORY | CHORE},
    {"/api/review", web_review, HISTORY | CHORE},
    {"/api/puzzle", web_puzzle, SEARCH},
    {"/api/sections", web_sections, NO_GAME | POST_ONLY | CHORE},
    {"/api/census", web_census, SEARCH},
    {"/api/balance", web_balance, SEARCH},
    {"/api/read", web_read, POST_ONLY | CHORE},
    {"/api/write", web_write, HISTORY | POST_ONLY | CHORE},
    {"/api/label", web_label, HISTORY | POST_ONLY},
    {"/api/matchbox/new", web_matchbox_new, POST_ONLY | CHORE},
    {"/api/matchbox/show", web_matchbox_show, HISTORY | MACHINE | POST_ONLY | CHORE},
    {"/api/matchbox/train", web_matchbox_train, HISTORY | MACHINE | POST_ONLY | SEARCH},
    {"/api/matchbox/draw", web_matchbox_draw, HISTORY | MACHINE | POST_ONLY | CHORE},
    {"/api/matchbox/learn", web_matchbox_learn, HISTORY | MACHINE | POST_ONLY | CHORE},
    {0},
};

const web_route *web_route_at(const char *address) {
    const web_route *route = routes;
    while (route->address && strcmp(route->address, address) != 0) {
        route++;
    }
    return route->address ? route : NULL;
}

bool web_route_is_post_only(const web_route *route) {
    return route->flags & POST_ONLY;
}

static int status_of(pw_status status) {
    switch (status) {
    case PW_ERROR_INPUT:
    case PW_ERROR_USAGE:
    case PW_ERROR_TOO_BIG:
        return 400;
    case PW_ERROR_MISSING:
        return 404;
    case PW_ERROR_CANCELLED:
        return 503;
    default:
        return 500;
    }
}

web_reply web_reply_with(int status, json_t *object) {
    char *line = json_dumps(object, JSON_COMPACT | JSON_REAL_PRECISION(12));
    json_decref(object);
    size_t size = line ? strlen(line) + 1 : 0;
    if (line) {
        line[size - 1] = '\n';
    }
    return (web_reply){status, line, size};
}

static json_t *error_json(const char *message) {
    return json_pack("{s:o}", "error", pw_text_json(message));
}

web_reply web_refusal(int status, const char *message) {
    return web_reply_with(status, error_json(message));
}

web_reply web_refusal_of_address(void) {
    return web_refusal(404, "there is nothing at this address");
}

web_reply web_refusal_of_size(void) {
    pw_error error;
    pw_fail(&error, PW_ERROR_TOO_BIG, "a request is at most %d MiB", WEB_BODY_BYTES >> 20);
    return web_refusal(413, error.message);
}

/* Jansson's integers end at 2^63, and seeds at 2^64. So a number that it has found too big, and
 * that ends where `fault` says, is put in quotes for a second try. */
static json_t *load_with_quotes(const char *text, size_t size, const json_error_t *fault) {
    int end = fault->position;
    int begin = end;
    while (begin > 0 && pw_is_digit(text[begin - 1])) {
        begin--;
    }
    char *quoted;
    if (strlen(text) != size || asprintf(&quoted, "%.*s\"%.*s\"%s", begin, text, end - begin,
                                         text + begin, text + end) < 0) {
        return NULL;
    }
    json_t *object = json_loads(quoted, 0, NULL);
    free(quoted);
    return object;
}

static bool read_body(web_call *call, pw_error *error) {
    static const char byte_order_mark[] = "\xef\xbb\xbf";
    const web_request *request = call->request;
    if (request->body_size == 0) {
        return true;
    }
    size_t skip = strncmp(request->body, byte_order_mark, 3) == 0 ? 3 : 0;
    json_error_t fault;
    call->body = json_loadb(request->body + skip, request->body_size - skip, 0, &fault);
    if (!call->body && json_error_code(&fault) == json_error_numeric_overflow) {
        call->body = load_with_quotes(request->body + skip, request->body_size - skip, &fault);
    }
    if (!call->body && json_error_code(&fault) == json_error_null_character) {
        return pw_fail(error, PW_ERROR_INPUT, "the body is not text: it has a NUL byte");
    }
    if (!call->body) {
        return pw_fail(error, PW_ERROR_INPUT, "the body is not JSON: %s", fault.text);
    }
    return json_is_object(call->body) ||
           pw_fail(error, PW_ERROR_INPUT, "the body must be a JSON object");
}

static bool choose_language(const web_call *call, pw_error *error) {
    static const char *const languages[] = {"en", "de", "ja", "lv", NULL};
    int chosen = 0;
    if (!web_word(call, "language", languages, &chosen, error)) {
        return false;
    }
    pw_speak(languages[chosen], chosen ? call->request->catalogue(languages[chosen]) : NULL);
    return true;
}

static bool find_game(web_call *call, pw_error *error) {
    const char *name = NULL, *rules = NULL;
    if (!web_text(call, "game", &name, error) || !web_text(call, "rules", &rules, error) ||
        !(call->held = web_catalog_hold(call->catalog, name, rules, error))) {
        return false;
    }
    call->game = call->held->game;
    call->table = call->held->table;
    return true;
}

/* A route that may be either is a search if its player is. */
static web_load load_of(const web_route *route, const web_call *call) {
    bool is_chore = route->flags & CHORE;
    if (route->flags & SEARCH && (!is_chore || web_player_searches(call))) {
        return WEB_SEARCH;
    }
    return is_chore ? WEB_CHORE : WEB_LIGHT;
}

static json_t *run(const web_route *route, web_call *call, pw_error *error) {
    if (!read_body(call, error) || !choose_language(call, error) ||
        !(route->flags & NO_GAME || find_game(call, error)) ||
        !web_number(call, "seed", 0, UINT64_MAX, &call->seed, error) ||
        !call->request->admit(call, load_of(route, call), error)) {
        return NULL;
    }
    call->deadline = pw_now() + call->allowance;
    bool ready = !(route->flags & HISTORY) || (call->history = web_history(call, error));
    ready = ready && (!(route->flags & MACHINE) || (call->machine = web_machine(call, error)));
    json_t *answer = ready ? route->answer(call, error) : NULL;
    pw_matchbox_free(call->machine);
    pw_history_free(call->history);
    if (!answer && error->status == PW_ERROR_DAMAGED && call->table) {
        web_table_spoil(call->table, error);
    }
    return answer;
}

web_reply web_route_answer(const web_route *route, web_catalog *catalog,
                           const web_request *request) {
    web_call call = {
        .request = request,
        .catalog = catalog,
        .seed = request->seed,
        .allowance = WEB_WORK_MS / 1000.0,
        .next_look = pw_now() + request->grace,
    };
    pw_error error = {PW_ERROR_SYSTEM, "out of memory"};
    json_t *answer = run(route, &call, &error);
    pw_speak(NULL, NULL);
    int status = answer ? 200 : status_of(error.status);
    if (!answer) {
        answer = error_json(error.message);
        const char *cause;
        int line = web_rules_line(&error, &cause);
        if (line) {
            json_object_set_new(answer, "line", json_integer(line));
        }
        if (call.bad_move) {
            json_object_set_new(answer, "move", json_integer(call.bad_move));
        }
        if (call.culprit) {
            json_object_set_new(answer, "input", pw_text_json(call.culprit));
        }
    }
    web_catalog_release(catalog, call.held);
    json_decref(call.body);
    return web_reply_with(status, answer);
}
