/* An HTTP server: a thin layer on libmicrohttpd, which is loaded on first use. */
#ifndef HTTP_SERVER_H
#define HTTP_SERVER_H

#include <plywise/base.h>

enum { HTTP_CONNECTIONS_MAX = 512, HTTP_IDLE_SECONDS = 120, HTTP_URL_MAX = 300 };

typedef struct http_server http_server;

/* All of it lasts until the handler returns. */
typedef struct http_request {
    const char *method;
    const char *path; /* decoded, without the query */
    const char *body; /* followed by a NUL, and may hold others */
    size_t body_size;
    bool too_large; /* the body is over the limit, and is left out */
} http_request;

/* A header by its name in any letter case, and a decoded argument of the query: NULL if there is
 * none. An argument that holds a NUL counts as none. */
const char *http_header(const http_request *request, const char *name);
const char *http_query(const http_request *request, const char *name);

/* Whether the client has closed its end of the connection. */
bool http_client_has_gone(const http_request *request);

/* Sets the reply, copying `body`. A handler that sets none drops the connection. */
void http_reply(http_request *request, int status, const char *content_type, const void *body,
                size_t size);
/* Adds a header to the reply that was just set. */
void http_reply_header(http_request *request, const char *name, const char *value);

typedef struct http_server_options {
    const char *host; /* the address or name to listen on; NULL for 127.0.0.1 */
    int port;         /* 0 for any that is free */
    size_t body_limit;
    /* The calls below never overlap. Else each connection has a thread, and holds up no other. */
    bool one_at_a_time;
    void (*handle)(void *context, http_request *request);
    /* Optional: the reply to a request has gone out, or never will. */
    void (*replied)(void *context);
    void *context;
} http_server_options;

/* Serves in the background, on threads that take no signals. A connection is kept alive until it
 * has been idle for HTTP_IDLE_SECONDS, and there are at most HTTP_CONNECTIONS_MAX. */
http_server *http_server_start(const http_server_options *options, pw_error *error);
/* Waits for the handlers that are running. Does nothing to NULL. */
void http_server_stop(http_server *server);

/* "http://127.0.0.1:9090/" */
const char *http_server_url(const http_server *server);

/* Writes such an address to HTTP_URL_MAX bytes. Refuses a host that is no name or IP address. */
bool http_format_url(const char *host, int port, char *url, pw_error *error);

#endif
