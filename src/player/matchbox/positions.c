#include "player/matchbox/positions.h"

#include "base/error.h"

#include <stdlib.h>
#include <string.h>

#define XXH_INLINE_ALL
#include <xxhash.h>

static size_t member_words(const pw_positions *set) {
    return 1 + (set->game->state_size + 7) / 8;
}

const void *pw_positions_state(const pw_positions *set, int32_t number) {
    return &set->words.at[number * member_words(set) + 1];
}

int pw_positions_step(const pw_positions *set, int32_t number) {
    return (int)set->words.at[number * member_words(set)];
}

void pw_positions_free(pw_positions *set) {
    free(set->words.at);
    free(set->slots);
}

/* The slot that holds the position, or the empty one where it belongs. */
static int32_t *slot_of(const pw_positions *set, const void *state, int step) {
    size_t size = set->game->state_size;
    for (uint64_t place = XXH3_64bits(state, size);; place++) {
        int32_t *slot = &set->slots[place & (set->slot_count - 1)];
        if (*slot == PW_ABSENT || (memcmp(pw_positions_state(set, *slot), state, size) == 0 &&
                                   (!set->steps_apart || pw_positions_step(set, *slot) == step))) {
            return slot;
        }
    }
}

int32_t pw_positions_find(const pw_positions *set, const void *state, int step) {
    return set->count ? *slot_of(set, state, step) : PW_ABSENT;
}

int32_t pw_positions_find_alike(const pw_positions *set, const void *state, int step,
                                int *symmetry) {
    const pw_game *game = set->game;
    int symmetries = set->mirrors_apart ? 1 : game->symmetries;
    int32_t number = pw_positions_find(set, state, step);
    *symmetry = 0;
    while (number == PW_ABSENT && ++*symmetry < symmetries) {
        pw_state image;
        memset(&image, 0, game->state_size);
        game->transform(game, state, *symmetry, &image);
        number = pw_positions_find(set, &image, step);
    }
    return number;
}

static bool double_slots(pw_positions *set, pw_error *error) {
    uint32_t slot_count = set->slot_count ? 2 * set->slot_count : 256;
    int32_t *slots = pw_allocate(slot_count, sizeof *slots, error);
    if (!slots) {
        return false;
    }
    memset(slots, PW_ABSENT, slot_count * sizeof *slots);
    free(set->slots);
    set->slots = slots;
    set->slot_count = slot_count;
    for (int32_t number = 0; number < (int32_t)set->count; number++) {
        *slot_of(set, pw_positions_state(set, number), pw_positions_step(set, number)) = number;
    }
    return true;
}

bool pw_positions_add(pw_positions *set, const void *state, int step, pw_error *error) {
    if (!pw_array_reserve(&set->words, member_words(set), error) ||
        (2 * set->count >= set->slot_count && !double_slots(set, error))) {
        return false;
    }
    uint64_t *member = &set->words.at[set->words.count];
    member[0] = (uint64_t)step;
    memcpy(&member[1], state, set->game->state_size);
    *slot_of(set, state, step) = (int32_t)set->count++;
    set->words.count += member_words(set);
    return true;
}
