/* Transposing, a tile at a time. */
#include "games/musketeers/work.h"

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
#elif PW_VECTOR_BYTES == 32
    return __builtin_shufflevector(lanes[0], lanes[1], EACH_BYTE(ITSELF));
#else
    return __builtin_shufflevector(__builtin_shufflevector(lanes[0], lanes[1], RUN_32(ITSELF, 0)),
                                   __builtin_shufflevector(lanes[2], lanes[3], RUN_32(ITSELF, 0)),
                                   EACH_BYTE(ITSELF));
#endif
}

/* Sweeps 16 rows by one vector. Four perfect shuffles transpose each lane's 16×16 bytes. */
static inline void sweep_tile(const musketeers_scratch *scratch, size_t row, size_t column) {
    scores tile[LANE];
#pragma GCC unroll 16
    for (int i = 0; i < LANE; i++) {
        tile[i] = gather(scratch->from + column + i, row);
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
        uint8_t *to = scratch->to[row + i] + column;
        store(to, higher(load(to), tile[i]));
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

void run_sweep(musketeers_scratch *scratch, int rows, int columns) {
    for (int column = columns; column < padded(columns); column++) {
        scratch->from[column] = scratch->zeros;
    }
    int bands[ROW_MAX / LANE];
    int band_count = list_bands(scratch, rows, bands);
    for (int strip = next_strip(scratch, 0, columns), next; strip < columns; strip = next) {
        next = next_strip(scratch, strip + WIDTH, columns);
        const uint8_t **ahead = scratch->from + (next < columns ? next : strip);
        for (int band = 0; band < band_count; band++) {
            /* The rows are too many and too short for the processor to fetch them ahead itself.
             * Four bands share a cache line. */
            for (int i = 0; i < WIDTH / 4; i++) {
                __builtin_prefetch(ahead[band % 4 * (WIDTH / 4) + i] + bands[band], 0, 2);
            }
            sweep_tile(scratch, bands[band], strip);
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
    run_sweep(scratch, target.rows, target.columns);
}
