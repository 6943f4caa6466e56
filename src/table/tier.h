/* One tier's values in memory: what a solver makes, and what a table's section holds. */
#ifndef PW_TABLE_TIER_H
#define PW_TABLE_TIER_H

#include "base/set.h"

#include <plywise/game.h>
#include <string.h>

typedef struct pw_tier {
    uint32_t number;
    /* With an index, the tier's first `count` slots. Without, `count` positions that go on. */
    uint64_t count;
    /* NULL with an index. Else canonical states of `state_size` bytes, sorted by memcmp. */
    unsigned char *keys;
    size_t key_bytes;
    pw_set key_set; /* of `keys`, once pw_tier_hash_keys has made it */
    void *codes;    /* a place in the palette for each slot */
    int code_bytes; /* 1, 2 or 4 */
    /* Endless play is PW_DRAW here, whatever the game's rule on repetition. */
    pw_value *palette;
    uint32_t palette_size;
} pw_tier;

static inline uint32_t pw_code_at(const void *codes, int code_bytes, uint64_t slot) {
    if (code_bytes == 1) {
        return ((const uint8_t *)codes)[slot];
    }
    return code_bytes == 2 ? ((const uint16_t *)codes)[slot] : ((const uint32_t *)codes)[slot];
}

static inline pw_value pw_tier_value(const pw_tier *tier, uint64_t slot) {
    return tier->palette[pw_code_at(tier->codes, tier->code_bytes, slot)];
}

/* Gives a tier whose sizes are set its zeroed arrays; the codes are aligned and padded to 64.
 * The sizes must stay as they are until it is freed. */
bool pw_tier_allocate(pw_tier *tier, pw_error *error);
/* Does nothing to a zeroed tier, and leaves it zeroed. */
void pw_tier_free(pw_tier *tier);

/* What a tier of these sizes takes in memory, with its keys hashed. */
uint64_t pw_tier_bytes(uint64_t count, int code_bytes, size_t key_bytes, uint32_t palette_size);
bool pw_tier_hash_keys(pw_tier *tier, pw_error *error);

/* Sets `state` to the position in a slot, or gives false if there is none. */
static inline bool pw_tier_position(const pw_game *game, const pw_tier *tier, uint64_t slot,
                                    void *state) {
    if (tier->keys) {
        memcpy(state, tier->keys + slot * tier->key_bytes, tier->key_bytes);
        return true;
    }
    return game->position_at(game, tier->number, slot, memset(state, 0, game->state_size));
}

#endif
