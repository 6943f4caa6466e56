/* Counting and drawing positions of a table that does not hold all its slots. */
#include "analysis/stats/stats.h"
#include "support/maze.h"
#include "support/support.h"

TEST(slots_that_the_table_does_not_hold_are_passed_over) {
    pw_error error;
    char folder[PW_PATH_MAX];
    make_scratch(folder);
    pw_game *game = maze_random(3000, MAZE_INDEX | MAZE_GAPS | MAZE_EXTRA_TURNS, 1);
    pw_table *table = pw_table_obtain(game, &(pw_solve_options){.directory = folder}, &error);
    require_ok(table);

    uint64_t results[PW_DRAW + 1] = {0};
    uint64_t not_held = 0;
    for (uint64_t slot = 0; slot < game->tier_size(game, 0); slot++) {
        pw_state state = {0};
        pw_value value;
        if (game->position_at(game, 0, slot, &state) && pw_slot_is_live(game, &state, true)) {
            ++*(pw_table_value(table, &state, &value, NULL) ? &results[value.result] : &not_held);
        }
    }
    assert_true(not_held > 0);
    pw_census *census = pw_census_new(&error);
    require_ok(census &&
               pw_count_table(table, 1, &(pw_stats_options){.threads = 2}, census, &error));
    assert_memory_equal(census->results, results, sizeof results);

    pw_slots *slots = pw_slots_new(table, &error);
    require_ok(slots);
    pw_random random = {1};
    for (int i = 0; i < 1000; i++) {
        pw_state state;
        pw_value value;
        require_ok(pw_draw_slot(slots, &random, &state, &error) &&
                   pw_table_value(table, &state, &value, &error));
    }
    free(slots);
    pw_census_free(census);
    pw_table_close(table);
    pw_game_close(game);
    remove_scratch(folder);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(slots_that_the_table_does_not_hold_are_passed_over),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
