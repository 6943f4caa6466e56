/* An index may leave out positions that cannot be reached, and yet have slots for others that lead
 * to them. The values of those are unknown, and are marked so. It is rare, so plain sweeps do. */
#include "solve/generic/work.h"

#include "base/parallel.h"

typedef struct marking {
    tier_work *work;
    atomic_bool changed;
} marking;

static bool mark_chunk(void *context, int thread, uint64_t chunk, pw_error *error) {
    marking *all = context;
    const tier_work *work = all->work;
    worker *self = &work->workers[thread];
    self->error = error;
    for (uint64_t slot = chunk * CHUNK, end = chunk_end(work, chunk); slot < end; slot++) {
        pw_state state;
        pw_value value;
        children found;
        if (load_code(work->tier, slot) == CODE_UNKNOWN || !position_in(work, slot, &state) ||
            pw_plain_value(work->game, &state, &value)) {
            continue;
        }
        if (!pw_expand(self, &state, true, &found)) {
            return false;
        }
        for (int i = 0; i < found.inside; i++) {
            found.any_unknown |= load_code(work->tier, found.slots[i]) == CODE_UNKNOWN;
        }
        if (found.any_unknown) {
            pw_assign(work, &state, slot, CODE_UNKNOWN);
            all->changed = true;
        }
    }
    return true;
}

static bool check_start_is_known(const tier_work *work, pw_error *error) {
    const pw_game *game = work->game;
    pw_state start;
    pw_value value;
    pw_start(game, &start);
    if (pw_plain_value(game, &start, &value) || game->tier(game, &start) != work->tier->number) {
        return true;
    }
    uint64_t slot = slot_in(game, work->job->cached, &start);
    return (slot < work->tier->count && load_code(work->tier, slot) != CODE_UNKNOWN) ||
           pw_generic_blame(game, &start, "play can lead to a position with no slot", error);
}

bool pw_mark_unknown(tier_work *work, pw_error *error) {
    const pw_generic_job *job = work->job;
    marking all = {work, true};
    pw_loop loop = {mark_chunk, &all, work->chunks, job->threads, &job->progress, "solving", 1, 1};
    while (atomic_exchange(&all.changed, false)) {
        if (!pw_loop_run(&loop, error)) {
            return false;
        }
    }
    return check_start_is_known(work, error);
}
