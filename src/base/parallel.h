/* A loop over threads that can fail, report progress and be cancelled. */
#ifndef PW_BASE_PARALLEL_H
#define PW_BASE_PARALLEL_H

#include <plywise/base.h>

typedef struct pw_loop {
    /* `thread` is below `threads`. */
    bool (*step)(void *context, int thread, uint64_t item, pw_error *error);
    void *context;
    uint64_t items;
    int threads;
    /* If not NULL, hears of a fraction that runs from `from` to `to`. */
    const pw_progress *progress;
    const char *stage;
    double from, to;
} pw_loop;

/* Hands out the items in rising order, and stops at the first failure. */
bool pw_loop_run(const pw_loop *loop, pw_error *error);

#endif
