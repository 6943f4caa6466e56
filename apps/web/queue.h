/* A queue for work that takes a while: a few requests run at once, and the rest wait in turn. */
#ifndef WEB_QUEUE_H
#define WEB_QUEUE_H

#include "web/call.h"

#include <pthread.h>

typedef struct web_queue {
    pthread_mutex_t lock;
    pthread_cond_t moved;
    int running;
    struct web_waiter *first;
} web_queue;

#define WEB_QUEUE_EMPTY                                                                            \
    ((web_queue){.lock = PTHREAD_MUTEX_INITIALIZER, .moved = PTHREAD_COND_INITIALIZER})

/* Waits for the call's turn, and sets its allowance by how many wait behind it. Fails with
 * PW_ERROR_CANCELLED if that takes too long, or if the call is abandoned meanwhile. */
bool web_queue_enter(web_queue *queue, web_call *call, pw_error *error);
void web_queue_leave(web_queue *queue);

#endif
