/* For a game with no unmoves: lists of each slot's parents, made by going over the moves twice. */
#include "solve/generic/work.h"

#include "base/machine.h"
#include "base/parallel.h"

/* Counts each slot's parents in `start`; or, once there is room for them, fills each list from its
 * end, which leaves `start` at its beginning. */
static bool visit_edges(void *context, int thread, uint64_t chunk, pw_error *error) {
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
        if (!pw_sort_children(self, &state, true, &found)) {
            return false;
        }
        for (int i = 0; i < found.inside; i++) {
            __builtin_prefetch((const void *)&parents->start[found.slots[i]], 1);
        }
        for (int i = 0; i < found.inside; i++) {
            if (parents->slots) {
                parents->slots[--parents->start[found.slots[i]]] = (uint32_t)slot;
            } else {
                parents->start[found.slots[i]]++;
            }
        }
    }
    return true;
}

static uint64_t start_bytes(const tier_work *work) {
    return (work->tier->count + 1) * sizeof(uint64_t);
}

/* Lists are a convenience, so a shortage is no error. */
static void *take(tier_work *work, uint64_t bytes) {
    if (!pw_shelf_reserve(work->job->shelf, bytes)) {
        return NULL;
    }
    work->parents.bytes += bytes;
    return pw_pages_allocate(bytes, NULL);
}

void pw_free_parents(tier_work *work) {
    parent_lists *parents = &work->parents;
    pw_pages_free((void *)parents->start, start_bytes(work));
    pw_pages_free(parents->slots, parents->edges * sizeof *parents->slots);
    pw_shelf_release(work->job->shelf, parents->bytes);
    *parents = (parent_lists){0};
}

bool pw_list_parents(tier_work *work, pw_error *error) {
    const pw_generic_job *job = work->job;
    parent_lists *parents = &work->parents;
    uint64_t count = work->tier->count;
    pw_loop loop = {visit_edges,    work,      work->chunks, job->threads,
                    &job->progress, "solving", 0.4,          0.45};
    if (count <= UINT32_MAX && (parents->start = take(work, start_bytes(work)))) {
        if (!pw_loop_run(&loop, error)) {
            return false;
        }
        for (uint64_t slot = 0; slot <= count; slot++) {
            parents->edges += parents->start[slot];
            atomic_store_explicit(&parents->start[slot], parents->edges, memory_order_relaxed);
        }
        parents->slots = take(work, parents->edges * sizeof *parents->slots);
    }
    if (!parents->slots) {
        pw_free_parents(work);
        return true;
    }
    loop.from = 0.45;
    loop.to = 0.5;
    return pw_loop_run(&loop, error);
}
