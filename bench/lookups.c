/* usage: lookups DATA GAME THREADS CACHE_BYTES
 * Prints random look-ups a second a thread: of stored positions, then of those that need a one-ply
 * search. Positions with a shortcut, which need no table, are left out. */
#include "base/host.h"
#include "base/parallel.h"
#include "base/random.h"
#include "bench.h"
#include "game/kernel.h"

enum { POSITIONS = 20000 };

static uint64_t slots_of(const pw_game *game, uint32_t tier, bool stored) {
    uint64_t count = game->kernel->stored(game, tier);
    return stored ? count : game->tier_size(game, tier) - count;
}

static bool draw(const pw_game *game, bool stored, pw_random *random, pw_state *state) {
    uint64_t total = 0;
    for (uint32_t tier = 0; tier < game->tiers; tier++) {
        total += slots_of(game, tier, stored);
    }
    uint64_t slot = pw_random_below(random, total);
    uint32_t tier = 0;
    for (; slot >= slots_of(game, tier, stored); tier++) {
        slot -= slots_of(game, tier, stored);
    }
    pw_value value;
    *state = (pw_state){0};
    return game->position_at(game, tier, slot + (stored ? 0 : slots_of(game, tier, true)), state) &&
           game->outcome(game, state) == PW_UNDECIDED &&
           !(game->shortcut && game->shortcut(game, state, &value));
}

static pw_state states[POSITIONS];

static bool look_up(void *table, int thread, uint64_t i, pw_error *error) {
    (void)thread;
    pw_value value;
    return pw_table_value(table, &states[i], &value, error);
}

static double rate(pw_table *table, bool stored, int threads) {
    pw_random random = {1};
    for (int count = 0; count < POSITIONS;) {
        count += draw(pw_table_game(table), stored, &random, &states[count]);
    }
    double start = pw_now();
    pw_error error;
    pw_loop loop = {look_up, table, POSITIONS, .threads = threads};
    require(pw_loop_run_light(&loop, 16, &error), &error);
    return POSITIONS / (pw_now() - start) / threads;
}

int main(int argc, char **argv) {
    pw_error error = {.message = "usage: lookups DATA GAME THREADS CACHE_BYTES"};
    require(argc == 5, &error);
    for (int stored = 1; stored >= 0; stored--) {
        pw_table *table = open_table(argv[1], argv[2], strtoull(argv[4], NULL, 10));
        require(pw_table_game(table)->kernel, &(pw_error){.message = "the game has no kernel"});
        printf("%.0f\n", rate(table, stored, (int)strtol(argv[3], NULL, 10)));
    }
    return 0;
}
