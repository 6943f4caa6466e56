/* For a game with no unmoves: lists of each slot's parents, made by going over the moves again. */
#include "solve/generic/work.h"

#include "base/host.h"
#include "base/parallel.h"

/* The lists' entries have 31 bits for a slot. */
static const uint64_t SLOTS_MAX = INT32_MAX;

static void prefetch_starts(const parent_lists *parents, const children *found) {
    for (int i = 0; i < found->inside; i++) {
        __builtin_prefetch((const void *)&parents->start[found->slots[i]], 1);
    }
}

void pw_count_parents(const tier_work *work, const children *found) {
    if (work->parents.start) {
        prefetch_starts(&work->parents, found);
        for (int i = 0; i < found->inside; i++) {
            work->parents.start[found->slots[i]]++;
        }
    }
}

/* Fills each list from its end, which leaves `start` at its beginning. */
static bool list_moves(void *context, int thread, uint64_t chunk, pw_error *error) {
    const tier_work *work = context;
    const parent_lists *parents = &work->parents;
    worker *self = &work->workers[thread];
    self->error = error;
    for (uint64_t slot = chunk * CHUNK, end = chunk_end(work, chunk); slot < end; slot++) {
        pw_state state;
        children found;
        if (!(work->unsettled[slot / 64] >> slot % 64 & 1) || !position_in(work, slot, &state)) {
            continue;
        }
        if (!pw_expand(self, &state, true, &found)) {
            return false;
        }
        prefetch_starts(parents, &found);
        for (int i = 0; i < found.inside; i++) {
            parents->moves[--parents->start[found.slots[i]]] =
                (uint32_t)(2 * slot + found.extra_turns[i]);
        }
    }
    return true;
}

static uint64_t start_bytes(const tier_work *work) {
    return (work->tier->count + 1) * sizeof(uint64_t);
}

/* Lists are a convenience, so a shortage is no error. */
static void *take(tier_work *work, uint64_t bytes) {
    if (!pw_tier_cache_reserve(work->job->cache, bytes)) {
        return NULL;
    }
    work->parents.bytes += bytes;
    return pw_pages_allocate(bytes, NULL);
}

void pw_free_parents(tier_work *work) {
    parent_lists *parents = &work->parents;
    pw_pages_free((void *)parents->start, start_bytes(work));
    pw_pages_free(parents->moves, parents->edges * sizeof *parents->moves);
    pw_tier_cache_release(work->job->cache, parents->bytes);
    *parents = (parent_lists){0};
}

void pw_open_parents(tier_work *work) {
    if (!work->game->unmoves && work->tier->count <= SLOTS_MAX) {
        work->parents.start = take(work, start_bytes(work));
    }
}

bool pw_list_parents(tier_work *work, pw_error *error) {
    const pw_generic_job *job = work->job;
    parent_lists *parents = &work->parents;
    if (parents->start) {
        for (uint64_t slot = 0; slot <= work->tier->count; slot++) {
            parents->edges += parents->start[slot];
            atomic_store_explicit(&parents->start[slot], parents->edges, memory_order_relaxed);
        }
        parents->moves = take(work, parents->edges * sizeof *parents->moves);
    }
    if (!parents->moves) {
        pw_free_parents(work);
        return true;
    }
    pw_loop loop = {list_moves,     work,      work->chunks, job->threads,
                    &job->progress, "solving", 0.4,          0.6};
    return pw_loop_run(&loop, error);
}
