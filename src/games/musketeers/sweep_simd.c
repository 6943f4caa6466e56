/* Transposing, a tile at a time. */
#include "games/musketeers/work.h"

#ifdef __AVX2__
#include <immintrin.h>
#endif

enum { CACHE_LINE = 64 };

typedef uint8_t lane __attribute__((vector_size(LANE)));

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
static inline scores gather(const uint8_t *const *rows, size_t offset) {
    lane lanes[WIDTH / LANE];
    for (int i = 0; i < WIDTH / LANE; i++) {
        memcpy(&lanes[i], rows[i * LANE] + offset, LANE);
    }
#if PW_VECTOR_BYTES == 16
    return lanes[0];
#elif PW_VECTOR_BYTES == 32 && defined __AVX2__
    return (scores)_mm256_set_m128i((__m128i)lanes[1], (__m128i)lanes[0]);
#elif PW_VECTOR_BYTES == 32
    return __builtin_shufflevector(lanes[0], lanes[1], EACH_BYTE(ITSELF));
#elif defined __AVX512F__
    __m512i low =
        _mm512_inserti32x4(_mm512_castsi128_si512((__m128i)lanes[0]), (__m128i)lanes[1], 1);
    return (scores)_mm512_inserti32x4(_mm512_inserti32x4(low, (__m128i)lanes[2], 2),
                                      (__m128i)lanes[3], 3);
#else
    return __builtin_shufflevector(__builtin_shufflevector(lanes[0], lanes[1], RUN_32(ITSELF, 0)),
                                   __builtin_shufflevector(lanes[2], lanes[3], RUN_32(ITSELF, 0)),
                                   EACH_BYTE(ITSELF));
#endif
}

/* Sweeps 16 rows by one vector. Four perfect shuffles transpose each lane's 16×16 bytes. If this
 * is inlined, GCC spills the address of every pointer. */
static __attribute__((noinline)) void sweep_tile(const uint8_t *const *from, size_t row,
                                                 uint8_t *const *to, size_t column) {
    scores tile[LANE];
#pragma GCC unroll 16
    for (int i = 0; i < LANE; i++) {
        tile[i] = gather(from + i, row);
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
        store(to[i] + column, higher(load(to[i] + column), tile[i]));
    }
}

/* Lists the bands of 16 rows that lead to more than sinks. */
static int list_bands(musketeers_scratch *scratch, int rows, int *bands) {
    for (int row = rows; row % LANE; row++) {
        scratch->to[row] = sink_of(scratch, row);
    }
    int count = 0;
    for (int band = 0; band < rows; band += LANE) {
        uintptr_t used = 0;
        for (int i = 0; i < LANE; i++) {
            used |= (uintptr_t)scratch->to[band + i] ^ (uintptr_t)sink_of(scratch, i);
        }
        bands[count] = band;
        count += used != 0;
    }
    return count;
}

/* The first strip of a vector's columns, from `column` on, that holds more than zeros. */
static int next_strip(const musketeers_scratch *scratch, int column, int columns) {
    for (; column < columns; column += WIDTH) {
        uintptr_t used = 0;
        for (int i = 0; i < WIDTH; i++) {
            used |= (uintptr_t)scratch->from[column + i] ^ (uintptr_t)scratch->zeros;
        }
        if (used) {
            break;
        }
    }
    return column;
}

void run_sweep(musketeers_scratch *scratch, int rows, int columns, span ahead) {
    for (int column = columns; column < padded(columns); column++) {
        scratch->from[column] = scratch->zeros;
    }
    int bands[ROW_MAX / LANE];
    int band_count = list_bands(scratch, rows, bands);
    size_t sent = 0;
    for (int strip = next_strip(scratch, 0, columns); strip < columns;
         strip = next_strip(scratch, strip + WIDTH, columns)) {
        for (int band = 0; band < band_count; band++) {
            /* A capture sweeps only half of a matrix, so each tile sends for twice its size. */
            for (int i = 0; i < 2 * LANE * WIDTH / CACHE_LINE && sent < ahead.size; i++) {
                __builtin_prefetch(ahead.codes + sent, 0, 2);
                sent += CACHE_LINE;
            }
            sweep_tile(scratch->from + strip, bands[band], scratch->to + bands[band], strip);
        }
    }
}

void sweep_unpermuted(musketeers_scratch *scratch, matrix source, matrix target) {
    for (int row = 0; row < source.rows; row++) {
        scratch->from[row] = row_at(source, row);
    }
    for (int row = 0; row < target.rows; row++) {
        scratch->to[row] = row_at(target, row);
    }
    run_sweep(scratch, target.rows, target.columns, (span){0});
}
