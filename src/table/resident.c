#include "table/resident.h"

#include "base/error.h"
#include "base/parallel.h"
#include "table/open.h"

#include <stdlib.h>
#include <string.h>

/* Past this, the tiers that the focus does not need are dropped. */
static const uint64_t spare_bytes = 1 << 30;

/* Worked-out tiers share one palette: a draw, then a loss and a win for each distance. Only kernels
 * leave slots out, and their one-byte codes cannot stand for more distances than this. */
enum { FULL_PALETTE_SIZE = 1 + 2 * 512 };

typedef struct held_tier {
    pw_tier tier;
    bool loaded;
    uint64_t needed_at; /* the latest focus that needed it */
} held_tier;

struct pw_resident {
    pw_table *table;
    int threads;
    uint64_t focuses, bytes, bytes_kept;
    held_tier held[];
};

pw_resident *pw_resident_new(pw_table *table, int threads, pw_error *error) {
    pw_resident *resident =
        pw_allocate(1, sizeof *resident + table->game->tiers * sizeof(held_tier), error);
    if (resident) {
        resident->table = table;
        resident->threads = threads > 1 ? threads : 1;
    }
    return resident;
}

void pw_resident_free(pw_resident *resident) {
    for (uint32_t number = 0; resident && number < resident->table->game->tiers; number++) {
        pw_tier_free(&resident->held[number].tier);
    }
    free(resident);
}

static pw_found fetch(void *values, const pw_place *place, pw_value *value, pw_error *error) {
    const held_tier *held = &((const pw_resident *)values)->held[place->tier];
    const pw_tier *tier = &held->tier;
    if (!held->loaded) {
        pw_fail(error, PW_ERROR_GAME, "a move leads to tier %u, which next_tiers does not list",
                place->tier);
        return PW_NOT_READ;
    }
    uint64_t slot = place->key ? pw_key_find(tier->keys, tier->count, tier->key_bytes, place->key)
                               : place->slot;
    if (slot >= tier->count) {
        return PW_NOT_STORED;
    }
    *value = pw_tier_value(tier, slot);
    return PW_FOUND;
}

pw_store pw_resident_store(pw_resident *resident) {
    return (pw_store){resident->table->game, resident, fetch};
}

bool pw_tier_position(const pw_game *game, const pw_tier *tier, uint64_t slot, void *state) {
    if (tier->keys) {
        memcpy(state, tier->keys + slot * tier->key_bytes, tier->key_bytes);
        return true;
    }
    memset(state, 0, game->state_size);
    return game->position_at(game, tier->number, slot, state);
}

static uint64_t bytes_of(const pw_tier *tier) {
    return tier->count * ((uint64_t)tier->code_bytes + tier->key_bytes);
}

static void replace(pw_resident *resident, held_tier *held, pw_tier tier, bool loaded) {
    resident->bytes += bytes_of(&tier) - bytes_of(&held->tier);
    pw_tier_free(&held->tier);
    held->tier = tier;
    held->loaded = loaded;
}

/* Lists a tier after those that it leads to. */
static int family_of(const pw_game *game, uint32_t number, uint32_t *family) {
    int count = game->next_tiers(game, number, family);
    family[count] = number;
    return count + 1;
}

static bool load_family(pw_resident *resident, uint32_t number, pw_error *error) {
    uint32_t family[PW_NEXT_TIERS_MAX + 1];
    int count = family_of(resident->table->game, number, family);
    for (int i = 0; i < count; i++) {
        held_tier *held = &resident->held[family[i]];
        held->needed_at = resident->focuses;
        if (!held->loaded) {
            pw_tier tier;
            if (!pw_table_read_tier(resident->table, family[i], resident->threads, &tier, error)) {
                return false;
            }
            replace(resident, held, tier, true);
        }
    }
    return true;
}

typedef struct filling {
    pw_store store;
    const pw_tier *stored;
    uint16_t *codes;
} filling;

static bool work_out_slot(void *context, int thread, uint64_t slot, pw_error *error) {
    (void)thread;
    const filling *work = context;
    const pw_store *store = &work->store;
    const pw_tier *stored = work->stored;
    pw_value value = {PW_DRAW, 0};
    pw_state state;
    if (slot < stored->count) {
        value = pw_tier_value(stored, slot);
    } else if (pw_tier_position(store->game, stored, slot, &state) &&
               !pw_look_up(store, &state, &value, error)) {
        return false;
    }
    uint64_t wide = 1 + 2 * (uint64_t)value.plies + (value.result == PW_WIN);
    work->codes[slot] = pw_value_is_decisive(value) ? (uint16_t)wide : 0;
    return wide < FULL_PALETTE_SIZE ||
           pw_fail_damaged(error, "the table", "a distance is longer than any that it can hold");
}

static bool work_out_slots(pw_resident *resident, const pw_tier *stored, pw_tier *full,
                           pw_error *error) {
    filling work = {pw_resident_store(resident), stored, full->codes};
    pw_loop loop = {work_out_slot, &work, full->count, .threads = resident->threads};
    return pw_loop_run_light(&loop, 1 << 12, error) || pw_advise_rebuilding(work.store.game, error);
}

/* Makes a tier that is loaded hold all its slots. */
static bool fill(pw_resident *resident, uint32_t number, pw_error *error) {
    const pw_game *game = resident->table->game;
    held_tier *held = &resident->held[number];
    pw_tier full = {
        .number = number,
        .count = game->index ? game->tier_size(game, number) : held->tier.count,
        .code_bytes = 2,
        .palette_size = FULL_PALETTE_SIZE,
    };
    if (full.count == held->tier.count) {
        return true;
    }
    if (!load_family(resident, number, error) || !pw_tier_allocate(&full, error) ||
        !work_out_slots(resident, &held->tier, &full, error)) {
        pw_tier_free(&full);
        return false;
    }
    full.palette[0] = (pw_value){PW_DRAW, 0};
    for (uint32_t code = 1; code < FULL_PALETTE_SIZE; code++) {
        full.palette[code] = (pw_value){code % 2 ? PW_LOSS : PW_WIN, (code - 1) / 2};
    }
    replace(resident, held, full, true);
    return true;
}

static void drop_unneeded(pw_resident *resident) {
    for (uint32_t number = 0; number < resident->table->game->tiers; number++) {
        if (resident->held[number].needed_at != resident->focuses) {
            replace(resident, &resident->held[number], (pw_tier){0}, false);
        }
    }
}

const pw_tier *pw_resident_focus(pw_resident *resident, uint32_t number, pw_error *error) {
    resident->focuses++;
    if (!load_family(resident, number, error)) {
        return NULL;
    }
    if (resident->bytes > resident->bytes_kept + spare_bytes) {
        drop_unneeded(resident);
        resident->bytes_kept = resident->bytes;
    }
    uint32_t family[PW_NEXT_TIERS_MAX + 1];
    int count = family_of(resident->table->game, number, family);
    for (int i = 0; i < count; i++) {
        if (!fill(resident, family[i], error)) {
            return NULL;
        }
    }
    return &resident->held[number].tier;
}
