#include "http/client.h"

#include "base/dynamic.h"
#include "base/error.h"
#include "base/text.h"

/* The checks are macros, which cannot call through a pointer. */
#define CURL_DISABLE_TYPECHECK
#include <curl/curl.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

#define FUNCTIONS(F)                                                                               \
    F(curl_easy_init)                                                                              \
    F(curl_easy_setopt)                                                                            \
    F(curl_easy_perform)                                                                           \
    F(curl_easy_getinfo)                                                                           \
    F(curl_easy_strerror)                                                                          \
    F(curl_easy_cleanup)

struct http_client {
    struct {
        FUNCTIONS(PW_DYNAMIC_FIELD)
    } library;
    http_client_options options;
    CURL *handle;
    http_answer *answer;
};

static size_t on_body(const char *data, size_t unit, size_t size, void *context) {
    (void)unit;
    char *body = ((http_client *)context)->answer->body;
    if (strlen(body) + size >= HTTP_ANSWER_MAX || memchr(data, '\0', size)) {
        return 0;
    }
    strncat(body, data, size);
    return size;
}

static size_t on_header(const char *line, size_t unit, size_t size, void *context) {
    (void)unit;
    http_client *client = context;
    const char *name = client->options.wanted_header;
    size_t length = strlen(name);
    if (size > length && strncasecmp(line, name, length) == 0 && line[length] == ':') {
        snprintf(client->answer->header, HTTP_ANSWER_MAX, "%.*s", (int)(size - length - 1),
                 line + length + 1);
        pw_text_tidy(client->answer->header);
    }
    return size;
}

static int on_progress(void *context, curl_off_t to_get, curl_off_t got, curl_off_t to_send,
                       curl_off_t sent) {
    (void)to_get, (void)got, (void)to_send, (void)sent;
    return ((http_client *)context)->options.stop();
}

http_client *http_client_new(const http_client_options *options, pw_error *error) {
    static const char *const names[] = {FUNCTIONS(PW_DYNAMIC_NAME) NULL};
    http_client *client = pw_allocate(1, sizeof *client, error);
    if (!client || !pw_dynamic_load("libcurl.so.4", names, &client->library, error)) {
        free(client);
        return NULL;
    }
    CURL *handle = client->library.curl_easy_init();
    if (!handle) {
        free(client);
        pw_fail(error, PW_ERROR_SYSTEM, "cannot start libcurl");
        return NULL;
    }
    client->options = *options;
    client->handle = handle;
    CURLcode (*set)(CURL *, CURLoption, ...) = client->library.curl_easy_setopt;
    set(handle, CURLOPT_URL, options->url);
    set(handle, CURLOPT_PROXY, "");
    set(handle, CURLOPT_TIMEOUT, (long)options->timeout_seconds);
    set(handle, CURLOPT_WRITEFUNCTION, on_body);
    set(handle, CURLOPT_WRITEDATA, client);
    set(handle, CURLOPT_HEADERFUNCTION, on_header);
    set(handle, CURLOPT_HEADERDATA, client);
    set(handle, CURLOPT_XFERINFOFUNCTION, on_progress);
    set(handle, CURLOPT_XFERINFODATA, client);
    set(handle, CURLOPT_NOPROGRESS, 0L);
    return client;
}

void http_client_free(http_client *client) {
    if (client) {
        client->library.curl_easy_cleanup(client->handle);
        free(client);
    }
}

static bool fail_on(const http_client *client, CURLcode code, pw_error *error) {
    const char *url = client->options.url;
    switch (code) {
    case CURLE_ABORTED_BY_CALLBACK:
        return pw_fail(error, PW_ERROR_CANCELLED, "interrupted");
    case CURLE_COULDNT_CONNECT:
        return pw_fail(error, PW_ERROR_MISSING, "no server answers at %s", url);
    case CURLE_OPERATION_TIMEDOUT:
        return pw_fail(error, PW_ERROR_SYSTEM, "%s gave no answer in %d s (see --timeout)", url,
                       client->options.timeout_seconds);
    case CURLE_WRITE_ERROR:
        return pw_fail(error, PW_ERROR_INPUT, "the answer of %s is not a text of under %d bytes",
                       url, HTTP_ANSWER_MAX);
    default:
        return pw_fail(error, PW_ERROR_SYSTEM, "cannot talk to %s: %s", url,
                       client->library.curl_easy_strerror(code));
    }
}

bool http_post(http_client *client, const char *header, const char *body, http_answer *answer,
               pw_error *error) {
    struct curl_slist type = {"Content-Type: text/plain", NULL};
    struct curl_slist headers = {(char *)header, &type};
    *answer = (http_answer){0};
    client->answer = answer;
    client->library.curl_easy_setopt(client->handle, CURLOPT_HTTPHEADER, &headers);
    client->library.curl_easy_setopt(client->handle, CURLOPT_POSTFIELDS, body);
    CURLcode code = client->library.curl_easy_perform(client->handle);
    long status = 0;
    client->library.curl_easy_getinfo(client->handle, CURLINFO_RESPONSE_CODE, &status);
    answer->status = (int)status;
    return code == CURLE_OK || fail_on(client, code, error);
}
