/* Threads at work that is small enough for TSan, which scripts/test-threads runs this under. */
#include "support/maze.h"
#include "support/support.h"

static char scratch[PW_PATH_MAX];

static pw_table *solve(const pw_game *game) {
    pw_error error;
    require_ok(
        pw_solve(game, &(pw_solve_options){scratch, .threads = 3, .force = true}, NULL, &error));
    pw_table *table = pw_table_open(game, scratch, &error);
    require_ok(table);
    return table;
}

TEST(each_way_of_the_generic_solver_agrees_with_minimax) {
    const unsigned kinds[] = {0, MAZE_INDEX, MAZE_INDEX | MAZE_UNMOVES | MAZE_SHORTCUTS,
                              MAZE_INDEX | MAZE_ACYCLIC | MAZE_TIERS};
    for (size_t i = 0; i < COUNT(kinds); i++) {
        pw_game *game = maze_random(10000, kinds[i], i);
        pw_table *table = solve(game);
        pw_error error;
        pw_state start = position(game, "start");
        pw_value value, expected = maze_value(game, (uint32_t)start.alignment / 2);
        require_ok(pw_table_value(table, &start, &value, &error));
        assert_value(value, expected.result, expected.plies);
        pw_table_close(table);
        pw_game_close(game);
    }
}

TEST(the_pousse_kernel_passes_verify) {
    pw_game *game = open_game("pousse:3");
    pw_table *table = solve(game);
    pw_error error;
    require_ok(pw_verify(table, &(pw_verify_options){.threads = 3}, NULL, &error));
    pw_table_close(table);
    pw_game_close(game);
}

static bool until_some_is_done(void *furthest, const char *stage, double fraction) {
    (void)stage;
    *(double *)furthest = fraction;
    return fraction < 0.01;
}

/* The game is one tier, so its first ply is the least work that there is. */
TEST(the_dobutsu_kernel_stops_after_a_ply) {
    pw_game *game = open_game("dobutsu");
    double furthest = 0;
    pw_solve_options options = {scratch, .threads = 2, .progress = {until_some_is_done, &furthest}};
    pw_error error;
    assert_false(pw_solve(game, &options, NULL, &error));
    assert_int_equal(error.status, PW_ERROR_CANCELLED);
    assert_true(furthest >= 0.01 && furthest < 0.1);
    pw_game_close(game);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_way_of_the_generic_solver_agrees_with_minimax),
        cmocka_unit_test(the_pousse_kernel_passes_verify),
        cmocka_unit_test(the_dobutsu_kernel_stops_after_a_ply),
    };
    make_scratch(scratch);
    int failures = cmocka_run_group_tests(tests, NULL, NULL);
    remove_scratch(scratch);
    return failures;
}
