/* usage: tier_graph GAME...
 * Works out from each game's tier graph how much faster K ranks can be than one, if every slot
 * costs the same. Prints a row of a Markdown table for each game. */
#include "base/text.h"
#include "bench.h"
#include "game/kernel.h"
#include "solve/schedule.h"

#include <string.h>

enum { RANKS_MAX = 1024 };

/* A wave lasts as long as its busiest rank. */
static double speed_up(const pw_schedule *schedule, uint32_t *tiers, int ranks) {
    uint64_t slots_in_a_row = 0, rank_slots[RANKS_MAX];
    for (uint32_t wave = 0; wave < schedule->waves; wave++) {
        uint32_t count = schedule->wave_start[wave + 1] - schedule->wave_start[wave];
        memcpy(tiers, schedule->order + schedule->wave_start[wave], count * sizeof *tiers);
        pw_schedule_deal(schedule, tiers, count, 0, ranks, rank_slots);
        uint64_t busiest = 0;
        for (int rank = 0; rank < ranks; rank++) {
            busiest = rank_slots[rank] > busiest ? rank_slots[rank] : busiest;
        }
        slots_in_a_row += busiest;
    }
    return (double)schedule->slots / (double)slots_in_a_row;
}

static void print_row(const char *name) {
    pw_error error = {.message = "out of memory"};
    pw_game *game = pw_game_open(name, &error);
    require(game && (game->index || pw_fail(&error, PW_ERROR_USAGE, "%s has no index", name)),
            &error);
    pw_schedule schedule;
    uint32_t *tiers = calloc(game->tiers, sizeof *tiers);
    require(tiers && pw_schedule_open(&schedule, game, &error), &error);
    for (uint32_t tier = 0; tier < game->tiers; tier++) {
        schedule.count[tier] = (game->kernel ? game->kernel->stored : game->tier_size)(game, tier);
    }
    require(pw_schedule_order(&schedule, game, &error), &error);
    printf("| %s | %s | %u | %u |", game->name, pw_count_text(schedule.slots).text, schedule.tiers,
           schedule.waves);
    const int ranks[] = {2, 4, 8, 16, RANKS_MAX};
    for (size_t i = 0; i < sizeof ranks / sizeof *ranks; i++) {
        printf(" %.2f |", speed_up(&schedule, tiers, ranks[i]));
    }
    putchar('\n');
    pw_schedule_close(&schedule);
    free(tiers);
    pw_game_close(game);
}

int main(int argc, char **argv) {
    puts("| game | slots | tiers | waves | 2 ranks | 4 | 8 | 16 | 1,024 |");
    puts("| --- | --- | --- | --- | --- | --- | --- | --- | --- |");
    for (int i = 1; i < argc; i++) {
        print_row(argv[i]);
    }
    return 0;
}
