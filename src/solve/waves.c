/* Works through the schedule. A wave's tiers are dealt out to the ranks, and each rank takes its
 * own in batches: one large tier on all its threads, or many small ones on a thread each. */
#include "solve/memory.h"

#include "base/error.h"
#include "base/parallel.h"

#include <inttypes.h>
#include <math.h>
#include <stdlib.h>

/* In seconds of work for each thread: a tier worth splitting, and a batch that is full. */
static const double LARGE_TIER = 0.01, FULL_BATCH = 0.25;

enum { BATCH_MAX = 1024 };

typedef struct wave_work {
    pw_run *run;
    uint32_t *mine; /* this rank's part of the wave */
    uint32_t mine_count;
    uint64_t *rank_slots;

    const uint32_t *batch;
    uint32_t batch_count;
    pw_batch_memory memory;
    uint32_t *missing; /* what the batch must load */
    uint32_t missing_count;
    pw_packed packed[BATCH_MAX];
    int tier_threads;

    /* In slots of the whole solve, of which this rank's batch stands for its share. */
    double done, batch_worth, reported;
    char stage[80];
} wave_work;

static bool is_finished(const pw_run *run, uint32_t tier) {
    return run->checkpoint.saved[tier].size != 0;
}

/* Every rank deals alike. Returns the slots that the wave has left. */
static uint64_t deal(wave_work *self, uint32_t wave) {
    const pw_run *run = self->run;
    const pw_schedule *schedule = &run->schedule;
    uint64_t slots = 0;
    uint32_t count = 0;
    for (uint32_t i = schedule->wave_start[wave]; i < schedule->wave_start[wave + 1]; i++) {
        if (!is_finished(run, schedule->order[i])) {
            self->mine[count++] = schedule->order[i];
            slots += schedule->count[schedule->order[i]];
        }
    }
    self->mine_count = pw_schedule_deal(schedule, self->mine, count, run->ranks->rank,
                                        run->ranks->count, self->rank_slots);
    return slots;
}

static double seconds_each(const pw_run *run, uint32_t tier) {
    return (double)run->schedule.count[tier] * run->slot_seconds / run->options.threads;
}

static bool pin(wave_work *self, uint32_t tier, pw_error *error) {
    pw_run *run = self->run;
    uint32_t next[PW_NEXT_TIERS_MAX];
    for (int i = 0, count = run->game->next_tiers(run->game, tier, next); i < count; i++) {
        if (!run->schedule.count[next[i]]) {
            continue;
        }
        if (!run->cache.tiers[next[i]]) {
            self->missing[self->missing_count++] = next[i];
        }
        if (!pw_tier_cache_pin(&run->cache, next[i], pw_memory_of_tier(run, next[i]), error)) {
            return false;
        }
    }
    return pw_tier_cache_pin(&run->cache, tier, pw_memory_of_tier(run, tier), error) != NULL;
}

/* Takes tiers from `first` on. */
static bool gather_batch(wave_work *self, uint32_t first, pw_error *error) {
    pw_run *run = self->run;
    self->batch = &self->mine[first];
    self->batch_count = self->missing_count = 0;
    self->memory = (pw_batch_memory){0};
    double seconds = 0;
    while (first + self->batch_count < self->mine_count && self->batch_count < BATCH_MAX &&
           seconds < FULL_BATCH) {
        uint32_t tier = self->batch[self->batch_count];
        bool large = seconds_each(run, tier) >= LARGE_TIER;
        if ((large && self->batch_count) || !pw_memory_admits(run, &self->memory, tier)) {
            break;
        }
        if (!pin(self, tier, error)) {
            return false;
        }
        self->batch_count++;
        seconds += large ? FULL_BATCH : seconds_each(run, tier);
    }
    self->tier_threads = self->batch_count == 1 ? run->options.threads : 1;
    return pw_memory_reserve(run, &self->memory, error);
}

/* Turns a fraction of the batch into one of the whole solve. */
static bool report_batch(void *context, const char *stage, double fraction) {
    wave_work *self = context;
    const pw_run *run = self->run;
    self->reported = fmax(self->reported, self->done + self->batch_worth * fmax(fraction, 0));
    return pw_report(&run->options.progress, run->schedule.tiers > 1 ? self->stage : stage,
                     fmin(self->reported / (double)run->schedule.slots, 1), NULL);
}

static bool load_step(void *context, int thread, uint64_t item, pw_error *error) {
    (void)thread;
    const wave_work *self = context;
    const pw_run *run = self->run;
    int threads = self->missing_count == 1 ? run->options.threads : 1;
    return pw_run_load_tier(run, run->cache.tiers[self->missing[item]], threads, error);
}

static bool pack(const pw_tier *tier, const char *name, pw_packed *packed, pw_error *error) {
    FILE *memory = open_memstream(&packed->bytes, &packed->size);
    if (!memory) {
        return pw_fail_errno(error, "write", name);
    }
    bool ok = pw_section_write(tier, 1, memory, name, error);
    return (fclose(memory) == 0 || pw_fail_errno(error, "write", name)) && ok;
}

/* Small tiers are compressed by the thread that solved them, and wait to be saved in order. */
static bool solve_step(void *context, int thread, uint64_t item, pw_error *error) {
    (void)thread;
    wave_work *self = context;
    pw_run *run = self->run;
    pw_cached_tier *cached = run->cache.tiers[self->batch[item]];
    bool alone = self->batch_count == 1;
    pw_progress progress = {alone ? report_batch : NULL, self};
    return pw_run_solve_tier(run, cached, self->tier_threads, progress, error) &&
           (alone || pack(&cached->tier, run->checkpoint.path, &self->packed[item], error));
}

static bool save_batch(wave_work *self, pw_error *error) {
    pw_run *run = self->run;
    for (uint32_t i = 0; i < self->batch_count; i++) {
        if (!pw_checkpoint_save(&run->checkpoint, run->cache.tiers[self->batch[i]], self->packed[i],
                                self->tier_threads, error)) {
            return false;
        }
    }
    return pw_checkpoint_flush(&run->checkpoint, error);
}

static bool run_batch(wave_work *self, double worth_of_slot, pw_error *error) {
    pw_run *run = self->run;
    self->batch_worth = 0;
    for (uint32_t i = 0; i < self->batch_count; i++) {
        self->batch_worth += (double)run->schedule.count[self->batch[i]] * worth_of_slot;
    }
    int threads = run->options.threads;
    pw_progress progress = {report_batch, self};
    pw_loop load = {load_step, self, self->missing_count, threads, &progress, "solving", 0, 0};
    pw_loop solve = {solve_step, self, self->batch_count, threads, &progress, "solving", 0, 1};
    bool ok = pw_loop_run(&load, error) && pw_loop_run(&solve, error) && save_batch(self, error);
    for (uint32_t i = 0; i < self->batch_count; i++) {
        free(self->packed[i].bytes);
        self->packed[i] = (pw_packed){0};
    }
    pw_tier_cache_release(&run->cache, self->memory.scratch);
    pw_tier_cache_unpin_all(&run->cache);
    self->done += self->batch_worth;
    return ok;
}

static bool run_wave(wave_work *self, uint32_t wave, pw_error *error) {
    pw_run *run = self->run;
    snprintf(self->stage, sizeof self->stage, "solving wave %" PRIu32 " of %" PRIu32, wave + 1,
             run->schedule.waves);
    double slots = (double)deal(self, wave), done = self->done + slots;
    bool ok = true;
    for (uint32_t first = 0; ok && first < self->mine_count; first += self->batch_count) {
        pw_tier_cache_drop_spent(&run->cache, run->schedule.last_use,
                                 pw_moment(wave, self->mine[first]));
        ok = gather_batch(self, first, error) &&
             run_batch(self, slots / (double)self->rank_slots[run->ranks->rank], error);
    }
    self->done = done;
    return pw_ranks_agree(run->ranks, ok, error) &&
           pw_checkpoint_share(&run->checkpoint, self->mine, self->mine_count, error);
}

bool pw_run_waves(pw_run *run, pw_error *error) {
    const pw_schedule *schedule = &run->schedule;
    wave_work self = {.run = run};
    for (uint32_t i = 0; i < schedule->tiers; i++) {
        self.done +=
            is_finished(run, schedule->order[i]) ? (double)schedule->count[schedule->order[i]] : 0;
    }
    size_t ranks = (size_t)run->ranks->count;
    bool ok = (self.mine = pw_allocate(schedule->tiers + 1, sizeof *self.mine, error)) &&
              (self.missing = pw_allocate(schedule->tiers + 1, sizeof *self.missing, error)) &&
              (self.rank_slots = pw_allocate(ranks, sizeof *self.rank_slots, error)) &&
              pw_tier_cache_open(&run->cache, run->game->tiers, pw_memory_for_tiers(run), error);
    ok = pw_ranks_agree(run->ranks, ok, error) && ok;
    for (uint32_t wave = 0; ok && wave < schedule->waves; wave++) {
        ok = run_wave(&self, wave, error);
    }
    free(self.mine);
    free(self.missing);
    free(self.rank_slots);
    return ok;
}
