/* What the library tells of a game's board, and of a built-in game's sizes. */
#include "support/support.h"

#include <stdio.h>

TEST(a_built_in_game_lists_just_the_sizes_that_open) {
    const pw_builtin *builtin;
    for (int i = 0; (builtin = pw_builtin_at(i)); i++) {
        char name[PW_NAME_MAX];
        int count = 0;
        for (; pw_builtin_size(builtin, count, name); count++) {
            pw_game *game = open_game(name);
            assert_string_equal(game->name, name);
            pw_game_close(game);
        }
        assert_true(count > 0);
        const int beyond[] = {builtin->least_side - 1, builtin->most_side + 1};
        for (size_t j = 0; j < COUNT(beyond); j++) {
            snprintf(name, sizeof name, "%s:%d", builtin->name, beyond[j]);
            assert_null(pw_game_open(name, NULL));
        }
    }
}

TEST(a_board_is_described) {
    pw_error error;
    pw_board_info info = {.size = sizeof info};
    pw_game *game = open_game("pousse:4");
    require_ok(pw_board_describe(game, &info, &error));
    assert_true(info.kinds == 2 && info.pushes && info.editable);
    assert_false(pw_board_describe(game, &(pw_board_info){0}, &error));
    assert_int_equal(error.status, PW_ERROR_USAGE);
    pw_game_close(game);
}

TEST(an_edited_board_becomes_a_position_or_is_refused) {
    pw_error error;
    pw_state state;
    pw_view view;
    pw_game *game = open_game("dobutsu");
    require_ok(pw_board_compose(game, 1, "gle C    ELG", "C", &state, &error));
    require(pw_view_position(game, &state, &view));
    assert_int_equal(game->turn(game, &state), 1);
    assert_int_equal(view.cells[4].symbol, 'C');
    assert_int_equal(view.hand_sizes[0], 1);
    assert_false(pw_board_compose(game, 1, "gle", "", &state, &error));
    assert_contains(error.message, "each of 12");
    assert_false(pw_board_compose(game, 0, "gle C  C ELG", "C", &state, &error));
    assert_int_equal(error.status, PW_ERROR_INPUT);
    pw_game_close(game);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_built_in_game_lists_just_the_sizes_that_open),
        cmocka_unit_test(a_board_is_described),
        cmocka_unit_test(an_edited_board_becomes_a_position_or_is_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
