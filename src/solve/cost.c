/* What a solve will take in time, memory and disk, and the refusal of one that takes too much. */
#include "solve/run.h"

#include "base/error.h"
#include "base/machine.h"
#include "base/text.h"
#include "solve/generic/generic.h"
#include "solve/room.h"
#include "solve/survey.h"

#include <math.h>

enum {
    MIB = 1 << 20,
    BOOKKEEPING_PER_TIER = 96, /* the plan, the checkpoint, the shelf and the table's directory */
    SPARE_MEMORY = 3 * MIB,    /* code that is yet to be paged in, stacks and buffers */
    SECTION_FRAME = 128,
};

/* A guess for the generic solver, at the low end of what its tables take. */
static const double GENERIC_TABLE_BYTES = 0.1;

/* Keys are counted in 32 bits. */
static const uint64_t KEYED_MAX = PW_FINDER_MAX;

static pw_short_text time_text(double seconds) {
    const double day = 86400, year = 365.25 * day;
    pw_short_text text = pw_duration_text(fmin(seconds, 2 * day));
    if (seconds > 2 * year) {
        snprintf(text.text, sizeof text.text, "%.30s years", pw_count_text(seconds / year).text);
    } else if (seconds > 2 * day) {
        snprintf(text.text, sizeof text.text, "%.0f days", seconds / day);
    }
    return text;
}

uint64_t pw_run_held_bytes(const pw_run *run, uint32_t tier) {
    const pw_saved *saved = run->checkpoint.saved;
    if (saved && saved[tier].size) {
        return saved[tier].held_bytes;
    }
    uint64_t count = run->plan.count[tier];
    return count ? pw_held_bytes(count, 1, pw_run_key_bytes(run), UINT8_MAX + 1) : 0;
}

uint64_t pw_run_scratch(const pw_run *run, uint32_t tier, int threads) {
    return run->kernel ? run->kernel->scratch(run->game, tier, threads)
                       : pw_generic_scratch(run->game, run->plan.count[tier]);
}

bool pw_run_refuse_memory(const pw_run *run, uint64_t bytes, bool at_least, pw_error *error) {
    /* A little more, so that the figure can be given to --memory as it is printed. */
    uint64_t need = pw_sum(pw_sum(bytes, run->overhead), bytes / 100 + MIB / 2);
    return pw_fail(error, PW_ERROR_TOO_BIG, "solving %s needs %s%s of memory, and the limit is %s",
                   run->game->name, at_least ? "at least " : "", pw_size_text(need).text,
                   pw_size_text(run->options.memory).text);
}

bool pw_run_check_time(const pw_run *run, uint64_t slots, bool at_least, pw_error *error) {
    int workers = run->options.threads * pw_team_size(run->team);
    double seconds = (double)slots * run->slot_seconds / workers;
    /* Listing positions is at most half of the work, however slow the machine turns out. */
    seconds = at_least ? fmax(seconds, 2 * (pw_now() - run->started_at)) : seconds;
    return run->options.max_seconds <= 0 || seconds <= run->options.max_seconds ||
           pw_fail(error, PW_ERROR_TOO_BIG,
                   "solving %s takes %s %s for its %s%s positions; run `plywise solve %s`",
                   run->game->name, at_least ? "at least" : "about", time_text(seconds).text,
                   pw_count_text(slots).text, at_least ? " or more" : "", run->game->argument);
}

/* The first rank alone looks at the disk before it has made the folder: a network file system would
 * remember for the others that it was missing. */
static bool may_look_at_disk(const pw_run *run) {
    return run->team->rank == 0;
}

bool pw_run_check_disk(const pw_run *run, pw_error *error) {
    const pw_plan *plan = &run->plan;
    double each = run->kernel ? run->kernel->table_bytes : GENERIC_TABLE_BYTES;
    double table = (double)plan->slots * (each + (double)pw_run_key_bytes(run) / 16) +
                   (double)plan->tiers * SECTION_FRAME;
    double checkpoint = fmax(table - (double)run->checkpoint.kept_bytes, 0);
    double copy = pw_run_saves_in_order(run) ? 0 : table;
    uint64_t need = (uint64_t)fmin(checkpoint + copy, 0x1p63), room = pw_disk_free(run->path);
    return need <= room ||
           pw_fail(error, PW_ERROR_TOO_BIG,
                   "solving %s needs about %s of disk, and %s is free for %s", run->game->name,
                   pw_size_text(need).text, pw_size_text(room).text, run->path);
}

/* The most that a tier and those that it leads to take at once. */
static uint64_t peak_bytes(const pw_run *run) {
    uint64_t peak = 0;
    for (uint32_t i = 0; i < run->plan.tiers; i++) {
        uint32_t tier = run->plan.order[i], next[PW_NEXT_TIERS_MAX];
        uint64_t bytes = pw_run_held_bytes(run, tier);
        if (bytes < UINT64_MAX / 2) {
            bytes = pw_sum(bytes, pw_run_scratch(run, tier, run->options.threads));
        }
        for (int n = run->game->next_tiers(run->game, tier, next); n-- > 0;) {
            bytes = pw_sum(bytes, pw_run_held_bytes(run, next[n]));
        }
        peak = bytes > peak ? bytes : peak;
    }
    return peak;
}

bool pw_run_plan(pw_run *run, pw_error *error) {
    if (!pw_plan_order(&run->plan, run->game, error)) {
        return false;
    }
    if (run->plan.slots == UINT64_MAX) {
        return pw_fail(error, PW_ERROR_TOO_BIG, "%s has too many positions to solve",
                       run->game->name);
    }
    uint64_t peak = peak_bytes(run);
    while (peak > pw_run_budget(run) && run->may_drop_threads && run->options.threads > 1) {
        int dropped = run->options.threads / 2;
        run->options.threads -= dropped;
        run->overhead -= (uint64_t)dropped * PW_SECTION_SCRATCH;
        peak = peak_bytes(run);
    }
    return peak <= pw_run_budget(run) || pw_run_refuse_memory(run, peak, false, error);
}

static bool weigh_indexed(pw_run *run, pw_error *error) {
    const pw_game *game = run->game;
    for (uint32_t tier = 0; tier < game->tiers; tier++) {
        run->plan.count[tier] = (run->kernel ? run->kernel->stored : game->tier_size)(game, tier);
    }
    if (!pw_run_plan(run, error)) {
        return false;
    }
    run->slot_seconds =
        run->kernel ? run->kernel->nanoseconds * 1e-9 : pw_survey_slot_seconds(game, &run->plan);
    /* A checkpoint may hold much of what is needed; that is looked into under the lock. */
    pw_folder folder;
    bool later = !may_look_at_disk(run) ||
                 (pw_folder_init(&folder, run->path, NULL) && pw_folder_exists(&folder));
    return (later || pw_run_check_disk(run, error)) &&
           pw_run_check_time(run, run->plan.slots, false, error);
}

static bool weigh_keyed(pw_run *run, pw_error *error) {
    const pw_game *game = run->game;
    uint64_t least;
    if (!pw_survey_positions(game, &least, error)) {
        return false;
    }
    run->slot_seconds = pw_survey_slot_seconds(game, &run->plan);
    uint64_t bytes = pw_held_bytes(least / game->tiers, 1, game->state_size, 0);
    if (bytes > pw_run_budget(run)) {
        return pw_run_refuse_memory(run, bytes, true, error);
    }
    if (least > KEYED_MAX) {
        return pw_fail(error, PW_ERROR_TOO_BIG,
                       "%s has at least %s positions, which would take %s; a game with no index "
                       "may have %s",
                       game->name, pw_count_text(least).text,
                       pw_size_text(pw_product(least, game->state_size + 1)).text,
                       pw_count_text(KEYED_MAX).text);
    }
    return pw_run_check_time(run, least, true, error);
}

bool pw_run_weigh(pw_run *run, pw_error *error) {
    const pw_game *game = run->game;
    if (game->tiers > PW_TIERS_MAX) {
        return pw_fail(error, PW_ERROR_TOO_BIG, "%s has %s tiers, and the limit is %s", game->name,
                       pw_count_text(game->tiers).text, pw_count_text(PW_TIERS_MAX).text);
    }
    run->overhead = pw_memory_resident() + SPARE_MEMORY +
                    (uint64_t)run->options.threads * PW_SECTION_SCRATCH +
                    (uint64_t)game->tiers * BOOKKEEPING_PER_TIER;
    if (game->tiers > MIB && !pw_run_budget(run)) {
        return pw_run_refuse_memory(run, 0, true, error);
    }
    return pw_plan_open(&run->plan, game, error) &&
           (game->index ? weigh_indexed(run, error) : weigh_keyed(run, error));
}
