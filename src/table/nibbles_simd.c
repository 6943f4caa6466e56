#include "kernels/bytes.h"
#include "table/nibbles.h"

enum { GROUP = 64, GROUPS_AT_ONCE = 8, CODES_MAX = 15, NO_NIBBLE = 0xff, AHEAD = 4096 };

typedef uint16_t pairs __attribute__((vector_size(PW_VECTOR_BYTES)));
typedef uint8_t half_bytes __attribute__((vector_size(PW_VECTOR_BYTES / 2)));

/* The codes that have a nibble, in the order in which they were met. */
typedef struct alphabet {
    int count;
    uint8_t *codes;
    pw_bytes spread[CODES_MAX]; /* each in every byte */
} alphabet;

/* False if a code has no nibble yet. */
static bool pair_known(const alphabet *known, const uint8_t *codes, size_t slots, uint8_t *out) {
    pw_bytes all = {0};
    for (size_t i = 0; i < slots; i += PW_VECTOR_BYTES) {
        pw_bytes given = *(const pw_bytes *)(codes + i), nibbles = pw_bytes_of(NO_NIBBLE);
        pw_bytes nibble = {0};
        __builtin_prefetch(codes + i + AHEAD);
        for (int n = 0; n < known->count; n++, nibble += 1) {
            nibbles &= nibble | (pw_bytes)(given != known->spread[n]);
        }
        all |= nibbles;
        half_bytes joined =
            __builtin_convertvector((pairs)nibbles | (pairs)nibbles >> 4, half_bytes);
        memcpy(out + i / 2, &joined, sizeof joined);
    }
    return !memchr(&all, NO_NIBBLE, sizeof all);
}

/* Gives a nibble to each code that has none. False if they run out. */
static bool meet(alphabet *known, const uint8_t *codes, size_t slots) {
    bool met[UINT8_MAX + 1] = {0};
    for (int n = 0; n < known->count; n++) {
        met[known->codes[n]] = true;
    }
    for (size_t i = 0; i < slots; i++) {
        if (met[codes[i]]) {
            continue;
        }
        if (known->count == CODES_MAX) {
            return false;
        }
        met[codes[i]] = true;
        known->spread[known->count] = pw_bytes_of(codes[i]);
        known->codes[known->count++] = codes[i];
    }
    return true;
}

bool PW_SIMD_NAME(pw_pair_codes)(const uint8_t *codes, size_t slots, uint8_t *paired) {
    if (slots == 0 || slots % GROUP) {
        return false;
    }
    alphabet known = {.codes = memset(paired, 0, PW_NIBBLE_VALUES)};
    for (size_t done = 0; done < slots;) {
        size_t part = slots - done < GROUP * GROUPS_AT_ONCE ? slots - done : GROUP * GROUPS_AT_ONCE;
        if (pair_known(&known, codes + done, part, paired + PW_NIBBLE_VALUES + done / 2)) {
            done += part;
        } else if (!meet(&known, codes + done, part)) {
            return false;
        }
    }
    return true;
}
