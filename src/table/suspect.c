#include "table/suspect.h"

#include "base/error.h"
#include "base/random.h"
#include "game/slot.h"

#include <stdlib.h>
#include <string.h>

enum { SAMPLE = 1 << 17, PLIES_IN_A_BYTE = 125 };

uint64_t pw_suspect_stride(uint64_t slots) {
    return slots <= SAMPLE ? 1 : (slots / SAMPLE + 1) | 1; /* odd, so as to meet both sides */
}

static bool suspect(const pw_catalogue *catalogue, const char *fault, pw_error *error) {
    return pw_fail(error, PW_ERROR_MISSING, "%s may be wrong: Plywise 0.1.0 wrote it, and %s",
                   catalogue->extent.name, fault);
}

static bool clear_position(const pw_game *game, const pw_catalogue *catalogue,
                           const pw_state *state, pw_error *error) {
    pw_move moves[PW_MOVES_MAX];
    for (int i = pw_needs_slot(game, state) ? game->moves(game, state, moves) : 0; i-- > 0;) {
        pw_state child;
        pw_child(game, state, moves[i], &child);
        if (pw_is_extra_turn(game, state, &child)) {
            return suspect(catalogue, "knew nothing of extra turns", error);
        }
        if (game->index && pw_needs_slot(game, &child) &&
            game->index(game, &child) == PW_NO_INDEX) {
            return suspect(catalogue, "took a position with no slot for a draw", error);
        }
    }
    return true;
}

static bool clear_slots(const pw_game *game, const pw_catalogue *catalogue, uint64_t stride,
                        pw_error *error) {
    uint32_t tier = catalogue->footer.tier;
    for (uint64_t slot = pw_mix(tier) % stride; slot < catalogue->footer.count; slot += stride) {
        pw_state state;
        memset(&state, 0, game->state_size);
        if (game->position_at(game, tier, slot, &state) &&
            !clear_position(game, catalogue, &state, error)) {
            return false;
        }
    }
    return true;
}

static bool clear_keys(const pw_game *game, const pw_catalogue *catalogue, uint64_t stride,
                       pw_error *error) {
    const pw_footer *footer = &catalogue->footer;
    unsigned char decoded[PW_BLOCK_BYTES];
    pw_decoder *decoder = pw_decoder_new(error);
    bool ok = decoder != NULL;
    for (uint64_t block = pw_mix(footer->tier) % stride; ok && block < catalogue->blocks;
         block += stride) {
        size_t slots = pw_block_slots(footer, block);
        const unsigned char *keys = decoded + slots * footer->code_bytes;
        ok = pw_block_decode(catalogue, block, decoder, decoded, error);
        for (size_t slot = 0; ok && slot < slots; slot++) {
            pw_state state;
            memcpy(&state, keys + slot * footer->key_bytes, footer->key_bytes);
            ok = clear_position(game, catalogue, &state, error);
        }
    }
    pw_decoder_free(decoder);
    return ok;
}

bool pw_clear_of_suspicion(const pw_game *game, const pw_catalogue *catalogue, uint64_t stride,
                           pw_error *error) {
    /* Its lists of parents could give way to wider codes, and it then overlooked positions. */
    bool had_lists = !game->acyclic && !game->unmoves;
    for (uint32_t code = 0; had_lists && code < catalogue->footer.palette_size; code++) {
        if (catalogue->palette[code].plies >= PLIES_IN_A_BYTE) {
            return suspect(catalogue, "could miss long wins when it was short of memory", error);
        }
    }
    return (game->index ? clear_slots : clear_keys)(game, catalogue, stride, error);
}
