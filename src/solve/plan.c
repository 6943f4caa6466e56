#include "solve/plan.h"

#include "base/error.h"
#include "solve/room.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

bool pw_plan_open(pw_plan *plan, const pw_game *game, pw_error *error) {
    *plan = (pw_plan){.count = pw_allocate(game->tiers, sizeof *plan->count, error)};
    return plan->count != NULL;
}

void pw_plan_close(pw_plan *plan) {
    free(plan->count);
    free(plan->order);
    free(plan->wave_start);
    free(plan->last_use);
    *plan = (pw_plan){0};
}

int pw_next_tiers(const pw_game *game, uint32_t tier, uint32_t *next, pw_error *error) {
    int count = game->next_tiers(game, tier, next);
    bool sound = count >= 0 && count <= PW_NEXT_TIERS_MAX;
    for (int i = 0; sound && i < count; i++) {
        sound = next[i] < tier;
    }
    if (!sound) {
        pw_fail(error, PW_ERROR_GAME,
                "next_tiers of tier %" PRIu32 " must list lower tiers only, and at most %d", tier,
                PW_NEXT_TIERS_MAX);
    }
    return sound ? count : -1;
}

static bool find_waves(pw_plan *plan, const pw_game *game, uint32_t *wave, pw_error *error) {
    for (uint32_t tier = 0; tier < game->tiers; tier++) {
        if (!plan->count[tier]) {
            continue;
        }
        uint32_t next[PW_NEXT_TIERS_MAX];
        int count = pw_next_tiers(game, tier, next, error);
        if (count < 0) {
            return false;
        }
        for (int i = 0; i < count; i++) {
            if (plan->count[next[i]] && wave[next[i]] >= wave[tier]) {
                wave[tier] = wave[next[i]] + 1;
            }
        }
        uint64_t moment = plan->last_use[tier] = pw_moment(wave[tier], tier);
        for (int i = 0; i < count; i++) {
            if (plan->last_use[next[i]] < moment) {
                plan->last_use[next[i]] = moment;
            }
        }
        plan->waves = wave[tier] >= plan->waves ? wave[tier] + 1 : plan->waves;
        plan->slots = pw_sum(plan->slots, plan->count[tier]);
        plan->tiers++;
    }
    return true;
}

static bool sort_by_wave(pw_plan *plan, const pw_game *game, const uint32_t *wave,
                         pw_error *error) {
    if (!(plan->order = pw_allocate(plan->tiers + 1, sizeof *plan->order, error)) ||
        !(plan->wave_start = pw_allocate(plan->waves + 1, sizeof *plan->wave_start, error))) {
        return false;
    }
    for (uint32_t tier = 0; tier < game->tiers; tier++) {
        plan->wave_start[wave[tier]] += plan->count[tier] != 0;
    }
    for (uint32_t i = 0; i < plan->waves; i++) {
        plan->wave_start[i + 1] += plan->wave_start[i];
    }
    for (uint32_t tier = game->tiers; tier-- > 0;) {
        if (plan->count[tier]) {
            plan->order[--plan->wave_start[wave[tier]]] = tier;
        }
    }
    return true;
}

bool pw_plan_order(pw_plan *plan, const pw_game *game, pw_error *error) {
    uint32_t *wave = pw_allocate(game->tiers, sizeof *wave, error);
    bool ok = wave && (plan->last_use = pw_allocate(game->tiers, sizeof *plan->last_use, error)) &&
              find_waves(plan, game, wave, error) && sort_by_wave(plan, game, wave, error);
    free(wave);
    return ok;
}

static int by_number(const void *a, const void *b) {
    uint32_t x = *(const uint32_t *)a, y = *(const uint32_t *)b;
    return (x > y) - (x < y);
}

static int largest_first(const void *a, const void *b, void *counts) {
    uint64_t x = ((const uint64_t *)counts)[*(const uint32_t *)a];
    uint64_t y = ((const uint64_t *)counts)[*(const uint32_t *)b];
    return x == y ? by_number(a, b) : x > y ? -1 : 1;
}

uint32_t pw_plan_deal(const pw_plan *plan, uint32_t *tiers, uint32_t count, int rank, int ranks,
                      uint64_t *rank_slots) {
    uint32_t own = 0;
    memset(rank_slots, 0, (size_t)ranks * sizeof *rank_slots);
    qsort_r(tiers, count, sizeof *tiers, largest_first, plan->count);
    for (uint32_t i = 0; i < count; i++) {
        int idlest = 0;
        for (int other = 1; other < ranks; other++) {
            idlest = rank_slots[other] < rank_slots[idlest] ? other : idlest;
        }
        rank_slots[idlest] += plan->count[tiers[i]];
        if (idlest == rank) {
            tiers[own++] = tiers[i];
        }
    }
    qsort(tiers, own, sizeof *tiers, by_number);
    return own;
}
