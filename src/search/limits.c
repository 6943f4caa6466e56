#include "search/limits.h"

#include "base/host.h"

enum { MOVES_TO_GO = 16, OVERHEAD_MS = 20 };

bool pw_limits_bound(const pw_limits *limits) {
    return limits->depth > 0 || limits->nodes > 0 || limits->move_ms > 0 || limits->clock_ms > 0;
}

/* Zero, like anything less, means no bound. */
static int64_t tighter(int64_t a, int64_t b) {
    if (a <= 0 || b <= 0) {
        return a > 0 ? a : b > 0 ? b : 0;
    }
    return a < b ? a : b;
}

/* A share of what is left and most of the increment, but never so much that the flag may fall. */
static int time_from_clock(const pw_limits *limits) {
    if (limits->clock_ms <= 0) {
        return 0;
    }
    int64_t usable = (int64_t)limits->clock_ms - OVERHEAD_MS;
    int64_t share = usable / MOVES_TO_GO + (int64_t)limits->increment_ms * 3 / 4;
    share = share < usable / 2 ? share : usable / 2;
    return share > 1 ? (int)share : 1;
}

pw_limits pw_limits_combine(const pw_limits *own, const pw_limits *given) {
    pw_limits limits = *given;
    limits.move_ms = (int)tighter(given->move_ms, time_from_clock(given));
    limits.clock_ms = limits.increment_ms = 0;
    if (!given->infinite) {
        limits.depth = (int)tighter(limits.depth, own->depth);
        limits.move_ms = (int)tighter(limits.move_ms, own->move_ms);
        limits.nodes =
            own->nodes && (!given->nodes || own->nodes < given->nodes) ? own->nodes : given->nodes;
    }
    return limits;
}

pw_timer pw_timer_start(const pw_limits *given) {
    pw_limits limits = pw_limits_combine(&(pw_limits){0}, given);
    return (pw_timer){limits, limits.move_ms ? pw_now() + limits.move_ms / 1e3 : 0};
}

bool pw_timer_is_up(void *timer) {
    const pw_timer *self = timer;
    return (self->deadline > 0 && pw_now() > self->deadline) ||
           (self->limits.stop && self->limits.stop(self->limits.context));
}
