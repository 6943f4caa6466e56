/* From a request to its answer: the guard, the routes, the page's files and the statuses. */
#include "web/web.h"

#include "base/error.h"
#include "base/host.h"
#include "base/random.h"
#include "base/text.h"
#include "common/json.h"
#include "web/assets.h"
#include "web/call.h"
#include "web/caps.h"
#include "web/guard.h"
#include "web/queue.h"

#include <stdlib.h>
#include <string.h>

struct web_server {
    web_options options;
    web_builder builder;
    web_catalog *catalog;
    http_server *http;
    web_queue searches, chores;
    atomic_bool stopping;
    atomic_uint_fast64_t calls;
};

enum {
    POST_ONLY = 1, /* it changes something, or its parameters are too long for an address */
    SEARCH = 2,    /* it may use all the time that it is given, so it queues with its like */
    CHORE = 4,     /* it is mostly quick but need not be, so it queues apart from the searches */
    NO_GAME = 8,
    HISTORY = 16, /* it takes a game so far */
    MACHINE = 32, /* it takes a matchbox machine */
};

typedef struct route {
    const char *address;
    web_answer *answer;
    unsigned flags;
} route;

static const route routes[] = {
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
    {"/api/matchbox/new", web_matchbox_new, POST_ONLY | CHORE},
    {"/api/matchbox/show", web_matchbox_show, HISTORY | MACHINE | POST_ONLY | CHORE},
    {"/api/matchbox/train", web_matchbox_train, HISTORY | MACHINE | POST_ONLY | SEARCH},
    {"/api/matchbox/draw", web_matchbox_draw, HISTORY | MACHINE | POST_ONLY | CHORE},
    {"/api/matchbox/learn", web_matchbox_learn, HISTORY | MACHINE | POST_ONLY | CHORE},
    {0},
};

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

static void reply(http_request *request, int status, const char *type, const void *body,
                  size_t size) {
    http_reply(request, status, type, body, size);
    http_reply_header(request, "Cache-Control", "no-cache");
    http_reply_header(request, "X-Content-Type-Options", "nosniff");
    http_reply_header(request, "Content-Security-Policy",
                      "default-src 'self'; base-uri 'none'; form-action 'none'; "
                      "frame-ancestors 'none'");
}

/* Releases `object`, and sends the line that app_print_json would print. */
static void reply_json(http_request *request, int status, json_t *object) {
    char *line = json_dumps(object, JSON_COMPACT | JSON_REAL_PRECISION(12));
    json_decref(object);
    if (line) {
        size_t length = strlen(line);
        line[length] = '\n';
        reply(request, status, "application/json", line, length + 1);
        free(line);
    }
}

static json_t *error_json(const char *message) {
    return json_pack("{s:o}", "error", pw_text_json(message));
}

static bool check_method(http_request *request, bool may_get, bool may_post) {
    bool is_get = strcmp(request->method, "GET") == 0 || strcmp(request->method, "HEAD") == 0;
    if ((may_get && is_get) || (may_post && strcmp(request->method, "POST") == 0)) {
        return true;
    }
    reply_json(request, 405, error_json(may_get ? "use GET here" : "use POST here"));
    const char *with_get = may_post ? "GET, HEAD, POST" : "GET, HEAD";
    http_reply_header(request, "Allow", may_get ? with_get : "POST");
    return false;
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
    const http_request *request = call->request;
    if (request->body_size == 0) {
        return true;
    }
    size_t skip = strncmp(request->body, byte_order_mark, 3) == 0 ? 3 : 0;
    json_error_t fault;
    call->body = json_loadb(request->body + skip, request->body_size - skip, 0, &fault);
    if (!call->body && json_error_code(&fault) == json_error_numeric_overflow) {
        call->body = load_with_quotes(request->body + skip, request->body_size - skip, &fault);
    }
    if (!call->body) {
        return pw_fail(error, PW_ERROR_INPUT, "the body is not JSON: %s", fault.text);
    }
    return json_is_object(call->body) ||
           pw_fail(error, PW_ERROR_INPUT, "the body must be a JSON object");
}

static bool find_game(web_call *call, pw_error *error) {
    const char *name = NULL;
    if (!web_text(call, "game", &name, error)) {
        return false;
    }
    if (!name) {
        return pw_fail(error, PW_ERROR_INPUT, "a game is needed, as in game=dobutsu");
    }
    const web_game *found = web_catalog_find(call->catalog, name, error);
    if (!found) {
        return pw_fail(error, PW_ERROR_MISSING, "%s", error->message);
    }
    call->game = found->game;
    call->table = found->table;
    return true;
}

/* A route that may be either is a search if its player is. */
static web_queue *queue_for(web_server *server, const route *chosen, const web_call *call) {
    bool is_chore = chosen->flags & CHORE;
    if (chosen->flags & SEARCH && (!is_chore || web_player_searches(call))) {
        return &server->searches;
    }
    return is_chore ? &server->chores : NULL;
}

static json_t *run_route(web_server *server, const route *chosen, web_call *call, pw_error *error) {
    if (!read_body(call, error) || !(chosen->flags & NO_GAME || find_game(call, error)) ||
        !web_number(call, "seed", 0, UINT64_MAX, &call->seed, error)) {
        return NULL;
    }
    web_queue *queue = queue_for(server, chosen, call);
    if (queue && !web_queue_enter(queue, call, error)) {
        return NULL;
    }
    call->deadline = pw_now() + call->allowance;
    bool ready = !(chosen->flags & HISTORY) || (call->history = web_history(call, error));
    ready = ready && (!(chosen->flags & MACHINE) || (call->machine = web_machine(call, error)));
    json_t *answer = ready ? chosen->answer(call, error) : NULL;
    pw_matchbox_free(call->machine);
    pw_history_free(call->history);
    if (queue) {
        web_queue_leave(queue);
    }
    if (!answer && error->status == PW_ERROR_DAMAGED && call->table) {
        web_table_spoil(call->table, error);
    }
    return answer;
}

static void serve_api(web_server *server, const route *chosen, http_request *request) {
    web_call call = {
        .request = request,
        .catalog = server->catalog,
        .seed = pw_random_stream(server->options.seed, server->calls++),
        .stopping = &server->stopping,
        .next_look = pw_now() + WEB_GRACE_MS / 1000.0,
    };
    pw_error error = {PW_ERROR_SYSTEM, "out of memory"};
    json_t *answer = run_route(server, chosen, &call, &error);
    if (answer) {
        reply_json(request, 200, answer);
    } else {
        answer = error_json(error.message);
        if (call.culprit) {
            json_object_set_new(answer, "input", pw_text_json(call.culprit));
        }
        reply_json(request, status_of(error.status), answer);
    }
    json_decref(call.body);
}

static void serve_file(http_request *request) {
    const char *path = strcmp(request->path, "/") == 0 ? "/index.html" : request->path;
    const web_asset *asset = web_assets;
    while (asset->path && strcmp(asset->path, path) != 0) {
        asset++;
    }
    if (!asset->path) {
        reply_json(request, 404, error_json("there is nothing at this address"));
    } else if (check_method(request, true, false)) {
        reply(request, 200, asset->type, asset->bytes, asset->size);
    }
}

static void handle(void *context, http_request *request) {
    web_server *server = context;
    const route *chosen = routes;
    while (chosen->address && strcmp(chosen->address, request->path) != 0) {
        chosen++;
    }
    pw_error error;
    if (!web_guard(request, server->options.host, chosen->address, &error)) {
        reply_json(request, 403, error_json(error.message));
    } else if (request->too_large) {
        pw_fail(&error, PW_ERROR_TOO_BIG, "a request is at most %d MiB", WEB_BODY_BYTES >> 20);
        reply_json(request, 413, error_json(error.message));
    } else if (!chosen->address) {
        serve_file(request);
    } else if (check_method(request, !(chosen->flags & POST_ONLY), true)) {
        serve_api(server, chosen, request);
    }
}

web_server *web_start(const web_options *options, pw_error *error) {
    web_server *server = pw_allocate(1, sizeof *server, error);
    if (!server) {
        return NULL;
    }
    server->options = *options;
    server->searches = WEB_QUEUE_EMPTY;
    server->chores = WEB_QUEUE_EMPTY;
    http_server_options listening = {
        .host = options->host,
        .port = options->port,
        .body_limit = WEB_BODY_BYTES,
        .handle = handle,
        .context = server,
    };
    server->builder =
        (web_builder){options->data, options->threads, .lock = PTHREAD_MUTEX_INITIALIZER};
    server->catalog = web_catalog_new(&server->builder, options->games, error);
    server->http = server->catalog ? http_server_start(&listening, error) : NULL;
    if (!server->http) {
        web_stop(server);
        return NULL;
    }
    return server;
}

void web_stop(web_server *server) {
    server->stopping = server->builder.closing = true;
    if (server->http) {
        http_server_stop(server->http);
    }
    web_builder_join(&server->builder);
    web_catalog_free(server->catalog);
    free(server);
}

const char *web_url(const web_server *server) {
    return http_server_url(server->http);
}
