/* Seeded random numbers (SplitMix64), the same on every machine. */
#ifndef PW_BASE_RANDOM_H
#define PW_BASE_RANDOM_H

#include <stdint.h>

/* Any `state` will do as a seed. */
typedef struct pw_random {
    uint64_t state;
} pw_random;

/* Scrambles a word, one to one. */
static inline uint64_t pw_mix(uint64_t word) {
    word = (word ^ word >> 30) * 0xbf58476d1ce4e5b9;
    word = (word ^ word >> 27) * 0x94d049bb133111eb;
    return word ^ word >> 31;
}

static inline uint64_t pw_random_next(pw_random *random) {
    random->state += 0x9e3779b97f4a7c15;
    return pw_mix(random->state);
}

/* From 0 to `bound` − 1. */
static inline uint64_t pw_random_below(pw_random *random, uint64_t bound) {
    return (uint64_t)((__uint128_t)pw_random_next(random) * bound >> 64);
}

/* At least 0 and less than 1. */
static inline double pw_random_fraction(pw_random *random) {
    return (double)(pw_random_next(random) >> 11) * 0x1p-53;
}

/* A seed for one of many independent streams, such as the games of a match. */
static inline uint64_t pw_random_stream(uint64_t seed, uint64_t stream) {
    return pw_mix(pw_mix(seed) + pw_mix(stream + 1));
}

#endif
