/* Drawing positions at random. */
#include "analysis/stats/stats.h"

#include "base/error.h"
#include "table/tiers.h"

#include <plywise/notation.h>
#include <stdlib.h>
#include <string.h>

enum { TRIES_MAX = 10000000, GAME_PLIES_MAX = 200 };

pw_slots *pw_slots_new(pw_table *table, pw_error *error) {
    const pw_game *game = pw_table_game(table);
    pw_slots *slots = pw_allocate(1, sizeof *slots + game->tiers * sizeof *slots->ends, error);
    if (!slots) {
        return NULL;
    }
    slots->table = table;
    for (uint32_t tier = 0; tier < game->tiers; tier++) {
        uint64_t size;
        if (!pw_table_slots(table, tier, &size, error)) {
            free(slots);
            return NULL;
        }
        slots->ends[tier] = slots->total += size;
    }
    return slots;
}

bool pw_slot_is_live(const pw_game *game, const void *state, bool strictly) {
    pw_value value;
    if (game->outcome(game, state) != PW_UNDECIDED ||
        (game->shortcut && game->shortcut(game, state, &value))) {
        return false;
    }
    if (!strictly) {
        return true;
    }
    char text[PW_POSITION_TEXT_MAX];
    pw_state parsed;
    pw_error refusal;
    game->format(game, state, text);
    return pw_parse_position(game, text, &parsed, &refusal);
}

static uint32_t tier_of(const pw_slots *slots, uint32_t tiers, uint64_t slot) {
    uint32_t low = 0;
    for (uint32_t high = tiers - 1; low < high;) {
        uint32_t middle = low + (high - low) / 2;
        if (slots->ends[middle] <= slot) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return low;
}

bool pw_draw_slot(const pw_slots *slots, pw_random *random, void *state, pw_error *error) {
    const pw_game *game = pw_table_game(slots->table);
    for (int tries = 0; slots->total && tries < TRIES_MAX; tries++) {
        uint64_t slot = pw_random_below(random, slots->total);
        uint32_t tier = tier_of(slots, game->tiers, slot);
        slot -= tier ? slots->ends[tier - 1] : 0;
        pw_state held = {0};
        bool found;
        if (!pw_table_position(slots->table, tier, slot, &held, &found, error)) {
            return false;
        }
        if (!found) {
            continue;
        }
        int symmetry = (int)pw_random_below(random, game->symmetries);
        if (symmetry) {
            game->transform(game, &held, symmetry, memset(state, 0, game->state_size));
        } else {
            memcpy(state, &held, game->state_size);
        }
        if (!pw_slot_is_live(game, state, true)) {
            continue;
        }
        /* Where an index has gaps, the table holds no value for what leads into one. */
        pw_value value;
        pw_error cause;
        if (!game->index || game->kernel || pw_table_value(slots->table, state, &value, &cause)) {
            return true;
        }
        if (cause.status != PW_ERROR_MISSING) {
            return pw_fail(error, cause.status, "%s", cause.message);
        }
    }
    return pw_fail(error, PW_ERROR_MISSING, "the table of %s holds no position to draw",
                   game->name);
}

bool pw_draw_played(const pw_game *game, pw_random *random, void *state, pw_error *error) {
    pw_state now;
    pw_move moves[PW_MOVES_MAX];
    pw_start(game, &now);
    int seen = 0;
    for (int count; seen < GAME_PLIES_MAX && (count = pw_moves(game, &now, moves)) > 0;) {
        if (pw_random_below(random, ++seen) == 0) {
            memcpy(state, &now, game->state_size);
        }
        game->apply(game, &now, moves[pw_random_below(random, count)]);
    }
    return seen > 0 || pw_fail(error, PW_ERROR_MISSING, "%s is over at its start", game->name);
}
