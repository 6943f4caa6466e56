#include "http/server.h"

#include "base/dynamic.h"
#include "base/error.h"

#include <errno.h>
#include <microhttpd.h>
#include <netdb.h>
#include <poll.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#define FUNCTIONS(F)                                                                               \
    F(MHD_start_daemon)                                                                            \
    F(MHD_stop_daemon)                                                                             \
    F(MHD_get_connection_info)                                                                     \
    F(MHD_lookup_connection_value_n)                                                               \
    F(MHD_create_response_from_buffer)                                                             \
    F(MHD_add_response_header)                                                                     \
    F(MHD_queue_response)                                                                          \
    F(MHD_destroy_response)

/* A body that is somewhat too large is read and dropped, since a client that is cut off while it
 * sends may never see the refusal. */
enum { DISCARD_MAX = 16 << 20 };

struct http_server {
    struct {
        FUNCTIONS(PW_DYNAMIC_FIELD)
    } library;
    http_server_options options;
    struct MHD_Daemon *daemon;
    int port;
    char url[HTTP_URL_MAX];
};

typedef struct exchange {
    http_request request;
    const http_server *server;
    struct MHD_Connection *connection;
    char *body;
    size_t received;
    bool handled;
    unsigned status;
    struct MHD_Response *response;
} exchange;

static const char *look_up(const http_request *request, enum MHD_ValueKind kind, const char *name) {
    const exchange *self = (const exchange *)request;
    const char *value = NULL;
    size_t size = 0;
    self->server->library.MHD_lookup_connection_value_n(self->connection, kind, name, strlen(name),
                                                        &value, &size);
    return value && strlen(value) == size ? value : NULL;
}

const char *http_header(const http_request *request, const char *name) {
    return look_up(request, MHD_HEADER_KIND, name);
}

const char *http_query(const http_request *request, const char *name) {
    return look_up(request, MHD_GET_ARGUMENT_KIND, name);
}

bool http_client_has_gone(const http_request *request) {
    const exchange *self = (const exchange *)request;
    const union MHD_ConnectionInfo *info = self->server->library.MHD_get_connection_info(
        self->connection, MHD_CONNECTION_INFO_CONNECTION_FD);
    struct pollfd client = {.fd = info ? info->connect_fd : -1, .events = POLLRDHUP};
    return poll(&client, 1, 0) > 0;
}

void http_reply(http_request *request, int status, const char *content_type, const void *body,
                size_t size) {
    exchange *self = (exchange *)request;
    if (self->response) {
        self->server->library.MHD_destroy_response(self->response);
    }
    self->status = (unsigned)status;
    self->response = self->server->library.MHD_create_response_from_buffer(size, (void *)body,
                                                                           MHD_RESPMEM_MUST_COPY);
    http_reply_header(request, MHD_HTTP_HEADER_CONTENT_TYPE, content_type);
}

void http_reply_header(http_request *request, const char *name, const char *value) {
    exchange *self = (exchange *)request;
    if (self->response) {
        self->server->library.MHD_add_response_header(self->response, name, value);
    }
}

static bool receive(exchange *self, const char *data, size_t size) {
    size_t limit = self->server->options.body_limit;
    size_t before = self->received;
    self->received += size;
    if (self->received > limit) {
        return self->received - limit <= DISCARD_MAX;
    }
    char *body = realloc(self->body, self->received + 1);
    if (!body) {
        return false;
    }
    memcpy(body + before, data, size);
    body[self->received] = '\0';
    self->body = body;
    return true;
}

static enum MHD_Result answer(exchange *self) {
    const http_server *server = self->server;
    http_request *request = &self->request;
    request->too_large = self->received > server->options.body_limit;
    request->body_size = request->too_large ? 0 : self->received;
    request->body = request->body_size ? self->body : "";
    self->handled = true;
    server->options.handle(server->options.context, request);
    if (!self->response) {
        return MHD_NO;
    }
    return server->library.MHD_queue_response(self->connection, self->status, self->response);
}

/* Called once for the headers, once for each piece of the body, and once at its end. */
static enum MHD_Result on_request(void *context, struct MHD_Connection *connection,
                                  const char *path, const char *method, const char *version,
                                  const char *data, size_t *size, void **kept) {
    (void)version;
    const http_server *server = context;
    exchange *self = *kept;
    if (self && *size) {
        bool ok = receive(self, data, *size);
        *size = 0;
        return ok ? MHD_YES : MHD_NO;
    }
    if (self) {
        return answer(self);
    }
    *kept = self = pw_allocate(1, sizeof *self, NULL);
    if (!self) {
        return MHD_NO;
    }
    *self = (exchange){{.method = method, .path = path}, server, .connection = connection};
    const char *length = http_header(&self->request, MHD_HTTP_HEADER_CONTENT_LENGTH);
    if (length && strtoull(length, NULL, 10) > server->options.body_limit + DISCARD_MAX) {
        self->received = SIZE_MAX;
        return answer(self);
    }
    return MHD_YES;
}

static void on_completion(void *context, struct MHD_Connection *connection, void **kept,
                          enum MHD_RequestTerminationCode why) {
    (void)connection, (void)why;
    const http_server *server = context;
    exchange *self = *kept;
    if (!self) {
        return;
    }
    if (self->response) {
        server->library.MHD_destroy_response(self->response);
    }
    if (self->handled && server->options.replied) {
        server->options.replied(server->options.context);
    }
    free(self->body);
    free(self);
    *kept = NULL;
}

bool http_format_url(const char *host, int port, char *url, pw_error *error) {
    static const char allowed[] =
        "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789.-_";
    size_t length = strlen(host);
    bool ipv6 = strchr(host, ':') != strrchr(host, ':');
    if (length == 0 || length > 253 ||
        strspn(host, ipv6 ? "0123456789abcdefABCDEF:." : allowed) != length) {
        return pw_fail(error, PW_ERROR_USAGE, "\"%.60s\" is not a host name or an IP address",
                       host);
    }
    snprintf(url, HTTP_URL_MAX, ipv6 ? "http://[%s]:%d/" : "http://%s:%d/", host, port);
    return true;
}

/* Returns a listening socket, or -1 with errno set. */
static int listen_at(const struct addrinfo *address, int *port) {
    int fd = socket(address->ai_family, SOCK_STREAM | SOCK_CLOEXEC | SOCK_NONBLOCK, 0);
    if (fd < 0) {
        return -1;
    }
    int on = 1;
    union {
        struct sockaddr any;
        struct sockaddr_in ipv4;
        struct sockaddr_in6 ipv6;
    } bound = {.ipv6 = {0}};
    socklen_t size = sizeof bound;
    if (setsockopt(fd, SOL_SOCKET, SO_REUSEADDR, &on, sizeof on) != 0 ||
        bind(fd, address->ai_addr, address->ai_addrlen) != 0 || listen(fd, SOMAXCONN) != 0 ||
        getsockname(fd, &bound.any, &size) != 0) {
        int cause = errno;
        close(fd);
        errno = cause;
        return -1;
    }
    *port = ntohs(address->ai_family == AF_INET6 ? bound.ipv6.sin6_port : bound.ipv4.sin_port);
    return fd;
}

/* The socket is opened here because libmicrohttpd does not tell why it could not. */
static int open_socket(http_server *server, pw_error *error) {
    const char *host = server->options.host ? server->options.host : "127.0.0.1";
    if (!http_format_url(host, server->options.port, server->url, error)) {
        return -1;
    }
    char service[16];
    snprintf(service, sizeof service, "%d", server->options.port);
    struct addrinfo hints = {.ai_socktype = SOCK_STREAM, .ai_flags = AI_NUMERICSERV};
    struct addrinfo *addresses;
    int fault = getaddrinfo(host, service, &hints, &addresses);
    if (fault) {
        pw_fail(error, PW_ERROR_INPUT, "cannot find the host %s: %s", host, gai_strerror(fault));
        return -1;
    }
    int fd = -1;
    for (const struct addrinfo *next = addresses; next && fd < 0; next = next->ai_next) {
        fd = listen_at(next, &server->port);
    }
    if (fd < 0) {
        pw_set_errno_error(error, "listen on", server->url);
    } else {
        http_format_url(host, server->port, server->url, error);
    }
    freeaddrinfo(addresses);
    return fd;
}

static struct MHD_Daemon *start_daemon(http_server *server, int fd) {
    unsigned flags = MHD_USE_AUTO_INTERNAL_THREAD | MHD_USE_ITC |
                     (server->options.one_at_a_time ? 0 : MHD_USE_THREAD_PER_CONNECTION);
    /* New threads inherit the mask, which leaves Ctrl-C to the caller's. */
    sigset_t all;
    sigset_t before;
    sigfillset(&all);
    pthread_sigmask(SIG_BLOCK, &all, &before);
    struct MHD_Daemon *daemon = server->library.MHD_start_daemon(
        flags, 0, NULL, NULL, on_request, server, MHD_OPTION_LISTEN_SOCKET, fd,
        MHD_OPTION_CONNECTION_LIMIT, (unsigned)HTTP_CONNECTIONS_MAX, MHD_OPTION_CONNECTION_TIMEOUT,
        (unsigned)HTTP_IDLE_SECONDS, MHD_OPTION_NOTIFY_COMPLETED, on_completion, server,
        MHD_OPTION_END);
    pthread_sigmask(SIG_SETMASK, &before, NULL);
    return daemon;
}

http_server *http_server_start(const http_server_options *options, pw_error *error) {
    static const char *const names[] = {FUNCTIONS(PW_DYNAMIC_NAME) NULL};
    http_server *server = pw_allocate(1, sizeof *server, error);
    if (!server) {
        return NULL;
    }
    server->options = *options;
    bool loaded = pw_dynamic_load("libmicrohttpd.so.12", names, &server->library, error);
    int fd = loaded ? open_socket(server, error) : -1;
    if (fd >= 0 && !(server->daemon = start_daemon(server, fd))) {
        pw_fail(error, PW_ERROR_SYSTEM, "cannot start serving %s", server->url);
    }
    if (!server->daemon) {
        free(server);
        return NULL;
    }
    return server;
}

void http_server_stop(http_server *server) {
    if (server) {
        server->library.MHD_stop_daemon(server->daemon);
        free(server);
    }
}

const char *http_server_url(const http_server *server) {
    return server->url;
}
