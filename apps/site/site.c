/* The API in a browser's worker, which takes one request at a time. */
#include "site/page.h"

#include "base/file.h"
#include "web/caps.h"
#include "web/router.h"

#include <locale.h>
#include <stdlib.h>
#include <string.h>

static void send(web_reply reply) {
    page_reply(reply.status, reply.line, reply.size);
    free(reply.line);
}

static void send_state(json_t *state) {
    send(web_reply_with(200, state));
}

static web_builder builder = {"/tables", 1, .watch = send_state};
static web_catalog *catalog;

bool site_open(void) {
    setlocale(LC_CTYPE, "C.UTF-8");
    catalog = web_catalog_new(&builder, (const char *[]){NULL}, &(pw_error){0});
    return catalog;
}

static const char *no_argument(void *context, const char *name) {
    (void)context, (void)name;
    return NULL;
}

/* The page ends a worker whose answer it no longer wants. */
static bool never_goes(void *context) {
    (void)context;
    return false;
}

static bool admit(web_call *call, web_load load, pw_error *error) {
    (void)load, (void)error;
    if (call->game) {
        page_note_game(call->game->name);
    }
    return true;
}

/* The page lends the file. Only the latest is kept. */
static const void *read_catalogue(const char *language) {
    static char held[PW_PATH_MAX], *bytes;
    char path[PW_PATH_MAX];
    snprintf(path, sizeof path, "/languages/%s.mo", language);
    if (!bytes || strcmp(path, held) != 0) {
        free(bytes);
        bytes = pw_read_file(memcpy(held, path, sizeof held), WEB_BODY_BYTES, &(size_t){0}, NULL);
    }
    return bytes;
}

void site_answer(const char *address, const char *body, uint64_t seed) {
    const web_route *route = web_route_at(address);
    web_request request = {
        .body = body,
        .body_size = strlen(body),
        .seed = seed,
        .argument = no_argument,
        .has_gone = never_goes,
        .admit = admit,
        .catalogue = read_catalogue,
    };
    send(!route                               ? web_refusal_of_address()
         : request.body_size > WEB_BODY_BYTES ? web_refusal_of_size()
                                              : web_route_answer(route, catalog, &request));
}

void site_solve(void) {
    web_builder_work(&builder);
}
