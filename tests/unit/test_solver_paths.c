/* Under any memory cap, and on any number of threads and ranks, a solve writes the values that
 * plain minimax gives, in the same bytes, or else refuses. The games are random graphs. */
#include "support/maze.h"
#include "support/ranks.h"
#include "support/support.h"

#include "base/random.h"
#include "table/section.h"

#include <string.h>

enum { GAMES = 20, CAPS = 12, MIB = 1 << 20 };

static char scratch[PW_PATH_MAX];

// NOLINTNEXTLINE(bugprone-reserved-identifier): the linker's name
uint64_t __wrap_pw_memory_resident(void) {
    return 0;
}

typedef struct seen {
    int results[PW_DRAW + 1], unknown, long_wins, solved, refused;
} seen;

static void compare_with_minimax(const pw_game *game, unsigned kind, seen *all) {
    pw_error error;
    pw_table *table = pw_table_open(game, scratch, &error);
    require_ok(table);
    for (uint32_t room = 0; room < maze_rooms(game); room++) {
        pw_value value, expected = maze_value(game, room);
        int found = 0;
        for (uint32_t image = 0; image < 2; image++) {
            if (pw_table_value(table, &(pw_state){.alignment = 2 * room + image}, &value, &error)) {
                assert_value(value, expected.result, expected.plies);
                found++;
            } else {
                assert_int_equal(error.status, PW_ERROR_MISSING);
            }
        }
        /* With neither an index nor symmetry, only one image of a room may have been reached. */
        bool needed = maze_is_reachable(game, room) || (game->index && !(kind & MAZE_GAPS));
        require(!needed || found > (game->index || game->symmetries > 1));
        all->results[expected.result] += found;
        all->unknown += game->index && !found;
        all->long_wins += found && expected.plies > 125;
    }
    pw_table_close(table);
}

/* Raises the cap from too little, and goes on by `step` once it has been enough. */
static void try_caps(const pw_game *game, pw_random *random, uint64_t step, seen *all) {
    size_t size, wanted_size;
    char *wanted = solve_on_ranks(game, scratch, (pw_solve_options){.threads = 1}, 1, &wanted_size);
    require(wanted);
    uint64_t spare = pw_random_below(random, step);
    for (int solved = 0; solved < CAPS; spare += solved ? step : step + spare / 4) {
        int threads = 1 + (int)pw_random_below(random, 3);
        int ranks = 1 + (int)pw_random_below(random, 3);
        pw_solve_options options = {.threads = threads,
                                    .memory = 3 * MIB + threads * PW_SECTION_SCRATCH + spare};
        char *bytes = solve_on_ranks(game, scratch, options, ranks, &size);
        require(!bytes || (size == wanted_size && memcmp(bytes, wanted, size) == 0));
        solved += bytes != NULL;
        all->solved += bytes != NULL;
        all->refused += bytes == NULL;
        free(bytes);
    }
    free(wanted);
}

TEST(the_generic_solver_agrees_with_minimax_or_refuses) {
    seen all = {0};
    for (uint64_t seed = 0; seed < GAMES; seed++) {
        pw_random random = {seed};
        unsigned kind = (unsigned)pw_random_below(&random, MAZE_ALL_KINDS + 1);
        /* Lists of parents and long distances compete for memory, so have more of those. */
        if (seed % 4 == 0) {
            kind = (kind | MAZE_CORRIDORS | MAZE_INDEX) &
                   ~(unsigned)(MAZE_UNMOVES | MAZE_ACYCLIC | MAZE_TIERS);
        }
        pw_game *game = maze_random(1000 + (uint32_t)pw_random_below(&random, 4000), kind, seed);
        /* Less than wider codes take, so that some cap has room for lists or for those alone. */
        uint64_t step = 3 * maze_rooms(game) / (kind & MAZE_FOLDED ? 2 : 1);
        try_caps(game, &random, step, &all);
        compare_with_minimax(game, kind, &all);
        pw_game_close(game);
    }
    assert_true(all.results[PW_WIN] > 5000 && all.results[PW_LOSS] > 5000);
    assert_true(all.results[PW_DRAW] > 5000 && all.long_wins > 500 && all.unknown > 50);
    assert_true(all.refused > GAMES);
}

TEST(a_kernel_writes_the_same_bytes_or_refuses) {
    seen all = {0};
    pw_game *game = open_game("pousse:3");
    try_caps(game, &(pw_random){1}, 2 << 10, &all);
    assert_true(all.refused > 0);
    pw_game_close(game);
}

static int begin(void **unused) {
    (void)unused;
    make_scratch(scratch);
    return 0;
}

static int end(void **unused) {
    (void)unused;
    remove_scratch(scratch);
    return 0;
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_generic_solver_agrees_with_minimax_or_refuses),
        cmocka_unit_test(a_kernel_writes_the_same_bytes_or_refuses),
    };
    return cmocka_run_group_tests(tests, begin, end);
}
