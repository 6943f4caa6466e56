/* Counting a table slot by slot. */
#include "analysis/stats/stats.h"

#include "base/error.h"
#include "base/parallel.h"
#include "table/scan.h"

#include <stdlib.h>

enum { BATCH = 1 << 16, SHARE = 256 };

typedef struct survey {
    const pw_game *game;
    const pw_stats_options *options;
    const pw_slots *slots;
    uint32_t stride;
    pw_census *census;
    /* The batch in work: its tier, that tier's slots counted over all tiers, and its first run. */
    const pw_tier *tier;
    uint64_t begin, end, run;
    pw_census_entry entries[BATCH];
} survey;

/* The slot that stands for the run of `stride` slots with this number, counted over all tiers. It
 * is scattered, lest the stride fall in step with the index. */
static uint64_t pick(const survey *work, uint64_t run) {
    return run * work->stride + (work->stride > 1 ? pw_mix(run) % work->stride : 0);
}

static bool look_at(const survey *work, const pw_tier *tier, uint64_t slot, pw_census_entry *entry,
                    pw_error *error) {
    const pw_game *game = work->game;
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
    } else if (!pw_table_value(work->slots->table, &state, &value, error)) {
        return false;
    }
    if (value.result == PW_DRAW && game->repetition == PW_REPEATER_LOSES) {
        value.result = PW_UNDECIDED;
    }
    *entry = pw_census_entry_of(game, &state, value, work->stride);
    return true;
}

static bool fill_entry(void *context, int thread, uint64_t i, pw_error *error) {
    (void)thread;
    survey *work = context;
    uint64_t slot = pick(work, work->run + i);
    work->entries[i].weight = 0;
    return slot < work->begin || slot >= work->end ||
           look_at(work, work->tier, slot - work->begin, &work->entries[i], error);
}

static bool count_tier(survey *work, const pw_tier *tier, pw_error *error) {
    work->tier = tier;
    work->begin = tier->number ? work->slots->ends[tier->number - 1] : 0;
    work->end = work->slots->ends[tier->number];
    uint64_t last_run = (work->end - 1) / work->stride;
    bool ok = true;
    for (work->run = work->begin / work->stride; ok && work->run <= last_run; work->run += BATCH) {
        int count = last_run - work->run < BATCH ? (int)(last_run - work->run) + 1 : BATCH;
        pw_loop loop = {fill_entry, work, count, .threads = work->options->threads};
        ok = pw_loop_run_light(&loop, SHARE, error);
        for (int i = 0; i < count && ok; i++) {
            ok = pw_census_add(work->census, work->entries[i], error);
        }
        ok =
            ok && pw_report(&work->options->progress, "counting",
                            (double)(work->run * work->stride) / (double)work->slots->total, error);
    }
    return ok;
}

/* Most slots are passed over by their code alone, without finding their position. */
static bool find_deepest(const survey *work, const pw_tier *tier, pw_error *error) {
    bool *shallow = pw_allocate(tier->palette_size, sizeof *shallow, error);
    for (uint64_t slot = 0; shallow && slot < tier->count; slot++) {
        uint32_t code = pw_code_at(tier->codes, tier->code_bytes, slot);
        if (shallow[code]) {
            continue;
        }
        pw_state state;
        shallow[code] = !pw_census_is_deep(work->census, tier->palette[code]);
        if (!shallow[code] && pw_tier_position(work->game, tier, slot, &state) &&
            pw_slot_is_live(work->game, &state, true)) {
            pw_census_offer(work->census, work->game, &state, tier->palette[code]);
        }
    }
    bool ok = shallow != NULL;
    free(shallow);
    return ok;
}

/* A deep position that is not stored is one move before a deep one that is. */
static bool offer_parents(const survey *work, const pw_deepest *deepest, pw_error *error) {
    const pw_game *game = work->game;
    for (int i = 0; i < deepest->count; i++) {
        pw_move unmoves[PW_MOVES_MAX];
        int count = game->unmoves(game, &deepest->states[i], unmoves);
        for (int j = 0; j < count; j++) {
            pw_state parent = deepest->states[i];
            pw_value value;
            game->unapply(game, &parent, unmoves[j]);
            if (!pw_slot_is_live(game, &parent, true)) {
                continue;
            }
            if (pw_table_value(work->slots->table, &parent, &value, error)) {
                pw_census_offer(work->census, game, &parent, value);
            } else if (error->status != PW_ERROR_MISSING) {
                return false;
            }
        }
    }
    return true;
}

static bool survey_tier(survey *work, pw_scan *scan, uint32_t number, pw_error *error) {
    if (work->slots->ends[number] == (number ? work->slots->ends[number - 1] : 0)) {
        return true;
    }
    pw_tier stored = {0};
    const pw_tier *tier = &stored;
    bool ok = scan ? (tier = pw_scan_focus(scan, number, error)) != NULL
                   : pw_table_read_tier(work->slots->table, number, work->options->threads, &stored,
                                        error);
    ok = ok && count_tier(work, tier, error) && find_deepest(work, tier, error);
    pw_tier_free(&stored);
    return ok;
}

bool pw_count_table(pw_table *table, uint32_t stride, const pw_stats_options *options,
                    pw_census *census, pw_error *error) {
    const pw_game *game = pw_table_game(table);
    pw_slots *slots = pw_slots_new(table, error);
    survey *work = slots ? pw_allocate(1, sizeof *work, error) : NULL;
    /* Only a kernel leaves slots out, and only an exact count needs them all worked out. */
    pw_scan *scan = NULL;
    bool ok = work &&
              (stride > 1 || !game->kernel || (scan = pw_scan_new(table, options->threads, error)));
    if (ok) {
        work->game = game;
        work->options = options;
        work->slots = slots;
        work->stride = stride;
        work->census = census;
    }
    for (uint32_t number = 0; ok && number < game->tiers; number++) {
        ok = survey_tier(work, scan, number, error);
    }
    if (ok && stride > 1 && game->kernel && game->unmoves) {
        pw_deepest stored[2] = {census->deepest[0], census->deepest[1]};
        ok = offer_parents(work, &stored[0], error) && offer_parents(work, &stored[1], error);
    }
    pw_scan_free(scan);
    free(work);
    free(slots);
    return ok;
}
