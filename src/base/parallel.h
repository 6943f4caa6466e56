/* A loop over threads that can fail, report progress and be cancelled. Its threads end with it, so
 * a process may fork between loops. If it cannot have as many as it asks for, it does with fewer.
 */
#ifndef PW_BASE_PARALLEL_H
#define PW_BASE_PARALLEL_H

#include <plywise/base.h>
#include <pthread.h>

typedef struct pw_loop {
    /* `thread` is below `threads`. The caller's thread is number 0, and takes item 0. */
    bool (*step)(void *context, int thread, uint64_t item, pw_error *error);
    void *context;
    uint64_t items;
    int threads;
    /* If not NULL, hears on the caller's thread of a fraction that runs from `from` to `to`. */
    const pw_progress *progress;
    const char *stage;
    double from, to;
} pw_loop;

/* Hands out the items in rising order, and stops at the first failure. */
bool pw_loop_run(const pw_loop *loop, pw_error *error);

/* Likewise for items that take microseconds or less. Hands out `batch` of them at a time, and adds
 * threads only as the work goes on, so that a short loop pays for none. */
bool pw_loop_run_light(const pw_loop *loop, uint64_t batch, pw_error *error);

/* Starts a thread that leaves the process's signals to the others, for the caller to join. */
bool pw_thread_start(pthread_t *thread, void *run(void *), void *argument, pw_error *error);

#endif
