#include "table/nibbles.h"

#include <string.h>

enum { GROUP = 16 };

/* Pairs a group of codes. False if one of them has no nibble yet. */
static inline bool pair_group(const pw_pairing *pairing, const uint8_t *codes, uint8_t *bytes) {
#pragma GCC unroll 8
    for (int i = 0; i < GROUP / 2; i++) {
        uint16_t pair;
        memcpy(&pair, codes + 2 * i, sizeof pair);
        if (!(bytes[i] = pairing->byte_of_pair[pair])) {
            return false;
        }
    }
    return true;
}

/* Gives a nibble to each code of a group that has none. False if they run out. */
static bool meet_group(pw_pairing *pairing, const uint8_t *codes, uint8_t *code_of, int *last) {
    for (int i = 0; i < GROUP; i++) {
        if (pairing->byte_of_pair[codes[i] * 0x101]) {
            continue;
        }
        if (*last == PW_NIBBLE_VALUES - 1) {
            return false;
        }
        code_of[++*last] = codes[i];
        for (int other = 1; other <= *last; other++) {
            pairing->byte_of_pair[codes[i] | code_of[other] << 8] = (uint8_t)(*last | other << 4);
            pairing->byte_of_pair[code_of[other] | codes[i] << 8] = (uint8_t)(other | *last << 4);
        }
    }
    return true;
}

bool pw_pair_codes(pw_pairing *pairing, const uint8_t *codes, size_t slots, uint8_t *paired) {
    if (slots == 0 || slots % 64) {
        return false;
    }
    uint8_t *code_of = memset(paired, 0, PW_NIBBLE_VALUES);
    uint8_t *bytes = paired + PW_NIBBLE_VALUES;
    int last = 0;
    size_t done = 0;
    while (done < slots) {
        if (pair_group(pairing, codes + done, bytes + done / 2)) {
            done += GROUP;
        } else if (!meet_group(pairing, codes + done, code_of, &last)) {
            break;
        }
    }
    for (int high = 1; high <= last; high++) {
        for (int low = 1; low <= last; low++) {
            pairing->byte_of_pair[code_of[low] | code_of[high] << 8] = 0;
        }
    }
    return done == slots;
}

void pw_unpair_codes(const uint8_t *paired, size_t slots, uint8_t *codes) {
    uint16_t pair_of_byte[256];
    for (int byte = 0; byte < 256; byte++) {
        pair_of_byte[byte] = (uint16_t)(paired[byte % 16] | paired[byte / 16] << 8);
    }
#pragma GCC unroll 8
    for (size_t i = 0; i < slots / 2; i++) {
        memcpy(codes + 2 * i, &pair_of_byte[paired[PW_NIBBLE_VALUES + i]], sizeof *pair_of_byte);
    }
}
