/* A byte for each of a placement's 64 cases, changed under a mask with a bit for each. For files
 * that are compiled once for each vector width. */
#ifndef PW_GAMES_DOBUTSU_LANES_H
#define PW_GAMES_DOBUTSU_LANES_H

#include "games/dobutsu/retrograde.h"

#ifdef __AVX2__
#include <immintrin.h>
#endif

typedef int8_t lane_vector __attribute__((vector_size(PW_VECTOR_BYTES), may_alias));
typedef uint64_t word_vector __attribute__((vector_size(PW_VECTOR_BYTES)));
enum { LANE_VECTORS = CASES / PW_VECTOR_BYTES };

/* Some cases of the placement with this number. */
typedef struct dobutsu_numbered {
    uint64_t cases;
    uint32_t number;
} dobutsu_numbered;

static const uint64_t each_byte = 0x0101010101010101;
static const uint64_t bit_for_each_byte = 0x8040201008040201;

/* All ones in each lane whose bit is set, from the low bits of `bits`. */
static inline lane_vector spread_bits(uint64_t bits) {
#if defined(__AVX512BW__)
    return (lane_vector)_mm512_movm_epi8(bits);
#else
    word_vector bytes = {0};
#if defined(__AVX2__)
    word_vector sources = {0, each_byte, 2 * each_byte, 3 * each_byte};
    bytes = (word_vector)_mm256_shuffle_epi8(_mm256_set1_epi32((int)bits), (__m256i)sources);
#else
    for (int word = 0; word < PW_VECTOR_BYTES / 8; word++) {
        bytes[word] = (bits >> 8 * word & 0xff) * each_byte;
    }
#endif
    return (lane_vector)(~bytes & bit_for_each_byte) == 0;
#endif
}

/* The reverse. */
static inline uint64_t gather_bits(lane_vector lanes) {
#if defined(__AVX512BW__)
    return _mm512_movepi8_mask((__m512i)lanes);
#elif defined(__AVX2__)
    return (uint32_t)_mm256_movemask_epi8((__m256i)lanes);
#else
    uint64_t bits = 0;
    for (int word = 0; word < PW_VECTOR_BYTES / 8; word++) {
        bits |= (((word_vector)lanes)[word] & bit_for_each_byte) * each_byte >> 56 << 8 * word;
    }
    return bits;
#endif
}

static inline void lanes_add(dobutsu_lanes *lanes, uint64_t cases, int8_t amount) {
    for (int part = 0; part < LANE_VECTORS; part++) {
        ((lane_vector *)lanes)[part] += spread_bits(cases >> part * PW_VECTOR_BYTES) & amount;
    }
}

static inline void lanes_set(dobutsu_lanes *lanes, uint64_t cases, uint8_t byte) {
    for (int part = 0; part < LANE_VECTORS; part++) {
        lane_vector *vector = (lane_vector *)lanes + part;
        *vector ^= (*vector ^ (int8_t)byte) & spread_bits(cases >> part * PW_VECTOR_BYTES);
    }
}

static inline uint64_t lanes_at_zero(const dobutsu_lanes *lanes) {
    uint64_t cases = 0;
    for (int part = 0; part < LANE_VECTORS; part++) {
        cases |= gather_bits(((const lane_vector *)lanes)[part] == 0) << part * PW_VECTOR_BYTES;
    }
    return cases;
}

#endif
