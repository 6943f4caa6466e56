/* usage: tier_graph GAME...
 * Works out from each game's tier graph how much faster K ranks can be than one, if every slot
 * costs the same. Prints a row of a Markdown table for each game. */
#include "base/text.h"
#include "game/kernel.h"
#include "solve/plan.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { RANKS_MAX = 1024 };

/* A wave lasts as long as its busiest rank. */
static double speed_up(const pw_plan *plan, uint32_t *tiers, int ranks) {
    uint64_t slots_in_a_row = 0, rank_slots[RANKS_MAX];
    for (uint32_t wave = 0; wave < plan->waves; wave++) {
        uint32_t count = plan->wave_start[wave + 1] - plan->wave_start[wave];
        memcpy(tiers, plan->order + plan->wave_start[wave], count * sizeof *tiers);
        pw_plan_deal(plan, tiers, count, 0, ranks, rank_slots);
        uint64_t busiest = 0;
        for (int rank = 0; rank < ranks; rank++) {
            busiest = rank_slots[rank] > busiest ? rank_slots[rank] : busiest;
        }
        slots_in_a_row += busiest;
    }
    return (double)plan->slots / (double)slots_in_a_row;
}

static bool print_row(const pw_game *game, pw_error *error) {
    if (!game->index) {
        return pw_fail(error, PW_ERROR_USAGE, "%s has no index", game->name);
    }
    pw_plan plan;
    uint32_t *tiers = calloc(game->tiers, sizeof *tiers);
    bool ok = pw_plan_open(&plan, game, error) && tiers;
    for (uint32_t tier = 0; ok && tier < game->tiers; tier++) {
        plan.count[tier] = (game->kernel ? game->kernel->stored : game->tier_size)(game, tier);
    }
    if ((ok = ok && pw_plan_order(&plan, game, error))) {
        printf("| %s | %s | %u | %u |", game->name, pw_count_text(plan.slots).text, plan.tiers,
               plan.waves);
        const int ranks[] = {2, 4, 8, 16, RANKS_MAX};
        for (size_t i = 0; i < sizeof ranks / sizeof *ranks; i++) {
            printf(" %.2f |", speed_up(&plan, tiers, ranks[i]));
        }
        putchar('\n');
    }
    pw_plan_close(&plan);
    free(tiers);
    return ok;
}

int main(int argc, char **argv) {
    puts("| game | slots | tiers | waves | 2 ranks | 4 | 8 | 16 | 1,024 |");
    puts("| --- | --- | --- | --- | --- | --- | --- | --- | --- |");
    for (int i = 1; i < argc; i++) {
        pw_error error = {.message = "out of memory"};
        pw_game *game = pw_game_open(argv[i], &error);
        bool ok = game && print_row(game, &error);
        pw_game_close(game);
        if (!ok) {
            fprintf(stderr, "tier_graph: %s\n", error.message);
            return 1;
        }
    }
    return 0;
}
