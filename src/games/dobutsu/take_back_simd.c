/* Taking moves back, in bundles.
 *
 * Whether a piece can have moved, or captured, is a toss-up for the branch predictor. So bundles go
 * through in batches, in stages that have no such branch: a stage always writes its result to the
 * next stage's queue, and lengthens the queue only if the result is wanted. */
#include "games/dobutsu/lanes.h"

/* Kinds and twins must be constants in the inner loops, where they choose masks and shifts. */
#define SPECIALISED static inline __attribute__((always_inline))
#define UNROLLED _Pragma("GCC unroll 3")

/* A step is marked once as it is, and once for each kind, the rooster too, that it may have taken.
 */
enum { BATCH = 256, MARKS_FOR_A_STEP = 2 + HAND_KINDS };

typedef struct sweep {
    const dobutsu_index *index;
    const dobutsu_geometry *geometry;
    dobutsu_sheet *sheet;
    dobutsu_marks *marks;
    int8_t count_step;
} sweep;

typedef struct queued {
    uint64_t cases;
    dobutsu_placement placement;
    uint32_t detail;
} queued;

SPECIALISED int enqueue(queued *queue, int count, dobutsu_bundle bundle, uint32_t detail,
                        bool wanted) {
    queue[count] = (queued){bundle.cases, bundle.placement, detail};
    return count + wanted;
}

SPECIALISED dobutsu_bundle bundle_of(const queued *item) {
    return (dobutsu_bundle){item->cases, item->placement};
}

/* Also sends for the marks, which are seldom in the nearest caches. */
SPECIALISED dobutsu_numbered numbered(const sweep *at, dobutsu_bundle bundle) {
    uint32_t number = dobutsu_placement_number(at->index, bundle.placement);
    __builtin_prefetch(&at->marks->cases[number], 1);
    return (dobutsu_numbered){bundle.cases, number};
}

/* Returns the cases that were marked already. */
SPECIALISED uint64_t set_mark(dobutsu_marks *marks, dobutsu_numbered before) {
    uint64_t again = marks->cases[before.number] & before.cases;
    marks->cases[before.number] |= before.cases;
    marks->line_is_marked[before.number / LINE_PLACEMENTS] = true;
    return again;
}

static void count_repeats(dobutsu_sheet *sheet, dobutsu_numbered *repeats, int count, int8_t step) {
    int kept = 0;
    for (int i = 0; i < count; i++) {
        dobutsu_numbered next = {repeats[i].cases & sheet->open[repeats[i].number],
                                 repeats[i].number};
        __builtin_prefetch(&sheet->lanes[next.number & -(uint32_t)(next.cases != 0)], 1);
        repeats[kept] = next;
        kept += next.cases != 0;
    }
    for (int i = 0; i < kept; i++) {
        // NOLINTNEXTLINE(clang-analyzer-core.uninitialized.ArraySubscript): all that is kept is set
        lanes_add(&sheet->lanes[repeats[i].number], repeats[i].cases, step);
    }
}

static void mark(const sweep *at, dobutsu_numbered *restrict before, int count) {
    dobutsu_marks *marks = at->marks;
    if (!at->count_step) {
        for (int i = 0; i < count; i++) {
            set_mark(marks, before[i]);
        }
        return;
    }
    int repeats = 0;
    for (int i = 0; i < count; i++) {
        dobutsu_numbered again = {set_mark(marks, before[i]), before[i].number};
        before[repeats] = again;
        repeats += again.cases != 0;
    }
    count_repeats(at->sheet, before, repeats, at->count_step);
}

SPECIALISED const uint8_t *spots_of(const sweep *at, dobutsu_bundle bundle, int kind) {
    return at->index->pairs[pair_of(bundle.placement, kind)].spots;
}

SPECIALISED dobutsu_bundle put(const sweep *at, dobutsu_bundle bundle, int kind, int twin,
                               int spot) {
    int other = spots_of(at, bundle, kind)[!twin];
    bundle.placement = with_pair(bundle.placement, kind, at->index->pair_at[other][spot]);
    bundle.cases = cases_swapped(bundle.cases, kind, twin ? spot < other : spot > other);
    return bundle;
}

/* Puts a piece that the mover holds back on `spot`, as the other side's. */
SPECIALISED int uncapture(const sweep *at, dobutsu_bundle bundle, int kind, int spot,
                          dobutsu_numbered *restrict before, int count) {
    int other = spots_of(at, bundle, kind)[0];
    int twin = other != IN_HAND;
    bundle.cases =
        cases_swapped(cases_giving_up(bundle.cases, kind, twin), kind, twin & (spot < other));
    for (int rooster = 0; rooster <= (kind == CHICK); rooster++) {
        bundle.placement =
            with_pair(bundle.placement, kind, at->index->pair_at[other][spot + rooster]);
        before[count++] = numbered(at, bundle);
    }
    return count;
}

/* Marks steps that have been taken back, each from the spot in its detail, and their captures. */
static void mark_steps(const sweep *shared, const queued *restrict steps, int step_count) {
    const sweep own = *shared, *at = &own;
    dobutsu_numbered before[BATCH * MARKS_FOR_A_STEP];
    queued captures[HAND_KINDS][BATCH];
    int capture_counts[HAND_KINDS] = {0};
    for (int i = 0; i < step_count; i++) {
        before[i] = numbered(at, bundle_of(&steps[i]));
        UNROLLED for (int kind = 0; kind < HAND_KINDS; kind++) {
            dobutsu_bundle holding = bundle_of(&steps[i]);
            holding.cases &= at->geometry->holding[kind][pair_of(holding.placement, kind)];
            capture_counts[kind] = enqueue(captures[kind], capture_counts[kind], holding,
                                           steps[i].detail, holding.cases);
        }
    }
    int count = step_count;
    UNROLLED for (int kind = 0; kind < HAND_KINDS; kind++) {
        for (int i = 0; i < capture_counts[kind]; i++) {
            count = uncapture(at, bundle_of(&captures[kind][i]), kind,
                              (int)captures[kind][i].detail, before, count);
        }
    }
    mark(at, before, count);
}

/* Marks the drop of one piece in each bundle, and keeps those in which it can have stepped, with
 * its origins as their detail. */
SPECIALISED int take_back_drops(const sweep *at, queued *restrict moved, int count, int kind,
                                int twin) {
    const uint32_t *taken = at->geometry->spots_taken;
    dobutsu_numbered before[BATCH];
    int drops = 0;
    int kept = 0;
    for (int i = 0; i < count; i++) {
        dobutsu_bundle after = bundle_of(&moved[i]);
        dobutsu_placement placement = after.placement;
        int spot = spots_of(at, after, kind)[twin];
        before[drops] = numbered(at, put(at, after, kind, twin, IN_HAND));
        drops += kind != CHICK || spot % 2 == 0;
        uint32_t origins = at->geometry->origins[kind][spot] &
                           ~(taken[pair_of(placement, CHICK)] | taken[pair_of(placement, GIRAFFE)] |
                             taken[pair_of(placement, ELEPHANT)]);
        kept = enqueue(moved, kept, after, origins, origins);
    }
    mark(at, before, drops);
    return kept;
}

/* Marks the step from the first origin of each bundle, and keeps those that have more. */
SPECIALISED int take_back_first_steps(const sweep *at, queued *restrict moved, int count, int kind,
                                      int twin) {
    queued steps[BATCH];
    int kept = 0;
    for (int i = 0; i < count; i++) {
        dobutsu_bundle after = bundle_of(&moved[i]);
        uint32_t origins = moved[i].detail;
        enqueue(steps, i, put(at, after, kind, twin, __builtin_ctz(origins)),
                spots_of(at, after, kind)[twin] & ~1U, true);
        origins &= origins - 1;
        kept = enqueue(moved, kept, after, origins, origins);
    }
    mark_steps(at, steps, count);
    return kept;
}

SPECIALISED void take_back_kind(const sweep *at, const dobutsu_bundle *restrict news, int count,
                                int kind) {
    const dobutsu_geometry *geometry = at->geometry;
    int second = (kind + 1) % HAND_KINDS;
    int third = (kind + 2) % HAND_KINDS;
    queued moved[2][BATCH];
    int counts[2] = {0};
    for (int i = 0; i < count; i++) {
        dobutsu_placement placement = news[i].placement;
        /* Had another piece been giving check already, the position was won in one. */
        uint64_t cases = news[i].cases & ~(geometry->checking[second][pair_of(placement, second)] |
                                           geometry->checking[third][pair_of(placement, third)]);
        UNROLLED for (int twin = 0; twin < 2; twin++) {
            dobutsu_bundle own = {cases & geometry->standing[kind][pair_of(placement, kind)][twin],
                                  news[i].placement};
            counts[twin] = enqueue(moved[twin], counts[twin], own, 0, own.cases);
        }
    }
    UNROLLED for (int twin = 0; twin < 2; twin++) {
        int left = take_back_drops(at, moved[twin], counts[twin], kind, twin);
        while (left > 0) {
            left = take_back_first_steps(at, moved[twin], left, kind, twin);
        }
    }
}

static void take_back_lion(const sweep *at, const dobutsu_lion_step *step,
                           const dobutsu_bundle *restrict news, int count) {
    queued steps[BATCH];
    int kept = 0;
    for (int i = 0; i < count; i++) {
        dobutsu_bundle quiet = {news[i].cases & ~dobutsu_any_pair(step->barring, news[i].placement),
                                news[i].placement};
        kept = enqueue(steps, kept, quiet, 0, quiet.cases);
    }
    for (int i = 0; i < kept; i++) {
        enqueue(steps, i, dobutsu_renumber(&step->back, bundle_of(&steps[i])), (uint32_t)step->spot,
                true);
    }
    mark_steps(at, steps, kept);
}

static int batch_size(const dobutsu_news *news, uint32_t first) {
    return news->count - first < BATCH ? (int)(news->count - first) : BATCH;
}

void PW_SIMD_NAME(pw_dobutsu_take_back)(const dobutsu_task *task, int8_t count_step) {
    dobutsu_sheet *sheet = &task->sheets[task->lion_pair];
    const sweep at = {task->index, &sheet->geometry, sheet, task->marks, count_step};
    int last_ply = (task->ply - 1) % 2;
    const dobutsu_news *news = &sheet->news[last_ply];
    for (uint32_t first = 0; first < news->count; first += BATCH) {
        UNROLLED for (int kind = 0; kind < HAND_KINDS; kind++) {
            take_back_kind(&at, news->bundles + first, batch_size(news, first), kind);
        }
    }
    for (int i = 0; i < at.geometry->lion_step_count; i++) {
        const dobutsu_lion_step *step = &at.geometry->lion_steps[i];
        news = &task->sheets[step->back.lion_pair].news[last_ply];
        for (uint32_t first = 0; first < news->count; first += BATCH) {
            take_back_lion(&at, step, news->bundles + first, batch_size(news, first));
        }
    }
}
