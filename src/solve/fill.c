/* Getting one tier's values: from the checkpoint, a tuned kernel or the generic solver. */
#include "solve/run.h"

#include "base/error.h"
#include "solve/generic/generic.h"

#include <unistd.h>

static bool index_keys(pw_held *held, pw_error *error) {
    const pw_tier *tier = &held->tier;
    return !tier->key_bytes || pw_finder_build(&held->finder, tier->keys, tier->key_bytes,
                                               tier->count, tier->count, error);
}

bool pw_run_load_tier(const pw_run *run, pw_held *held, int threads, pw_error *error) {
    char path[PW_PATH_MAX];
    pw_extent extent;
    if (!pw_checkpoint_find(&run->checkpoint, held->number, path, &extent, error)) {
        return false;
    }
    bool ok = pw_section_read(run->game, held->number, extent, threads, &held->tier, error);
    close(extent.fd);
    return ok && index_keys(held, error);
}

static bool solve_by_kernel(pw_run *run, pw_tier *tier, int threads, pw_progress progress,
                            pw_error *error) {
    tier->palette_size = UINT8_MAX + 1;
    if (!(tier->palette = pw_allocate(tier->palette_size, sizeof *tier->palette, error)) ||
        !(tier->codes = pw_shelf_pages(&run->shelf, tier->count, error))) {
        return false;
    }
    for (uint32_t code = 0; code < tier->palette_size; code++) {
        tier->palette[code] = run->kernel->value_of((uint8_t)code);
    }
    uint32_t numbers[PW_NEXT_TIERS_MAX];
    const uint8_t *next[PW_NEXT_TIERS_MAX];
    int count = run->game->next_tiers(run->game, tier->number, numbers);
    for (int i = 0; i < count; i++) {
        const pw_held *held = run->shelf.held[numbers[i]];
        next[i] = held ? held->tier.codes : NULL;
    }
    pw_kernel_job job = {
        run->game, tier->number, next, tier->codes, threads, run->options.cpu, progress,
    };
    return run->kernel->solve(&job, error);
}

static bool read_keys(const pw_run *run, pw_tier *tier, pw_error *error) {
    return !tier->key_bytes ||
           pw_read_at(run->keys.fd, tier->keys, tier->count * tier->key_bytes,
                      run->key_offset[tier->number]) ||
           pw_fail_errno(error, "read", run->keys.path);
}

bool pw_run_solve_tier(pw_run *run, pw_held *held, int threads, pw_progress progress,
                       pw_error *error) {
    pw_tier *tier = &held->tier;
    *tier = (pw_tier){.number = held->number,
                      .count = run->plan.count[held->number],
                      .key_bytes = pw_run_key_bytes(run),
                      .code_bytes = 1,
                      .palette_size = 1};
    if (run->kernel) {
        return solve_by_kernel(run, tier, threads, progress, error);
    }
    pw_generic_job job = {run->game, held, &run->shelf, threads, progress};
    return pw_tier_allocate(tier, error) && read_keys(run, tier, error) &&
           index_keys(held, error) && pw_generic_solve(&job, error);
}
