/* Writing a position's code to its slots. */
#include "solve/generic/work.h"

int pw_image_slots(const tier_work *work, const void *state, uint64_t slot, uint64_t *slots) {
    const pw_game *game = work->game;
    int count = 0;
    slots[count++] = slot;
    for (int symmetry = 1; work->unfolded && symmetry < game->symmetries; symmetry++) {
        pw_state image;
        clear_state(work, &image);
        game->transform(game, state, symmetry, &image);
        slots[count] = game->index(game, &image);
        count += slots[count] < work->tier->count;
    }
    return count;
}

void pw_note_due(const tier_work *work, uint64_t slot, uint32_t code) {
    _Atomic uint32_t *due = &work->due[slot / CHUNK];
    uint32_t plies = plies_of(code), old = *due;
    while (plies < old && !atomic_compare_exchange_weak(due, &old, plies)) {
    }
}

void pw_assign(const tier_work *work, const void *state, uint64_t slot, uint32_t code) {
    uint64_t slots[IMAGES_MAX];
    for (int i = pw_image_slots(work, state, slot, slots); i-- > 0;) {
        store_code(work->tier, slots[i], code);
    }
    if (work->pending && code >= CODE_DECISIVE) {
        set_bit(work->pending, slot);
        pw_note_due(work, slot, code);
    }
}
