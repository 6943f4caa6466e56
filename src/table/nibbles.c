#include "table/nibbles.h"

#include <string.h>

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
