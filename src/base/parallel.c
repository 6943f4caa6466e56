#include "base/parallel.h"

#include "base/error.h"

#include <omp.h>
#include <stdatomic.h>

typedef struct loop_state {
    _Atomic uint64_t next;
    atomic_bool failed;
} loop_state;

static bool report(const pw_loop *loop, uint64_t item, pw_error *error) {
    double share = (double)item / (double)loop->items;
    return !loop->progress || pw_report(loop->progress, loop->stage,
                                        loop->from + (loop->to - loop->from) * share, error);
}

static void take_items(const pw_loop *loop, loop_state *state, int thread, pw_error *error) {
    pw_error mine;
    for (uint64_t item; !state->failed && (item = state->next++) < loop->items;) {
        bool ok = (thread != 0 || report(loop, item, &mine)) &&
                  loop->step(loop->context, thread, item, &mine);
        if (!ok && !atomic_exchange(&state->failed, true)) {
            *error = mine;
        }
    }
}

bool pw_loop_run(const pw_loop *loop, pw_error *error) {
    loop_state state = {0};
    int threads = loop->items < (uint64_t)loop->threads ? (int)loop->items : loop->threads;
    if (threads <= 1) {
        take_items(loop, &state, 0, error);
    } else {
#pragma omp parallel num_threads(threads)
        take_items(loop, &state, omp_get_thread_num(), error);
    }
    return !state.failed;
}
