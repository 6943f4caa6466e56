/* The vector steps of the kernel, for the path that is being compiled. */
#ifndef PW_MUSKETEERS_SWEEP_H
#define PW_MUSKETEERS_SWEEP_H

#include "games/musketeers/kernel.h"

#include <string.h>
#ifdef __SSE2__
#include <immintrin.h>
#endif

/* A vector is a few lanes of 16 bytes, between which no byte ever has to cross. */
enum { WIDTH = PW_VECTOR_BYTES, LANE = 16 };
typedef uint8_t scores __attribute__((vector_size(WIDTH)));

static inline scores load(const uint8_t *from) {
    scores loaded;
    memcpy(&loaded, from, WIDTH);
    return loaded;
}

static inline void store(uint8_t *to, scores stored) {
    memcpy(to, &stored, WIDTH);
}

#ifdef __SSE2__
static inline __m128i load_lane(const uint8_t *from) {
    return _mm_loadu_si128((const __m128i *)from);
}
#endif

#if PW_VECTOR_BYTES == 64 && defined __AVX512BW__
#define BYTEWISE(name, a, b) ((scores)_mm512_##name((__m512i)(a), (__m512i)(b)))
#elif PW_VECTOR_BYTES == 32 && defined __AVX2__
#define BYTEWISE(name, a, b) ((scores)_mm256_##name((__m256i)(a), (__m256i)(b)))
#elif PW_VECTOR_BYTES == 16 && defined __SSE2__
#define BYTEWISE(name, a, b) ((scores)_mm_##name((__m128i)(a), (__m128i)(b)))
#endif

static inline scores higher(scores a, scores b) {
#ifdef BYTEWISE
    return BYTEWISE(max_epu8, a, b);
#else
    return b ^ ((a ^ b) & (scores)(a > b));
#endif
}

/* Interleaves the first or the second halves of each lane. */
static inline scores interleave(scores a, scores b, bool second) {
#ifdef BYTEWISE
    return second ? BYTEWISE(unpackhi_epi8, a, b) : BYTEWISE(unpacklo_epi8, a, b);
#else
    scores mixed = {0};
#pragma GCC unroll 64
    for (int i = 0; i < WIDTH; i++) {
        int source = i / LANE * LANE + second * LANE / 2 + i % LANE / 2;
        mixed[i] = i % 2 ? b[source] : a[source];
    }
    return mixed;
#endif
}

/* A lane from each of rows[0], rows[16] and so on. */
static inline scores gather(const uint8_t *const *rows, int offset) {
#if PW_VECTOR_BYTES == 64 && defined __AVX512BW__
    __m512i lanes = _mm512_castsi128_si512(load_lane(rows[0] + offset));
    lanes = _mm512_inserti32x4(lanes, load_lane(rows[LANE] + offset), 1);
    lanes = _mm512_inserti32x4(lanes, load_lane(rows[2 * LANE] + offset), 2);
    return (scores)_mm512_inserti32x4(lanes, load_lane(rows[3 * LANE] + offset), 3);
#elif PW_VECTOR_BYTES == 32 && defined __AVX2__
    return (scores)_mm256_set_m128i(load_lane(rows[LANE] + offset), load_lane(rows[0] + offset));
#else
    uint8_t lanes[WIDTH];
    for (int start = 0; start < WIDTH; start += LANE) {
        memcpy(lanes + start, rows[start] + offset, LANE);
    }
    return load(lanes);
#endif
}

/* Sweeps 16 rows by one vector. Four perfect shuffles transpose each lane's 16×16 bytes. */
static inline __attribute__((always_inline)) void sweep_tile(const musketeers_sweep *sweep,
                                                             int sources, int row, int column) {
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

/* Turns the best of the mover's scores after a move into the other side's score before it. */
static inline scores before(scores best, uint8_t without_a_move) {
    typedef int8_t signed_scores __attribute__((vector_size(WIDTH)));
    scores flipped = WON - best + ((scores)((signed_scores)best > EVEN) & 2);
    scores stuck = (scores)(best == NO_SCORE);
    return (flipped & ~stuck) | (without_a_move & stuck);
}

#endif
