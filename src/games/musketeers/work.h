/* The solving of one placement with one number of enemies, on the vector width that is being
 * compiled. It goes a matrix at a time: captures_simd.c values the positions with the musketeers to
 * move from the tier below, and slides_simd.c values those with the enemies to move from them. */
#ifndef PW_MUSKETEERS_WORK_H
#define PW_MUSKETEERS_WORK_H

#include "games/musketeers/kernel.h"

#include <string.h>

/* A vector is a few lanes of 16 bytes, between which no byte ever has to cross. */
enum { WIDTH = PW_VECTOR_BYTES, LANE = 16 };
typedef uint8_t scores __attribute__((vector_size(WIDTH)));
typedef int8_t signed_scores __attribute__((vector_size(WIDTH)));

static inline scores load(const uint8_t *from) {
    scores loaded;
    memcpy(&loaded, from, WIDTH);
    return loaded;
}

static inline void store(uint8_t *to, scores stored) {
    memcpy(to, &stored, WIDTH);
}

/* C's vector extensions have no maximum. Clang sees one in a choice by a mask, and would take the
 * loop a byte at a time; GCC sees one only in the loop. */
static inline scores higher(scores a, scores b) {
#ifdef __clang__
    scores a_wins = (scores)(a > b);
    return (a & a_wins) | (b & ~a_wins);
#else
    scores best;
#pragma omp simd
    for (int i = 0; i < WIDTH; i++) {
        best[i] = a[i] > b[i] ? a[i] : b[i];
    }
    return best;
#endif
}

/* Turns the best of the mover's scores after a move into the other side's score before it. */
static inline scores before(scores best, uint8_t without_a_move) {
    scores flipped = WON - best + ((scores)((signed_scores)best > EVEN) & 2);
    scores stuck = (scores)(best == NO_SCORE);
    return (flipped & ~stuck) | (without_a_move & stuck);
}

static inline int padded(int count) {
    return (count + WIDTH - 1) / WIDTH * WIDTH;
}

enum { CAPTURES_MAX = 12 * SYMMETRIES, LOW_BITS = 7 };

/* Takes a subset of a half to the exclusive or of its members' images, a few bits at a time. */
typedef struct renaming {
    uint16_t low[1 << LOW_BITS], high[1 << (HALF_MAX - LOW_BITS)];
} renaming;

static inline void fill_renaming(renaming *names, const unsigned *image_of_bit) {
    names->low[0] = names->high[0] = 0;
    for (unsigned bits = 1; bits < 1 << LOW_BITS; bits++) {
        names->low[bits] = names->low[bits & (bits - 1)] ^ image_of_bit[__builtin_ctz(bits)];
    }
    for (unsigned bits = 1; bits < 1 << (HALF_MAX - LOW_BITS); bits++) {
        names->high[bits] =
            names->high[bits & (bits - 1)] ^ image_of_bit[LOW_BITS + __builtin_ctz(bits)];
    }
}

static inline unsigned renamed(const renaming *names, unsigned subset) {
    return names->low[subset % (1 << LOW_BITS)] ^ names->high[subset >> LOW_BITS];
}

/* A musketeer's move that does not end the game, and a symmetry that leads on to a placement. */
typedef struct capture {
    int half;        /* of the victim */
    unsigned victim; /* its bit */
    const musketeers_placement *child;
    const uint8_t *codes; /* the child's */
    renaming inner_to_child, outer_from_child;
} capture;

enum { EDGES_MAX = 16 };

/* The pairs of neighbours within a half. */
typedef struct edges {
    unsigned ends[EDGES_MAX]; /* the two bits of each */
    renaming open;            /* from a subset to the edges that it has just one end of */
} edges;

typedef struct work {
    const musketeers_layout *layout;
    const musketeers_placement *placement;
    musketeers_scratch *scratch;
    int enemies;
    edges edges[2]; /* by half */
    int capture_count;
    capture captures[CAPTURES_MAX];
} work;

/* A matrix in the scratch. Passed by value, so that no store can seem to change it. */
typedef struct matrix {
    uint8_t *scores;
    int rows, columns;
    size_t stride;
    const uint16_t *row_sets, *column_sets;
} matrix;

static inline uint8_t *row_at(matrix m, size_t row) {
    return m.scores + row * m.stride;
}

/* The matrix with so many enemies `inside` the inner half, whose rows are subsets of `row_half`.
 * It has no rows if the enemies do not fit. */
static inline matrix matrix_in(const work *w, uint8_t *memory, int inside, int row_half) {
    int members[2] = {inside, w->enemies - inside};
    int rows = musketeers_subset_count(w->layout, w->placement, row_half, members[row_half]);
    int columns = musketeers_subset_count(w->layout, w->placement, !row_half, members[!row_half]);
    if (!rows || !columns) {
        return (matrix){.scores = memory};
    }
    return (matrix){memory,
                    rows,
                    columns,
                    padded(columns),
                    w->layout->subsets[members[row_half]],
                    w->layout->subsets[members[!row_half]]};
}

static inline matrix solved_matrix(const work *w, int inside, int row_half) {
    return matrix_in(w, w->scratch->solved[row_half][(inside + 3) % 3], inside, row_half);
}

/* Rows that are swept together have sinks of their own, so that no store waits for another. */
static inline uint8_t *sink_of(musketeers_scratch *scratch, unsigned row) {
    return scratch->sink + row % LANE * WIDEST;
}

#define run_sweep PW_SIMD_NAME(pw_musketeers_run_sweep)
#define sweep_unpermuted PW_SIMD_NAME(pw_musketeers_sweep_unpermuted)
#define list_captures PW_SIMD_NAME(pw_musketeers_list_captures)
#define solve_captures PW_SIMD_NAME(pw_musketeers_solve_captures)

typedef struct span {
    const uint8_t *codes;
    size_t size;
} span;

/* A sweep turns the rows of one matrix into the columns of another, keeping the higher scores:
 *
 *     to[row][column] = max(to[row][column], from[column][row])
 *
 * with the scratch's pointers, which thus permute rows and columns at no cost. Meanwhile it sends
 * for what is read next, whose rows would be too many and too short for the processor to foresee.
 */
void run_sweep(musketeers_scratch *scratch, int rows, int columns, span ahead);
void sweep_unpermuted(musketeers_scratch *scratch, matrix source, matrix target);

/* `below` has the codes of the tier below. */
void list_captures(work *w, const uint8_t *below);
/* Fills in solved_matrix, both ways round. */
void solve_captures(const work *w, int inside);

#endif
