#include "table/tier.h"

#include "base/error.h"
#include "base/host.h"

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
    pw_set_release(&tier->key_set);
    free(tier->palette);
    pw_pages_free(tier->codes, codes_size(tier));
    pw_pages_free(tier->keys, tier->count * tier->key_bytes);
    *tier = (pw_tier){0};
}

static uint64_t in_pages(uint64_t bytes) {
    enum { PAGE = 4096 };
    return pw_sum(bytes, PAGE - 1) / PAGE * PAGE;
}

uint64_t pw_tier_bytes(uint64_t count, int code_bytes, size_t key_bytes, uint32_t palette_size) {
    uint64_t keys = key_bytes ? in_pages(count * key_bytes) + in_pages(pw_set_bytes(0, count)) : 0;
    return pw_sum(in_pages(pw_product(count, (uint64_t)code_bytes)),
                  keys + 2 * sizeof(pw_tier) + palette_size * sizeof(pw_value));
}

bool pw_tier_hash_keys(pw_tier *tier, pw_error *error) {
    tier->key_set.key_size = tier->key_bytes;
    return !tier->key_bytes ||
           pw_set_borrow(&tier->key_set, tier->keys, (uint32_t)tier->count, error);
}
