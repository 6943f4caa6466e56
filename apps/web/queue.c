#include "web/queue.h"

#include "base/error.h"
#include "base/host.h"
#include "web/caps.h"

#include <math.h>
#include <time.h>

enum { NAP_NS = 50000000, SECOND_NS = 1000000000 };

typedef struct web_waiter {
    struct web_waiter *next;
} web_waiter;

/* The link that leads to `waiter`; for NULL, the queue's end. */
static web_waiter **link_to(web_queue *queue, const web_waiter *waiter) {
    web_waiter **link = &queue->first;
    while (*link != waiter) {
        link = &(*link)->next;
    }
    return link;
}

/* Nothing signals that a client has gone, so a waiter wakes now and then to look. */
static void nap(web_queue *queue) {
    struct timespec until;
    clock_gettime(CLOCK_MONOTONIC, &until);
    until.tv_sec += (until.tv_nsec + NAP_NS) / SECOND_NS;
    until.tv_nsec = (until.tv_nsec + NAP_NS) % SECOND_NS;
    pthread_cond_clockwait(&queue->moved, &queue->lock, CLOCK_MONOTONIC, &until);
}

/* In a crowd each gets less, so that the last is served before it would give up. */
static double allowance(const web_queue *queue) {
    int waiting = 1;
    for (const web_waiter *waiter = queue->first; waiter; waiter = waiter->next) {
        waiting++;
    }
    return fmin(WEB_WORK_MS / 1000.0, WEB_QUEUE_SECONDS * WEB_WORKERS / (4.0 * waiting));
}

bool web_queue_enter(web_queue *queue, web_call *call, pw_error *error) {
    web_waiter self = {0};
    double give_up = pw_now() + WEB_QUEUE_SECONDS;
    pthread_mutex_lock(&queue->lock);
    *link_to(queue, NULL) = &self;
    bool admitted = false;
    while (!web_is_abandoned(call) && pw_now() < give_up &&
           !(admitted = queue->first == &self && queue->running < WEB_WORKERS)) {
        nap(queue);
    }
    *link_to(queue, &self) = self.next;
    queue->running += admitted;
    call->allowance = allowance(queue);
    pthread_cond_broadcast(&queue->moved);
    pthread_mutex_unlock(&queue->lock);
    return admitted ||
           pw_fail(error, PW_ERROR_CANCELLED, "the server is busy; try again in a moment");
}

void web_queue_leave(web_queue *queue) {
    pthread_mutex_lock(&queue->lock);
    queue->running--;
    pthread_cond_broadcast(&queue->moved);
    pthread_mutex_unlock(&queue->lock);
}
