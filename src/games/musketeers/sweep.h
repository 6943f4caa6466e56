/* The vector steps of the kernel, for the path that is being compiled. */
#ifndef PW_MUSKETEERS_SWEEP_H
#define PW_MUSKETEERS_SWEEP_H

#include "games/musketeers/kernel.h"

#include <string.h>

/* A vector is a few lanes of 16 bytes, between which no byte ever has to cross. */
enum { WIDTH = PW_VECTOR_BYTES, LANE = 16 };
typedef uint8_t scores __attribute__((vector_size(WIDTH)));
typedef uint8_t lane __attribute__((vector_size(LANE)));

static inline scores load(const uint8_t *from) {
    scores loaded;
    memcpy(&loaded, from, WIDTH);
    return loaded;
}

static inline void store(uint8_t *to, scores stored) {
    memcpy(to, &stored, WIDTH);
}

/* The pragma makes this one instruction; C's vector extensions have no maximum. */
static inline scores higher(scores a, scores b) {
    scores best;
#pragma omp simd
    for (int i = 0; i < WIDTH; i++) {
        best[i] = a[i] > b[i] ? a[i] : b[i];
    }
    return best;
}

/* Lists for __builtin_shufflevector, which takes only constants. */
#define RUN_4(f, n) f(n), f((n) + 1), f((n) + 2), f((n) + 3)
#define RUN_16(f, n) RUN_4(f, n), RUN_4(f, (n) + 4), RUN_4(f, (n) + 8), RUN_4(f, (n) + 12)
#define RUN_32(f, n) RUN_16(f, n), RUN_16(f, (n) + 16)
#define RUN_64(f, n) RUN_32(f, n), RUN_32(f, (n) + 32)
#define EACH_BYTE(f) PW_EXPAND_AND_PASTE(RUN, PW_VECTOR_BYTES)(f, 0)
#define ITSELF(i) (i)
#define FIRST_HALVES(i) ((i) % 2 * WIDTH + (i) / LANE * LANE + (i) % LANE / 2)
#define SECOND_HALVES(i) (FIRST_HALVES(i) + LANE / 2)

/* Interleaves the first or the second halves of each lane. */
static inline scores interleave(scores a, scores b, bool second) {
    return second ? __builtin_shufflevector(a, b, EACH_BYTE(SECOND_HALVES))
                  : __builtin_shufflevector(a, b, EACH_BYTE(FIRST_HALVES));
}

/* A lane from each of rows[0], rows[16] and so on. */
static inline scores gather(const uint8_t *const *rows, int offset) {
    lane lanes[WIDTH / LANE];
    for (int i = 0; i < WIDTH / LANE; i++) {
        memcpy(&lanes[i], rows[i * LANE] + offset, LANE);
    }
#if PW_VECTOR_BYTES == 16
    return lanes[0];
#elif PW_VECTOR_BYTES == 32
    return __builtin_shufflevector(lanes[0], lanes[1], EACH_BYTE(ITSELF));
#else
    return __builtin_shufflevector(__builtin_shufflevector(lanes[0], lanes[1], RUN_32(ITSELF, 0)),
                                   __builtin_shufflevector(lanes[2], lanes[3], RUN_32(ITSELF, 0)),
                                   EACH_BYTE(ITSELF));
#endif
}

/* Sweeps 16 rows by one vector. Four perfect shuffles transpose each lane's 16×16 bytes. */
static inline __attribute__((always_inline)) void
sweep_tile(const musketeers_sweep *sweep, int sources, size_t row, size_t column) {
    scores tile[LANE];
#pragma GCC unroll 16
    for (int i = 0; i < LANE; i++) {
        tile[i] = gather(sweep->from[0] + column + i, row);
        if (sources == 2) {
            tile[i] = higher(tile[i], gather(sweep->from[1] + column + i, row));
        }
    }
#pragma GCC unroll 4
    for (int round = 0; round < 4; round++) {
        scores mixed[LANE];
#pragma GCC unroll 16
        for (int i = 0; i < LANE; i++) {
            mixed[i] = interleave(tile[i / 2], tile[i / 2 + LANE / 2], i % 2);
        }
#pragma GCC unroll 16
        for (int i = 0; i < LANE; i++) {
            tile[i] = mixed[i];
        }
    }
#pragma GCC unroll 16
    for (int i = 0; i < LANE; i++) {
        uint8_t *to = sweep->to[row + i] + column;
        store(to, higher(load(to), tile[i]));
    }
}

static inline int padded(int count) {
    return (count + WIDTH - 1) / WIDTH * WIDTH;
}

/* Rows that are swept together have sinks of their own, so that no store waits for another. */
static inline uint8_t *sink_of(musketeers_scratch *scratch, int row) {
    return scratch->sink + row % LANE * 64;
}

/* Runs the scratch's sweep, whose pointers are set for `rows` and `columns`, and for one or two
 * `sources`. Passes over tiles that hold only zeros or lead only to sinks. */
static void run_sweep(musketeers_scratch *scratch, int rows, int columns, int sources) {
    musketeers_sweep *sweep = &scratch->sweep;
    for (int column = columns; column < padded(columns); column++) {
        sweep->from[0][column] = sweep->from[1][column] = scratch->zeros;
    }
    for (int row = rows; row % LANE; row++) {
        sweep->to[row] = sink_of(scratch, row);
    }
    int wanted[ROW_MAX / LANE];
    int bands = 0;
    for (int band = 0; band < rows; band += LANE) {
        uintptr_t used = 0;
        for (int i = 0; i < LANE; i++) {
            used |= (uintptr_t)sweep->to[band + i] ^ (uintptr_t)sink_of(scratch, i);
        }
        wanted[bands] = band;
        bands += used != 0;
    }
    for (int column = 0; column < columns; column += WIDTH) {
        uintptr_t used = 0;
        for (int i = column; i < column + WIDTH; i++) {
            used |= (uintptr_t)sweep->from[0][i] ^ (uintptr_t)scratch->zeros;
            used |= (uintptr_t)sweep->from[sources - 1][i] ^ (uintptr_t)scratch->zeros;
        }
        for (int band = 0; used && sources == 1 && band < bands; band++) {
            sweep_tile(sweep, 1, wanted[band], column);
        }
        for (int band = 0; used && sources == 2 && band < bands; band++) {
            sweep_tile(sweep, 2, wanted[band], column);
        }
    }
}

static inline __attribute__((always_inline)) void
merge_vectors(uint8_t *to, const uint8_t *const *rows, int count, size_t start, int vectors) {
    scores best[4] = {{0}};
    for (int i = 0; i < count; i++) {
        for (int v = 0; v < vectors; v++) {
            best[v] = higher(best[v], load(rows[i] + start + v * WIDTH));
        }
    }
    for (int v = 0; v < vectors; v++) {
        store(to + start + v * WIDTH, best[v]);
    }
}

/* Sets a padded row to the highest scores of some others. */
static inline void merge_rows(uint8_t *to, const uint8_t *const *rows, int count, size_t length) {
    size_t start = 0;
    for (; start + 4 * WIDTH <= length; start += 4 * WIDTH) {
        merge_vectors(to, rows, count, start, 4);
    }
    if (start + 2 * WIDTH <= length) {
        merge_vectors(to, rows, count, start, 2);
        start += 2 * WIDTH;
    }
    if (start < length) {
        merge_vectors(to, rows, count, start, 1);
    }
}

/* Turns the best of the mover's scores after a move into the other side's score before it. */
static inline scores before(scores best, uint8_t without_a_move) {
    typedef int8_t signed_scores __attribute__((vector_size(WIDTH)));
    scores flipped = WON - best + ((scores)((signed_scores)best > EVEN) & 2);
    scores stuck = (scores)(best == NO_SCORE);
    return (flipped & ~stuck) | (without_a_move & stuck);
}

#endif
