/* A block of one-byte codes seldom holds many different ones. Two then fit in a byte, which halves
 * zstd's work and lets its entropy coder see pairs. */
#ifndef PW_TABLE_NIBBLES_H
#define PW_TABLE_NIBBLES_H

#include "game/kernel.h"

/* Paired codes are the code that each nibble stands for, then a byte for every two slots, the low
 * nibble first. */
enum { PW_NIBBLE_VALUES = 16 };

static inline size_t pw_paired_size(size_t slots) {
    return PW_NIBBLE_VALUES + slots / 2;
}

/* Writes pw_paired_size(slots) bytes, which is less than `slots`. False if there are more than 15
 * different codes, or if `slots` is not a multiple of 64. */
typedef bool pw_pairer(const uint8_t *codes, size_t slots, uint8_t *paired);
PW_SIMD_DECLARE(pw_pairer, pw_pair_codes);

void pw_unpair_codes(const uint8_t *paired, size_t slots, uint8_t *codes);

#endif
