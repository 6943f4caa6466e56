/* Counting and drawing positions. */
#include "analysis/stats/census.h"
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
    pw_stats_options options = {sizeof options, .threads = 2, .table_only = true};
    pw_stats *stats = pw_stats_new(table, &options, &error);
    require_ok(stats);
    assert_memory_equal(stats->results, results, sizeof results);

    pw_sampler *sampler = pw_sampler_new(table, PW_FROM_TABLE, 1, &error);
    require_ok(sampler);
    for (int i = 0; i < 1000; i++) {
        pw_state state;
        pw_value value;
        require_ok(pw_sampler_draw(sampler, &state, &error) &&
                   pw_table_value(table, &state, &value, &error));
    }
    pw_sampler_free(sampler);
    pw_stats_free(stats);
    pw_table_close(table);
    pw_game_close(game);
    remove_scratch(folder);
}

TEST(the_walk_counts_what_can_be_reached_or_gives_way_to_the_table) {
    pw_error error;
    pw_game *game = open_game("tictactoe");
    pw_table *table = shared_table(game);
    pw_stats *all = pw_stats_new(table, NULL, &error);
    pw_stats *cut =
        pw_stats_new(table, &(pw_stats_options){sizeof(pw_stats_options), .reach = 764}, &error);
    require_ok(all && cut);
    assert_true(all->walked && !cut->walked);
    assert_int_equal(all->reachable, 5478);
    assert_int_equal(all->up_to_symmetry, 765);
    assert_int_equal(all->ended, 958);
    assert_int_equal(cut->ended, 0);
    pw_stats_free(all);
    pw_stats_free(cut);
    pw_table_close(table);
    pw_game_close(game);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_walk_counts_what_can_be_reached_or_gives_way_to_the_table),
        cmocka_unit_test(slots_that_the_table_does_not_hold_are_passed_over),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
