/* Posting short texts over HTTP: a thin layer on libcurl, which is loaded on first use. */
#ifndef HTTP_CLIENT_H
#define HTTP_CLIENT_H

#include <plywise/base.h>

enum { HTTP_ANSWER_MAX = 2048 };

typedef struct http_client http_client;

typedef struct http_client_options {
    const char *url;
    int timeout_seconds;       /* for each request */
    const char *wanted_header; /* the name of the one that is kept from each answer */
    bool (*stop)(void);        /* polled while waiting */
} http_client_options;

typedef struct http_answer {
    int status;
    char body[HTTP_ANSWER_MAX];
    char header[HTTP_ANSWER_MAX]; /* the value of the wanted one, or "" */
} http_answer;

/* The client goes straight to the server, never by a proxy, and keeps its connection alive. */
http_client *http_client_new(const http_client_options *options, pw_error *error);
void http_client_free(http_client *client);

/* Posts plain text with one more header line. Any status counts as an answer. Fails with
 * PW_ERROR_MISSING if no connection could be made, so that nothing was sent. */
bool http_post(http_client *client, const char *header, const char *body, http_answer *answer,
               pw_error *error);

#endif
