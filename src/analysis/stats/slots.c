/* Counting a table slot by slot. */
#include "analysis/stats/census.h"

#include "base/error.h"
#include "base/parallel.h"
#include "base/random.h"
#include "game/slot.h"
#include "table/open.h"
#include "table/tiers.h"

#include <plywise/notation.h>
#include <stdlib.h>

enum { BATCH = 1 << 18, SHARE = 1024 };

typedef struct counter {
    pw_table *table;
    const pw_game *game;
    const pw_stats_options *options;
    const uint64_t *first_slots;
    pw_stats *stats;
    pw_store store;
    /* The batch in hand: its tier and its first run. */
    const pw_tier *tier;
    uint64_t run;
    pw_census_entry *entries;
} counter;

uint64_t *pw_number_slots(pw_table *table, pw_error *error) {
    uint32_t tiers = pw_table_game(table)->tiers;
    uint64_t *first_slots = pw_allocate(tiers + (size_t)1, sizeof *first_slots, error);
    for (uint32_t tier = 0; first_slots && tier < tiers; tier++) {
        if (!pw_table_slots(table, tier, &first_slots[tier + 1], error)) {
            free(first_slots);
            return NULL;
        }
        first_slots[tier + 1] += first_slots[tier];
    }
    return first_slots;
}

bool pw_slot_is_live(const pw_game *game, const void *state, bool strictly) {
    if (!pw_needs_slot(game, state)) {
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

static bool look_at(const counter *self, const pw_tier *tier, uint64_t slot, pw_census_entry *entry,
                    pw_error *error) {
    const pw_game *game = self->game;
    pw_state state;
    pw_value value;
    /* The index that goes with a kernel has no impossible positions, and too many to parse. */
    bool strictly = !game->kernel;
    if (!pw_tier_position(game, tier, slot, &state) || !pw_slot_is_live(game, &state, strictly)) {
        return true;
    }
    if (slot < tier->count) {
        value = pw_tier_value(tier, slot);
        if (value.result == PW_UNDECIDED) {
            return true; /* not held: it leads to a position that has no slot */
        }
    } else if (!pw_work_out(&self->store, &state, &value, error)) {
        return pw_advise_rebuilding(game, error);
    }
    if (value.result == PW_DRAW && game->repetition == PW_REPEATER_LOSES) {
        value.result = PW_UNDECIDED;
    }
    *entry = pw_census_entry_of(game, &state, value, self->stats->stride);
    return true;
}

/* One slot stands for each run of `stride`: a scattered one, lest it keep step with the index. */
static bool fill_entry(void *context, int thread, uint64_t i, pw_error *error) {
    (void)thread;
    counter *self = context;
    const uint64_t *first = &self->first_slots[self->tier->number];
    uint64_t run = self->run + i, stride = self->stats->stride;
    uint64_t slot = run * stride + (stride > 1 ? pw_mix(run) % stride : 0);
    self->entries[i].weight = 0;
    return slot < first[0] || slot >= first[1] ||
           look_at(self, self->tier, slot - first[0], &self->entries[i], error);
}

static bool add_entry(const counter *self, int i, pw_error *error) {
    pw_census_entry entry = self->entries[i];
    uint64_t slot = self->run + i - self->first_slots[self->tier->number];
    pw_state state;
    /* find_longest sees only the slots that are stored. */
    if (self->stats->stride == 1 && slot >= self->tier->count &&
        pw_census_is_long(self->stats, entry.value) &&
        pw_tier_position(self->game, self->tier, slot, &state) &&
        pw_slot_is_live(self->game, &state, true)) {
        pw_census_offer(self->stats, self->game, &state, entry.value);
    }
    return pw_census_add(self->stats, entry, error);
}

static bool count_slots(counter *self, pw_error *error) {
    const uint64_t *first = &self->first_slots[self->tier->number];
    uint64_t stride = self->stats->stride, last_run = (first[1] - 1) / stride;
    bool ok = true;
    for (self->run = first[0] / stride; ok && self->run <= last_run; self->run += BATCH) {
        int count = last_run - self->run < BATCH ? (int)(last_run - self->run) + 1 : BATCH;
        pw_loop loop = {fill_entry, self, count, .threads = self->options->threads};
        ok = pw_loop_run_light(&loop, SHARE, error);
        for (int i = 0; i < count && ok; i++) {
            ok = !self->entries[i].weight || add_entry(self, i, error);
        }
        ok = ok && pw_report(&self->options->progress, "counting",
                             (double)(self->run * stride) / (double)self->stats->slots, error);
    }
    return ok;
}

/* Most slots are passed over by their code alone, without finding their position. */
static bool find_longest(const counter *self, const pw_tier *tier, pw_error *error) {
    bool *too_short = pw_allocate(tier->palette_size, sizeof *too_short, error);
    for (uint64_t slot = 0; too_short && slot < tier->count; slot++) {
        uint32_t code = pw_code_at(tier->codes, tier->code_bytes, slot);
        if (too_short[code]) {
            continue;
        }
        pw_state state;
        too_short[code] = !pw_census_is_long(self->stats, tier->palette[code]);
        if (!too_short[code] && pw_tier_position(self->game, tier, slot, &state) &&
            pw_slot_is_live(self->game, &state, true)) {
            pw_census_offer(self->stats, self->game, &state, tier->palette[code]);
        }
    }
    bool ok = too_short != NULL;
    free(too_short);
    return ok;
}

/* A long result that is not stored is one move before a long one that is. */
static bool offer_parents(const counter *self, const pw_longest *longest, pw_error *error) {
    const pw_game *game = self->game;
    for (int i = 0; i < longest->count; i++) {
        pw_move unmoves[PW_MOVES_MAX];
        int count = game->unmoves(game, &longest->states[i], unmoves);
        for (int j = 0; j < count; j++) {
            pw_state parent = longest->states[i];
            pw_value value;
            pw_error cause;
            game->unapply(game, &parent, unmoves[j]);
            if (!pw_slot_is_live(game, &parent, true)) {
                continue;
            }
            if (pw_table_value(self->table, &parent, &value, &cause)) {
                pw_census_offer(self->stats, game, &parent, value);
            } else if (!pw_is_only_missing(&cause, error)) {
                return false;
            }
        }
    }
    return true;
}

static bool count_tier(counter *self, uint32_t number, pw_error *error) {
    pw_tier stored = {0};
    self->tier = &stored;
    bool ok = pw_table_read_tier(self->table, number, self->options->threads, &stored, error) &&
              count_slots(self, error) && find_longest(self, &stored, error);
    self->tier = NULL;
    pw_tier_free(&stored);
    return ok;
}

bool pw_count_table(pw_table *table, const uint64_t *first_slots, const pw_stats_options *options,
                    pw_stats *stats, pw_error *error) {
    const pw_game *game = pw_table_game(table);
    pw_census_entry *entries = pw_allocate(BATCH, sizeof *entries, error);
    counter self = {
        table, game, options, first_slots, stats, pw_table_store(table), .entries = entries};
    bool ok = entries != NULL;
    for (uint32_t tier = 0; ok && tier < game->tiers; tier++) {
        ok = first_slots[tier] == first_slots[tier + 1] || count_tier(&self, tier, error);
    }
    if (ok && stats->stride > 1 && game->kernel && game->unmoves) {
        pw_longest stored[2] = {stats->longest[0], stats->longest[1]};
        ok = offer_parents(&self, &stored[0], error) && offer_parents(&self, &stored[1], error);
    }
    free(entries);
    return ok;
}
