/* One ply of the retrograde analysis for one lion pair: from marks to values and news. */
#include "games/dobutsu/lanes.h"

#include <string.h>

enum { BATCH = 1024, PREFETCH_DISTANCE = 12 };

typedef struct sweep {
    const dobutsu_index *index;
    const dobutsu_geometry *geometry;
    dobutsu_sheet *sheet;
    dobutsu_news *news;
    int ply;
} sweep;

static inline void report(sweep at, uint32_t number, uint64_t cases) {
    dobutsu_bundle turned = {cases_reversed(cases), at.index->placements[number]};
    at.news->bundles[at.news->count++] = dobutsu_renumber(&at.geometry->to_other_seat, turned);
}

/* Counts the move that each mark stands for, and keeps the cases that have none left. */
static int keep_lost(sweep at, dobutsu_numbered *marked, int count) {
    int8_t step = at.ply == 2 ? 0 : -1;
    int kept = 0;
    for (int i = 0; i < count; i++) {
        int ahead = i + PREFETCH_DISTANCE < count ? i + PREFETCH_DISTANCE : i;
        __builtin_prefetch(&at.sheet->lanes[marked[ahead].number], 1);
        dobutsu_numbered next = marked[i];
        lanes_add(&at.sheet->lanes[next.number], next.cases, step);
        next.cases &= lanes_at_zero(&at.sheet->lanes[next.number]);
        marked[kept] = next;
        kept += next.cases != 0;
    }
    return kept;
}

static uint64_t decide(sweep at, dobutsu_numbered *marked, int count) {
    count = at.ply % 2 ? count : keep_lost(at, marked, count);
    uint64_t decided = 0;
    for (int i = 0; i < count; i++) {
        int ahead = i + PREFETCH_DISTANCE < count ? i + PREFETCH_DISTANCE : i;
        __builtin_prefetch(&at.sheet->lanes[marked[ahead].number], 1);
        dobutsu_numbered next = marked[i];
        lanes_set(&at.sheet->lanes[next.number], next.cases, (uint8_t)at.ply);
        at.sheet->open[next.number] &= ~next.cases;
        decided += (uint64_t)__builtin_popcountll(next.cases);
        report(at, next.number, next.cases);
    }
    return decided;
}

/* Lists the first placement of each line that is marked, and returns how many there are. */
static int collect_lines(dobutsu_marks *marks, uint32_t *firsts) {
    int count = 0;
    for (uint32_t line = 0; line < LINES; line += CASES) {
        const dobutsu_lanes *flags = (const dobutsu_lanes *)&marks->line_is_marked[line];
        for (uint64_t set = ~lanes_at_zero(flags); set; set &= set - 1) {
            firsts[count++] = (line + (uint32_t)__builtin_ctzll(set)) * LINE_PLACEMENTS;
        }
    }
    memset(marks->line_is_marked, false, sizeof marks->line_is_marked);
    return count;
}

static uint64_t settle(sweep at, dobutsu_marks *marks) {
    int line_count = collect_lines(marks, marks->firsts);
    dobutsu_numbered marked[BATCH + LINE_PLACEMENTS];
    int count = 0;
    uint64_t decided = 0;
    for (int i = 0; i < line_count; i++) {
        uint32_t first = marks->firsts[i];
        uint32_t ahead =
            marks->firsts[i + PREFETCH_DISTANCE < line_count ? i + PREFETCH_DISTANCE : i];
        __builtin_prefetch(&at.sheet->open[ahead]);
        __builtin_prefetch(&marks->cases[ahead], 1);
        for (uint32_t offset = 0; offset < LINE_PLACEMENTS; offset++) {
            uint32_t number = first + offset;
            uint64_t cases = marks->cases[number] & at.sheet->open[number];
            marked[count] = (dobutsu_numbered){cases, number};
            count += cases != 0;
        }
        memset(&marks->cases[first], 0, LINE_PLACEMENTS * sizeof *marks->cases);
        if (count >= BATCH || i + 1 == line_count) {
            decided += decide(at, marked, count);
            count = 0;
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
        if (at.index->pairs[pair_of(placement, kind)].spots[0] == IN_HAND) {
            open &= cases_owning(kind, 0) | ~cases_owning(kind, 1);
        }
    }
    return open;
}

static void open_sheet(sweep at) {
    for (uint32_t number = 0; number < PLACEMENTS; number++) {
        if ((at.sheet->open[number] = open_cases(at, at.index->placements[number]))) {
            report(at, number, at.sheet->open[number]);
        }
    }
}

uint64_t PW_SIMD_NAME(pw_dobutsu_ply)(const dobutsu_task *task) {
    dobutsu_sheet *sheet = &task->sheets[task->lion_pair];
    dobutsu_sheet *opposite = &task->sheets[sheet->geometry.to_other_seat.lion_pair];
    sweep at = {task->index, &sheet->geometry, sheet, &opposite->news[task->ply % 2], task->ply};
    at.news->count = 0;
    if (at.ply == 1) {
        open_sheet(at);
        return 0;
    }
    int8_t count_step = at.ply % 2 ? 0 : -1;
    if (at.ply == 2) {
        /* With every position marked, each move is counted, and those with none are found. */
        memcpy(task->marks->cases, sheet->open, sizeof sheet->open);
        memset(task->marks->line_is_marked, true, sizeof task->marks->line_is_marked);
        count_step = 1;
    }
    PW_SIMD_NAME(pw_dobutsu_take_back)(task, count_step);
    return settle(at, task->marks);
}
