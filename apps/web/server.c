/* The API and the page's files over HTTP: the guard, the methods and the queues. */
#include "web/web.h"

#include "base/error.h"
#include "base/random.h"
#include "web/assets.h"
#include "web/caps.h"
#include "web/guard.h"
#include "web/queue.h"
#include "web/router.h"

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

static void reply(http_request *request, int status, const char *type, const void *body,
                  size_t size) {
    http_reply(request, status, type, body, size);
    http_reply_header(request, "Cache-Control", "no-cache");
    http_reply_header(request, "X-Content-Type-Options", "nosniff");
    http_reply_header(request, "Content-Security-Policy",
                      "default-src 'self'; base-uri 'none'; form-action 'none'; "
                      "frame-ancestors 'none'");
}

static void reply_json(http_request *request, web_reply answer) {
    if (answer.line) {
        reply(request, answer.status, "application/json", answer.line, answer.size);
        free(answer.line);
    }
}

static bool check_method(http_request *request, bool may_get, bool may_post) {
    bool is_get = strcmp(request->method, "GET") == 0 || strcmp(request->method, "HEAD") == 0;
    if ((may_get && is_get) || (may_post && strcmp(request->method, "POST") == 0)) {
        return true;
    }
    reply_json(request, web_refusal(405, may_get ? "use GET here" : "use POST here"));
    const char *with_get = may_post ? "GET, HEAD, POST" : "GET, HEAD";
    http_reply_header(request, "Allow", may_get ? with_get : "POST");
    return false;
}

typedef struct visit {
    web_server *server;
    const http_request *request;
    web_queue *entered;
} visit;

static const char *query_argument(void *context, const char *name) {
    return http_query(((const visit *)context)->request, name);
}

static bool has_gone(void *context) {
    const visit *self = context;
    return self->server->stopping || http_client_has_gone(self->request);
}

static bool wait_in_queue(web_call *call, web_load load, pw_error *error) {
    visit *self = call->request->context;
    if (load == WEB_LIGHT) {
        return true;
    }
    web_queue *queue = load == WEB_SEARCH ? &self->server->searches : &self->server->chores;
    self->entered = web_queue_enter(queue, call, error) ? queue : NULL;
    return self->entered;
}

static const web_asset *find_asset(const char *path) {
    const web_asset *asset = web_assets;
    while (asset->path && strcmp(asset->path, path) != 0) {
        asset++;
    }
    return asset;
}

static const void *find_catalogue(const char *language) {
    char path[32];
    snprintf(path, sizeof path, "/languages/%s.mo", language);
    return find_asset(path)->bytes;
}

static void serve_api(web_server *server, const web_route *route, http_request *request) {
    visit self = {server, request, NULL};
    web_request asked = {
        .body = request->body,
        .body_size = request->body_size,
        .seed = pw_random_stream(server->options.seed, server->calls++),
        .grace = WEB_GRACE_MS / 1000.0,
        .argument = query_argument,
        .has_gone = has_gone,
        .admit = wait_in_queue,
        .catalogue = find_catalogue,
        .context = &self,
    };
    web_reply answer = web_route_answer(route, server->catalog, &asked);
    if (self.entered) {
        web_queue_leave(self.entered);
    }
    reply_json(request, answer);
}

static void serve_file(http_request *request) {
    const web_asset *asset =
        find_asset(strcmp(request->path, "/") == 0 ? "/index.html" : request->path);
    if (!asset->path) {
        reply_json(request, web_refusal_of_address());
    } else if (check_method(request, true, false)) {
        reply(request, 200, asset->type, asset->bytes, asset->size);
    }
}

static void handle(void *context, http_request *request) {
    web_server *server = context;
    const web_route *route = web_route_at(request->path);
    pw_error error;
    if (!web_guard(request, server->options.host, route, &error)) {
        reply_json(request, web_refusal(403, error.message));
    } else if (request->too_large) {
        reply_json(request, web_refusal_of_size());
    } else if (!route) {
        serve_file(request);
    } else if (check_method(request, !web_route_is_post_only(route), true)) {
        serve_api(server, route, request);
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
