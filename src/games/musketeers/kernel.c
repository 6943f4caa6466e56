/* The tuned solver: shares a tier's placements among threads. */
#include "games/musketeers/kernel.h"

#include "base/error.h"
#include "base/machine.h"

#include <omp.h>
#include <stdatomic.h>
#include <string.h>

static uint64_t stored(const pw_game *game, uint32_t tier) {
    return musketeers_side_slots(game->data, tier) + SPARE_SLOTS;
}

/* The enemies are to move, and the code is the musketeers' score. */
static pw_value value_of(uint8_t code) {
    if (code == NO_SCORE || code > WON) {
        return (pw_value){PW_UNDECIDED, 0};
    }
    return code < EVEN ? (pw_value){PW_WIN, code - LOST} : (pw_value){PW_LOSS, WON - code};
}

static int useful_threads(int threads) {
    return threads < PLACEMENTS_MAX ? threads : PLACEMENTS_MAX;
}

static uint64_t scratch_bytes(const pw_game *game, uint32_t tier, int threads) {
    (void)game, (void)tier;
    return useful_threads(threads) * sizeof(musketeers_scratch);
}

static bool solve(const pw_kernel_job *job, pw_error *error) {
    const musketeers_layout *layout = job->game->data;
    uint64_t bytes = scratch_bytes(job->game, job->tier, job->threads);
    musketeers_scratch *scratch = pw_pages_allocate(bytes, error);
    if (!scratch) {
        return false;
    }
    musketeers_placement_solver *solve_placement =
        PW_CHOOSE_PATH(pw_musketeers_solve_placement, job->cpu);
    int placements = layout->placement_count[musketeers_tier_colour(job->tier)];
    atomic_bool cancelled = false;
#pragma omp parallel for schedule(dynamic) num_threads(useful_threads(job->threads))
    for (int number = 0; number < placements; number++) {
        if (omp_get_thread_num() == 0 && !atomic_load(&cancelled) &&
            !pw_report(&job->progress, "solving", (double)number / placements, error)) {
            atomic_store(&cancelled, true);
        }
        if (!atomic_load(&cancelled)) {
            solve_placement(job, number, &scratch[omp_get_thread_num()]);
        }
    }
    memset(job->codes + musketeers_side_slots(layout, job->tier), NO_SCORE, SPARE_SLOTS);
    pw_pages_free(scratch, bytes);
    return !atomic_load(&cancelled);
}

void pw_musketeers_set_kernel(pw_game *game) {
    static const pw_kernel kernel = {.stored = stored,
                                     .value_of = value_of,
                                     .scratch = scratch_bytes,
                                     .solve = solve,
                                     .nanoseconds = 7,
                                     .table_bytes = 0.2};
    game->kernel = &kernel;
}
