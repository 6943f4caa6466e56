/* Works through the plan. A wave's tiers are dealt out to the ranks, and each rank takes its own in
 * batches: one large tier on all its threads, or many small ones on a thread each. */
#include "solve/run.h"

#include "base/error.h"
#include "base/parallel.h"
#include "solve/room.h"

#include <inttypes.h>
#include <math.h>
#include <stdlib.h>

/* In seconds of work for each thread: a tier worth splitting, and a batch that is full. */
static const double LARGE_TIER = 0.01, FULL_BATCH = 0.25;

enum { BATCH_MAX = 1024, SCRATCH_MAX = 32 << 20 };

typedef struct schedule {
    pw_run *run;
    uint32_t *mine; /* this rank's part of the wave */
    uint32_t mine_count;
    uint64_t *rank_slots;

    const uint32_t *batch;
    uint32_t batch_count;
    uint32_t *missing; /* what the batch must load */
    uint32_t missing_count;
    pw_packed packed[BATCH_MAX];
    uint64_t scratch;
    int tier_threads;

    /* In slots of the whole team, of which this rank's batch stands for its share. */
    double done, batch_worth, reported;
    char stage[80];
} schedule;

static bool is_finished(const pw_run *run, uint32_t tier) {
    return run->checkpoint.saved[tier].size != 0;
}

/* Every rank deals alike. Returns the slots that the wave has left. */
static uint64_t deal(schedule *self, uint32_t wave) {
    const pw_run *run = self->run;
    const pw_plan *plan = &run->plan;
    uint64_t slots = 0;
    uint32_t count = 0;
    for (uint32_t i = plan->wave_start[wave]; i < plan->wave_start[wave + 1]; i++) {
        if (!is_finished(run, plan->order[i])) {
            self->mine[count++] = plan->order[i];
            slots += plan->count[plan->order[i]];
        }
    }
    self->mine_count = pw_plan_deal(plan, self->mine, count, run->team->rank,
                                    pw_team_size(run->team), self->rank_slots);
    return slots;
}

static double seconds_each(const pw_run *run, uint32_t tier) {
    return (double)run->plan.count[tier] * run->slot_seconds / run->options.threads;
}

/* What a small tier takes beside itself, with room for its compressed copy. */
static uint64_t small_scratch(const pw_run *run, uint32_t tier) {
    return pw_run_scratch(run, tier, 1) + pw_run_held_bytes(run, tier);
}

/* What adding a tier to the batch would pin or take besides. */
static uint64_t added_bytes(const pw_run *run, uint32_t tier, const uint32_t *next, int count) {
    uint64_t bytes = pw_run_held_bytes(run, tier) + small_scratch(run, tier);
    for (int i = 0; i < count; i++) {
        const pw_held *held = run->shelf.held[next[i]];
        bytes += held && held->pinned ? 0 : pw_run_held_bytes(run, next[i]);
    }
    return bytes;
}

static bool pin(schedule *self, uint32_t tier, const uint32_t *next, int count, pw_error *error) {
    pw_run *run = self->run;
    for (int i = 0; i < count; i++) {
        if (!run->plan.count[next[i]]) {
            continue;
        }
        if (!run->shelf.held[next[i]]) {
            self->missing[self->missing_count++] = next[i];
        }
        if (!pw_shelf_pin(&run->shelf, next[i], pw_run_held_bytes(run, next[i]), error)) {
            return false;
        }
    }
    return pw_shelf_pin(&run->shelf, tier, pw_run_held_bytes(run, tier), error) != NULL;
}

/* Takes tiers from `first` on. Small ones fill half the budget at most, since their codes may
 * have to widen. */
static bool gather_batch(schedule *self, uint32_t first, pw_error *error) {
    pw_run *run = self->run;
    self->batch = &self->mine[first];
    self->batch_count = self->missing_count = 0;
    self->scratch = 0;
    double seconds = 0;
    while (first + self->batch_count < self->mine_count && self->batch_count < BATCH_MAX &&
           seconds < FULL_BATCH) {
        uint32_t tier = self->batch[self->batch_count], next[PW_NEXT_TIERS_MAX];
        int count = run->game->next_tiers(run->game, tier, next);
        bool large = seconds_each(run, tier) >= LARGE_TIER;
        uint64_t bytes = run->shelf.pinned + self->scratch + added_bytes(run, tier, next, count);
        if (self->batch_count &&
            (large || bytes > run->shelf.budget / 2 || self->scratch > SCRATCH_MAX)) {
            break;
        }
        if (!pin(self, tier, next, count, error)) {
            return false;
        }
        self->batch_count++;
        self->scratch += small_scratch(run, tier);
        seconds += large ? FULL_BATCH : seconds_each(run, tier);
    }
    self->tier_threads = self->batch_count == 1 ? run->options.threads : 1;
    if (self->batch_count == 1) {
        self->scratch = pw_run_scratch(run, self->batch[0], self->tier_threads);
    }
    return pw_shelf_reserve(&run->shelf, self->scratch) ||
           pw_run_refuse_memory(run, run->shelf.pinned + self->scratch, true, error);
}

/* Turns a fraction of the batch into one of the whole solve. */
static bool report_batch(void *context, const char *stage, double fraction) {
    schedule *self = context;
    const pw_run *run = self->run;
    self->reported = fmax(self->reported, self->done + self->batch_worth * fmax(fraction, 0));
    return pw_report(&run->options.progress, run->plan.tiers > 1 ? self->stage : stage,
                     fmin(self->reported / (double)run->plan.slots, 1), NULL);
}

static bool load_step(void *context, int thread, uint64_t item, pw_error *error) {
    (void)thread;
    const schedule *self = context;
    const pw_run *run = self->run;
    int threads = self->missing_count == 1 ? run->options.threads : 1;
    return pw_run_load_tier(run, run->shelf.held[self->missing[item]], threads, error);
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
    schedule *self = context;
    pw_run *run = self->run;
    pw_held *held = run->shelf.held[self->batch[item]];
    bool alone = self->batch_count == 1;
    pw_progress progress = {alone ? report_batch : NULL, self};
    return pw_run_solve_tier(run, held, self->tier_threads, progress, error) &&
           (alone || pack(&held->tier, run->checkpoint.path, &self->packed[item], error));
}

static bool save_batch(schedule *self, pw_error *error) {
    pw_run *run = self->run;
    for (uint32_t i = 0; i < self->batch_count; i++) {
        if (!pw_checkpoint_save(&run->checkpoint, run->shelf.held[self->batch[i]], self->packed[i],
                                self->tier_threads, error)) {
            return false;
        }
    }
    return pw_checkpoint_flush(&run->checkpoint, error);
}

static bool run_batch(schedule *self, double worth_of_slot, pw_error *error) {
    pw_run *run = self->run;
    self->batch_worth = 0;
    for (uint32_t i = 0; i < self->batch_count; i++) {
        self->batch_worth += (double)run->plan.count[self->batch[i]] * worth_of_slot;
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
    pw_shelf_release(&run->shelf, self->scratch);
    pw_shelf_unpin_all(&run->shelf);
    self->done += self->batch_worth;
    return ok;
}

static bool run_wave(schedule *self, uint32_t wave, pw_error *error) {
    pw_run *run = self->run;
    snprintf(self->stage, sizeof self->stage, "solving wave %" PRIu32 " of %" PRIu32, wave + 1,
             run->plan.waves);
    double slots = (double)deal(self, wave), done = self->done + slots;
    bool ok = true;
    for (uint32_t first = 0; ok && first < self->mine_count; first += self->batch_count) {
        pw_shelf_drop_spent(&run->shelf, run->plan.last_use, pw_moment(wave, self->mine[first]));
        ok = gather_batch(self, first, error) &&
             run_batch(self, slots / (double)self->rank_slots[run->team->rank], error);
    }
    self->done = done;
    return pw_team_agree(run->team, ok, error) &&
           pw_checkpoint_share(&run->checkpoint, self->mine, self->mine_count, error);
}

bool pw_run_waves(pw_run *run, pw_error *error) {
    const pw_plan *plan = &run->plan;
    schedule self = {.run = run};
    for (uint32_t i = 0; i < plan->tiers; i++) {
        self.done += is_finished(run, plan->order[i]) ? (double)plan->count[plan->order[i]] : 0;
    }
    size_t ranks = (size_t)pw_team_size(run->team);
    bool ok = (self.mine = pw_allocate(plan->tiers + 1, sizeof *self.mine, error)) &&
              (self.missing = pw_allocate(plan->tiers + 1, sizeof *self.missing, error)) &&
              (self.rank_slots = pw_allocate(ranks, sizeof *self.rank_slots, error)) &&
              pw_shelf_open(&run->shelf, run->game->tiers, pw_run_budget(run), error);
    ok = pw_team_agree(run->team, ok, error) && ok;
    for (uint32_t wave = 0; ok && wave < plan->waves; wave++) {
        ok = run_wave(&self, wave, error);
    }
    free(self.mine);
    free(self.missing);
    free(self.rank_slots);
    return ok;
}
