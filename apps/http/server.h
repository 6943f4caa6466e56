/* An HTTP server: a thin layer on libmicrohttpd, which is loaded on first use. */
#ifndef NET_HTTP_SERVER_H
#define NET_HTTP_SERVER_H

#include <plywise/base.h>

enum { NET_CONNECTIONS_MAX = 512, NET_IDLE_SECONDS = 120, NET_URL_MAX = 300 };

typedef struct net_server net_server;

/* All of it lasts until the handler returns. */
typedef struct net_request {
    const char *method;
    const char *path; /* decoded, without the query */
    const char *body; /* followed by a NUL, and may hold others */
    size_t body_size;
    bool too_large; /* the body is over the limit, and is left out */
} net_request;

/* A header by its name in any letter case, and a decoded argument of the query: NULL if there is
 * none. An argument that holds a NUL counts as none. */
const char *net_header(const net_request *request, const char *name);
const char *net_query(const net_request *request, const char *name);

/* Whether the client has closed its end of the connection. */
bool net_client_has_gone(const net_request *request);

/* Sets the reply, copying `body`. A handler that sets none drops the connection. */
void net_reply(net_request *request, int status, const char *content_type, const void *body,
               size_t size);
/* Adds a header to the reply that was just set. */
void net_reply_header(net_request *request, const char *name, const char *value);

typedef struct net_server_options {
    const char *host; /* the address or name to listen on; NULL for 127.0.0.1 */
    int port;         /* 0 for any that is free */
    size_t body_limit;
    /* The calls below never overlap. Else each connection has a thread, and holds up no other. */
    bool one_at_a_time;
    void (*handle)(void *context, net_request *request);
    /* Optional: the reply to a request has gone out, or never will. */
    void (*replied)(void *context);
    void *context;
} net_server_options;

/* Serves in the background, on threads that take no signals. A connection is kept alive until it
 * has been idle for NET_IDLE_SECONDS, and there are at most NET_CONNECTIONS_MAX. */
net_server *net_server_start(const net_server_options *options, pw_error *error);
/* Waits for the handlers that are running. Does nothing to NULL. */
void net_server_stop(net_server *server);

/* "http://127.0.0.1:9090/" */
const char *net_server_url(const net_server *server);

/* Writes such an address to NET_URL_MAX bytes. Refuses a host that is no name or IP address. */
bool net_format_url(const char *host, int port, char *url, pw_error *error);

#endif
