#include "base/parallel.h"

#include "base/error.h"
#include "base/host.h"

#include <errno.h>
#include <signal.h>
#include <stdatomic.h>

/* About what it costs to start a thread and to join it. */
static const double helper_seconds = 30e-6;

bool pw_thread_start(pthread_t *thread, void *run(void *), void *argument, pw_error *error) {
    /* A fault belongs to the thread that makes it: blocked, it would pass over any handler. */
    static const int faults[] = {SIGSEGV, SIGBUS, SIGFPE, SIGILL, SIGTRAP, SIGABRT, SIGSYS};
    sigset_t blocked, before;
    sigfillset(&blocked);
    for (size_t i = 0; i < sizeof faults / sizeof *faults; i++) {
        sigdelset(&blocked, faults[i]);
    }
    pthread_sigmask(SIG_BLOCK, &blocked, &before);
    errno = pthread_create(thread, NULL, run, argument);
    bool ok = errno == 0 || pw_fail_errno(error, "start", "a thread");
    pthread_sigmask(SIG_SETMASK, &before, NULL);
    return ok;
}

typedef struct crew {
    const pw_loop *loop;
    uint64_t batch;
    pw_error *error;
    atomic_bool failed;
    atomic_int last_number;
    /* On a cache line of its own, since every thread writes it. */
    _Alignas(64) _Atomic uint64_t next;
    /* The rest is the calling thread's. */
    _Alignas(64) int helpers, helpers_wanted;
    pthread_t threads[PW_THREADS_MAX - 1];
} crew;

static void fail(crew *self, const pw_error *cause) {
    if (!atomic_exchange(&self->failed, true) && self->error) {
        *self->error = *cause;
    }
}

/* Works through the batch that begins at `first`, and returns where the thread's next one does. */
static uint64_t do_batch(crew *self, int thread, uint64_t first) {
    const pw_loop *loop = self->loop;
    uint64_t end = loop->items - first > self->batch ? first + self->batch : loop->items;
    pw_error cause;
    for (uint64_t item = first; item < end; item++) {
        if (!loop->step(loop->context, thread, item, &cause)) {
            fail(self, &cause);
            break;
        }
    }
    return self->failed ? loop->items : atomic_fetch_add(&self->next, self->batch);
}

static void *help(void *context) {
    crew *self = context;
    int thread = ++self->last_number;
    for (uint64_t first = atomic_fetch_add(&self->next, self->batch); first < self->loop->items;) {
        first = do_batch(self, thread, first);
    }
    return NULL;
}

/* Takes on a helper for each `patience` that has passed since `start`, while there is work. */
static void hire(crew *self, double start, double patience) {
    while (self->helpers < self->helpers_wanted && self->next < self->loop->items &&
           pw_now() - start >= patience * (self->helpers + 1)) {
        if (pw_thread_start(&self->threads[self->helpers], help, self, NULL)) {
            self->helpers++;
        } else {
            self->helpers_wanted = self->helpers;
        }
    }
}

static bool report(const pw_loop *loop, uint64_t item, pw_error *error) {
    double share = (double)item / (double)loop->items;
    return pw_report(loop->progress, loop->stage, loop->from + (loop->to - loop->from) * share,
                     error);
}

static int useful_threads(const pw_loop *loop, uint64_t batch) {
    uint64_t batches = (loop->items - 1) / batch + 1;
    int most = batches < PW_THREADS_MAX ? (int)batches : PW_THREADS_MAX;
    return loop->threads < most ? loop->threads : most;
}

static bool run(const pw_loop *loop, uint64_t batch, double patience, pw_error *error) {
    crew self; /* not zeroed, for most of it is `threads` */
    self.loop = loop;
    self.batch = batch;
    self.error = error;
    atomic_init(&self.failed, false);
    atomic_init(&self.last_number, 0);
    atomic_init(&self.next, batch);
    self.helpers = 0;
    self.helpers_wanted = loop->items > batch ? useful_threads(loop, batch) - 1 : 0;
    double start = self.helpers_wanted > 0 ? pw_now() : 0;
    for (uint64_t first = 0; first < loop->items; first = do_batch(&self, 0, first)) {
        pw_error cause;
        if (!report(loop, first, &cause)) {
            fail(&self, &cause);
            break;
        }
        hire(&self, start, patience);
    }
    for (int i = 0; i < self.helpers; i++) {
        pthread_join(self.threads[i], NULL);
    }
    return !self.failed;
}

bool pw_loop_run(const pw_loop *loop, pw_error *error) {
    return run(loop, 1, 0, error);
}

bool pw_loop_run_light(const pw_loop *loop, uint64_t batch, pw_error *error) {
    return run(loop, batch, helper_seconds, error);
}
