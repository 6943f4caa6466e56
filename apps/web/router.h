/* The API's routes, from a request's body to its answer. The server and the site both run them. */
#ifndef WEB_ROUTER_H
#define WEB_ROUTER_H

#include "web/call.h"

typedef struct web_route web_route;

/* NULL if there is none at `address`, such as "/api/probe". */
const web_route *web_route_at(const char *address);
bool web_route_is_post_only(const web_route *route);

typedef struct web_reply {
    int status;
    char *line; /* as app_print_json would print it, without a NUL; NULL if memory ran out */
    size_t size;
} web_reply;

/* The caller frees the line of each. */
web_reply web_route_answer(const web_route *route, web_catalog *catalog,
                           const web_request *request);
web_reply web_refusal(int status, const char *message);
web_reply web_refusal_of_address(void);
web_reply web_refusal_of_size(void);
/* Releases `object`. */
web_reply web_reply_with(int status, json_t *object);

#endif
