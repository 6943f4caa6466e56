#include "table/tier.h"

#include "base/error.h"
#include "base/machine.h"

#include <stdlib.h>
#include <string.h>

static uint64_t codes_size(const pw_tier *tier) {
    return tier->count * (uint64_t)tier->code_bytes;
}

bool pw_tier_allocate(pw_tier *tier, pw_error *error) {
    tier->keys = NULL;
    tier->codes = NULL;
    if (!(tier->palette = pw_allocate(tier->palette_size, sizeof *tier->palette, error)) ||
        !(tier->codes = pw_pages_allocate(codes_size(tier), error)) ||
        (tier->key_bytes &&
         !(tier->keys = pw_pages_allocate(tier->count * tier->key_bytes, error)))) {
        pw_tier_free(tier);
        return false;
    }
    return true;
}

void pw_tier_free(pw_tier *tier) {
    free(tier->palette);
    pw_pages_free(tier->codes, codes_size(tier));
    pw_pages_free(tier->keys, tier->count * tier->key_bytes);
    *tier = (pw_tier){0};
}

uint64_t pw_key_floor(const unsigned char *keys, uint64_t count, size_t key_bytes,
                      const void *key) {
    uint64_t low = 0;
    for (uint64_t high = count; low < high;) {
        uint64_t middle = low + (high - low) / 2;
        if (memcmp(keys + middle * key_bytes, key, key_bytes) <= 0) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return low ? low - 1 : PW_NO_INDEX;
}

uint64_t pw_key_find(const unsigned char *keys, uint64_t count, size_t key_bytes, const void *key) {
    uint64_t place = pw_key_floor(keys, count, key_bytes, key);
    bool found = place != PW_NO_INDEX && memcmp(keys + place * key_bytes, key, key_bytes) == 0;
    return found ? place : PW_NO_INDEX;
}
