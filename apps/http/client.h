/* Posting short texts over HTTP: a thin layer on libcurl, which is loaded on first use. */
#ifndef NET_HTTP_CLIENT_H
#define NET_HTTP_CLIENT_H

#include <plywise/base.h>

enum { NET_ANSWER_MAX = 2048 };

typedef struct net_client net_client;

typedef struct net_client_options {
    const char *url;
    int timeout_seconds;       /* for each request */
    const char *wanted_header; /* the name of the one that is kept from each answer */
    bool (*stop)(void);        /* polled while waiting */
} net_client_options;

typedef struct net_answer {
    int status;
    char body[NET_ANSWER_MAX];
    char header[NET_ANSWER_MAX]; /* the value of the wanted one, or "" */
} net_answer;

/* The client goes straight to the server, never by a proxy, and keeps its connection alive. */
net_client *net_client_new(const net_client_options *options, pw_error *error);
void net_client_free(net_client *client);

/* Posts plain text with one more header line. Any status counts as an answer. Fails with
 * PW_ERROR_MISSING if no connection could be made, so that nothing was sent. */
bool net_post(net_client *client, const char *header, const char *body, net_answer *answer,
              pw_error *error);

#endif
