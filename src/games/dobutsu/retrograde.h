/* The Dōbutsu kernel: retrograde analysis on bundles, ply by ply.
 *
 * Each ply takes back every move that leads to a position decided in the ply before. A move into a
 * loss wins. A move into a win counts down the moves that its position has left, and at zero that
 * position is lost. Wins take an odd number of plies and losses an even one, so a ply does only one
 * of the two. A thread works on one lion pair at a time, and writes only to that pair's sheet and
 * to the news that comes of it, so nothing is locked and the order of work changes nothing. */
#ifndef PW_GAMES_DOBUTSU_RETROGRADE_H
#define PW_GAMES_DOBUTSU_RETROGRADE_H

#include "game/kernel.h"
#include "games/dobutsu/geometry.h"

/* A code is a number of plies, or this. */
enum { CODE_DRAW = UINT8_MAX };

/* Words for this many placements fill a cache line. */
enum {
    LINE_PLACEMENTS = 8,
    PADDED_PLACEMENTS = (PLACEMENTS + 511) / 512 * 512,
    LINES = PADDED_PLACEMENTS / LINE_PLACEMENTS
};

typedef struct dobutsu_lanes {
    _Alignas(64) uint8_t bytes[CASES];
} dobutsu_lanes;

/* Positions that were decided in one ply, as the side that moved into them sees the board. */
typedef struct dobutsu_news {
    uint32_t count;
    dobutsu_bundle bundles[PLACEMENTS];
} dobutsu_news;

/* All that is known of one lion pair. */
typedef struct dobutsu_sheet {
    /* While a case is open, how many of its moves are not known to lose; then its code. */
    dobutsu_lanes lanes[PLACEMENTS];
    uint64_t open[PADDED_PLACEMENTS];
    dobutsu_news news[2]; /* of even and of odd plies */
    dobutsu_geometry geometry;
} dobutsu_sheet;

/* One thread's notes of where the moves that it took back came from. Zero between uses. */
typedef struct dobutsu_marks {
    _Alignas(64) uint64_t cases[PADDED_PLACEMENTS];
    bool line_is_marked[LINES];
    uint32_t firsts[LINES]; /* room to list the lines that are marked */
} dobutsu_marks;

typedef struct dobutsu_task {
    const dobutsu_index *index;
    dobutsu_sheet *sheets;
    dobutsu_marks *marks;
    int lion_pair, ply;
} dobutsu_task;

/* Marks the positions of the task's lion pair that have a move into the last ply's news. A mark
 * stands for one move; for each further one, `count_step` is added to the position's count. */
typedef void dobutsu_take_back_function(const dobutsu_task *task, int8_t count_step);
PW_SIMD_DECLARE(dobutsu_take_back_function, pw_dobutsu_take_back);

/* Works through one ply, from 1, and returns how many positions that decided. Ply 1 opens the cases
 * that are not won in one, and gives them all as its news, for ply 2 to count the moves. */
typedef uint64_t dobutsu_ply_function(const dobutsu_task *task);
PW_SIMD_DECLARE(dobutsu_ply_function, pw_dobutsu_ply);

/* Copies a finished sheet's stored cases to their slots. */
typedef void dobutsu_export_function(const dobutsu_task *task, uint8_t *codes);
PW_SIMD_DECLARE(dobutsu_export_function, pw_dobutsu_export);

extern const pw_kernel pw_dobutsu_kernel;

#endif
