/* One ply of the retrograde analysis, for one lion pair. */
#include "games/dobutsu/lanes.h"

#include <string.h>

/* Kinds and twins must be constants in the inner loops, where they choose masks and shifts. */
#define SPECIALISED static inline __attribute__((always_inline))
#define UNROLLED _Pragma("GCC unroll 3")

enum { PREFETCH_DISTANCE = 16 };

typedef struct sweep {
    const dobutsu_index *index;
    const dobutsu_geometry *geometry;
    dobutsu_sheet *sheet;
    dobutsu_marks *marks;
    int8_t count_step; /* what each move that is taken back adds to its position's count */
} sweep;

/* A mark stands for one move. Further moves from the same position are rare but in the first plies,
 * and are counted on the spot. */
SPECIALISED void mark(sweep at, dobutsu_bundle before) {
    const uint8_t *pairs = before.placement.pairs;
    uint32_t number = dobutsu_placement_number(at.index, pairs[0], pairs[1], pairs[2]);
    uint64_t again = at.marks->cases[number] & before.cases;
    at.marks->cases[number] |= before.cases;
    at.marks->marked[number / 64] |= (uint64_t)1 << number % 64;
    if (at.count_step && again) {
        lanes_add(&at.sheet->lanes[number], again & at.sheet->open[number], at.count_step);
    }
}

SPECIALISED const uint8_t *spots_of(sweep at, dobutsu_bundle bundle, int kind) {
    return at.index->pairs[bundle.placement.pairs[kind]].spots;
}

SPECIALISED dobutsu_bundle put(sweep at, dobutsu_bundle bundle, int kind, int twin, int spot) {
    int other = spots_of(at, bundle, kind)[!twin];
    bundle.placement.pairs[kind] = at.index->pair_at[other][spot];
    bundle.cases = cases_swapped(bundle.cases, kind, twin ? spot < other : spot > other);
    return bundle;
}

/* The cases in which the mover holds a piece of this kind, with that piece given back. */
SPECIALISED uint64_t cases_before_capture(sweep at, dobutsu_bundle bundle, int kind) {
    const uint8_t *spots = spots_of(at, bundle, kind);
    return (cases_giving_up(bundle.cases, kind, 0) & -(uint64_t)(spots[0] == IN_HAND)) |
           (cases_giving_up(bundle.cases, kind, 1) &
            -(uint64_t)((spots[0] != IN_HAND) & (spots[1] == IN_HAND)));
}

/* Marks a step that has been taken back from `spot`, and each capture that it may have made. */
SPECIALISED void mark_step(sweep at, dobutsu_bundle before, int spot) {
    mark(at, before);
    UNROLLED for (int kind = 0; kind < HAND_KINDS; kind++) {
        dobutsu_bundle uncaptured = {cases_before_capture(at, before, kind), before.placement};
        if (uncaptured.cases) {
            int other = spots_of(at, before, kind)[0];
            uncaptured.cases =
                cases_swapped(uncaptured.cases, kind, other != IN_HAND && spot < other);
            for (int rooster = 0; rooster <= (kind == CHICK); rooster++) {
                uncaptured.placement.pairs[kind] = at.index->pair_at[other][spot + rooster];
                mark(at, uncaptured);
            }
        }
    }
}

SPECIALISED void take_back_piece(sweep at, dobutsu_bundle after, int kind, int twin,
                                 uint32_t spots_taken) {
    int spot = spots_of(at, after, kind)[twin];
    if (kind != CHICK || spot % 2 == 0) {
        mark(at, put(at, after, kind, twin, IN_HAND));
    }
    uint32_t origins = at.geometry->origins[kind][spot] & ~spots_taken;
    for (; origins; origins &= origins - 1) {
        mark_step(at, put(at, after, kind, twin, __builtin_ctz(origins)), spot & ~1);
    }
}

static void take_back_pieces(sweep at, const dobutsu_news *news) {
    const dobutsu_geometry *geometry = at.geometry;
    for (const dobutsu_bundle *after = news->bundles; after < news->bundles + news->count;
         after++) {
        const uint8_t *pairs = after->placement.pairs;
        uint32_t spots_taken = geometry->spots_taken[pairs[0]] | geometry->spots_taken[pairs[1]] |
                               geometry->spots_taken[pairs[2]];
        UNROLLED for (int kind = 0; kind < HAND_KINDS; kind++) {
            /* Had another piece been giving check already, the position was won in one. */
            uint64_t cases = after->cases &
                             ~geometry->checking[(kind + 1) % 3][pairs[(kind + 1) % 3]] &
                             ~geometry->checking[(kind + 2) % 3][pairs[(kind + 2) % 3]];
            UNROLLED for (int twin = 0; twin < 2; twin++) {
                uint64_t on_board = -(uint64_t)(spots_of(at, *after, kind)[twin] != IN_HAND);
                dobutsu_bundle moved = {cases & cases_owning(kind, twin) & on_board,
                                        after->placement};
                if (moved.cases) {
                    take_back_piece(at, moved, kind, twin, spots_taken);
                }
            }
        }
    }
}

static void take_back_lion(sweep at, const dobutsu_lion_step *step, const dobutsu_sheet *source,
                           const dobutsu_news *news) {
    const bool *under_lion = step->back.under_lion;
    for (const dobutsu_bundle *after = news->bundles; after < news->bundles + news->count;
         after++) {
        const uint8_t *pairs = after->placement.pairs;
        bool blocked = under_lion[pairs[0]] | under_lion[pairs[1]] | under_lion[pairs[2]];
        uint64_t cases = after->cases & ((uint64_t)blocked - 1) &
                         ~dobutsu_any_pair(source->geometry.checking, after->placement);
        if (cases) {
            mark_step(at, dobutsu_renumber(&step->back, (dobutsu_bundle){cases, after->placement}),
                      step->spot);
        }
    }
}

/* Lists the placements that have marks, and returns how many. */
static uint32_t collect_marked(dobutsu_marks *marks) {
    uint32_t count = 0;
    for (uint32_t word = 0; word < sizeof marks->marked / sizeof *marks->marked; word++) {
        for (uint64_t bits = marks->marked[word]; bits; bits &= bits - 1) {
            marks->numbers[count++] = 64 * word + (uint32_t)__builtin_ctzll(bits);
        }
        marks->marked[word] = 0;
    }
    return count;
}

/* Keeps those that are marked in a case that is still open. Leaves only such marks. */
static uint32_t keep_open(sweep at, uint32_t count) {
    uint32_t kept = 0;
    for (uint32_t i = 0; i < count; i++) {
        uint32_t number = at.marks->numbers[i];
        at.marks->numbers[kept] = number;
        kept += (at.marks->cases[number] &= at.sheet->open[number]) != 0;
    }
    return kept;
}

static inline void report(sweep at, dobutsu_news *news, uint32_t number, uint64_t cases) {
    dobutsu_bundle turned = {cases_reversed(cases), at.index->placements[number]};
    news->bundles[news->count++] = dobutsu_renumber(&at.geometry->to_other_seat, turned);
}

static uint64_t settle(sweep at, uint32_t count, int ply, dobutsu_news *news) {
    uint64_t decided = 0;
    for (uint32_t i = 0; i < count; i++) {
        __builtin_prefetch(&at.sheet->lanes[at.marks->numbers[i + PREFETCH_DISTANCE]], 1);
        uint32_t number = at.marks->numbers[i];
        dobutsu_lanes *lanes = &at.sheet->lanes[number];
        uint64_t cases = at.marks->cases[number];
        at.marks->cases[number] = 0;
        if (at.count_step) {
            lanes_add(lanes, cases, (int8_t)(at.count_step < 0 ? -1 : 0));
            cases &= lanes_at_zero(lanes);
        }
        if (cases) {
            lanes_set(lanes, cases, (uint8_t)ply);
            at.sheet->open[number] &= ~cases;
            decided += (uint64_t)__builtin_popcountll(cases);
            report(at, news, number, cases);
        }
    }
    return decided;
}

static uint64_t open_cases(sweep at, dobutsu_placement placement) {
    uint64_t open = ~dobutsu_any_pair(at.geometry->checking, placement);
    for (int far = 0; far < DOBUTSU_FILES; far++) {
        if (at.geometry->far_square_in_reach[far]) {
            open &= dobutsu_any_pair(at.geometry->guarding[far], placement);
        }
    }
    for (int kind = 0; kind < HAND_KINDS; kind++) {
        if (at.index->pairs[placement.pairs[kind]].spots[0] == IN_HAND) {
            open &= cases_owning(kind, 0) | ~cases_owning(kind, 1);
        }
    }
    return open;
}

static void open_sheet(sweep at, dobutsu_news *news) {
    for (uint32_t number = 0; number < PLACEMENTS; number++) {
        if ((at.sheet->open[number] = open_cases(at, at.index->placements[number]))) {
            report(at, news, number, at.sheet->open[number]);
        }
    }
}

/* Every move is then counted on the spot, and positions with none are looked at as well. */
static void mark_everything(dobutsu_marks *marks) {
    memset(marks->cases, 0xff, sizeof marks->cases);
    memset(marks->marked, 0xff, sizeof marks->marked);
    marks->marked[PLACEMENTS / 64] = ((uint64_t)1 << PLACEMENTS % 64) - 1;
}

uint64_t PW_ON_THIS_PATH(pw_dobutsu_ply)(const dobutsu_task *task) {
    int ply = task->ply;
    dobutsu_sheet *sheet = &task->sheets[task->lion_pair];
    const dobutsu_geometry *geometry = &sheet->geometry;
    sweep at = {task->index, geometry, sheet, task->marks, (int8_t)(ply == 2 ? 1 : ply % 2 - 1)};
    dobutsu_news *news = &task->sheets[geometry->to_other_seat.lion_pair].news[ply % 2];
    news->count = 0;
    if (ply == 1) {
        open_sheet(at, news);
        return 0;
    }
    if (ply == 2) {
        mark_everything(at.marks);
    }
    take_back_pieces(at, &sheet->news[(ply - 1) % 2]);
    for (int i = 0; i < geometry->lion_step_count; i++) {
        const dobutsu_sheet *source = &task->sheets[geometry->lion_steps[i].back.lion_pair];
        take_back_lion(at, &geometry->lion_steps[i], source, &source->news[(ply - 1) % 2]);
    }
    return settle(at, keep_open(at, collect_marked(at.marks)), ply, news);
}
