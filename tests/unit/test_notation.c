#include "support/support.h"

#include <string.h>

static const pw_board_notation two_rows = {3, 2, "XO", ".XO", '/', false};
static const pw_board_notation bare_two_rows = {3, 2, "XO", ".XO", ' ', true};

static void assert_board(const pw_board_notation *notation, const char *text, const char *written) {
    int side;
    uint8_t cells[6];
    char found[PW_POSITION_TEXT_MAX];
    pw_error error;
    if (pw_parse_board(notation, text, &side, cells, &error)) {
        pw_format_board(notation, side, cells, found);
        assert_string_equal(found, written);
    } else {
        assert_string_equal(error.message, written);
    }
}

TEST(rows_are_split_by_anything_or_nothing) {
    assert_board(&two_rows, "O X../.OX", "O X../.OX");
    assert_board(&two_rows, "o/x.. .ox", "O X../.OX");
    assert_board(&two_rows, "OX...OX", "O X../.OX");
    assert_board(&bare_two_rows, "o...ox", "X O.. .OX");
    assert_board(&bare_two_rows, "oo...ox", "O O.. .OX");
}

TEST(a_bad_board_is_refused_with_the_cause) {
    static const char no_side[] = "a position begins with the side to move, X or O";
    assert_board(&two_rows, "", no_side);
    assert_board(&two_rows, "X../.OX", no_side);
    assert_board(&two_rows, "Z X../.OX", no_side);
    assert_board(&two_rows, "X X...OXO", "the board has 6 squares, not 7");
    assert_board(&two_rows, "X X./..OX", "row 1 should have 3 squares, not 2");
    assert_board(&two_rows, "X X../.Q.", "'Q' is no piece; a square is one of \".XO\"");
    /* Six letters, but the first stands apart: a short board, not a bare one. */
    assert_board(&bare_two_rows, "X X...O", "the board has 6 squares, not 5");
}

TEST(a_square_is_read_only_if_it_is_on_the_board) {
    int column = -1;
    int rank = -1;
    const char *text = "C12-a1";
    assert_true(pw_parse_square(&text, 3, 12, &column, &rank));
    assert_true(column == 2 && rank == 11);
    assert_string_equal(text, "-a1");
    static const char *const bad[] = {"", "a", "d1", "a0", "a13", "a99999999999999", "1a"};
    for (size_t i = 0; i < COUNT(bad); i++) {
        text = bad[i];
        assert_false(pw_parse_square(&text, 3, 12, &column, &rank));
        assert_true(text == bad[i] && column == 2 && rank == 11);
    }
}

TEST(a_refused_position_leaves_the_state_alone) {
    pw_game *game = open_game("hexapawn");
    pw_state start = position(game, "\xef\xbb\xbf Start\r\n");
    pw_state state = position(game, "w  www ... bbb");
    char long_text[PW_POSITION_TEXT_MAX + 1] = "";
    memset(long_text, 'W', PW_POSITION_TEXT_MAX);
    const char *const cases[][2] = {
        {" \n", "empty"}, {"B .WW/W", "squares"}, {long_text, "at most"}};
    for (size_t i = 0; i < COUNT(cases); i++) {
        pw_error error;
        assert_false(pw_parse_position(game, cases[i][0], &state, &error));
        assert_contains(error.message, cases[i][1]);
        assert_memory_equal(&state, &start, game->state_size);
    }
    pw_game_close(game);
}

static const char *const twin_names[] = {"Ab", "aB", "c1"};

static int list_twins(const pw_game *game, const void *state, pw_move *moves) {
    (void)game, (void)state;
    for (pw_move move = 0; move < COUNT(twin_names); move++) {
        moves[move] = move;
    }
    return COUNT(twin_names);
}

static void name_twin(const pw_game *game, const void *state, pw_move move, char *text) {
    (void)game, (void)state;
    memcpy(text, twin_names[move], strlen(twin_names[move]) + 1);
}

static pw_result stated_outcome(const pw_game *game, const void *state) {
    (void)game;
    return *(const pw_result *)state;
}

TEST(letter_case_is_free_unless_it_tells_moves_apart) {
    pw_game game = {.outcome = stated_outcome, .moves = list_twins, .move_name = name_twin};
    pw_result state = PW_UNDECIDED;
    pw_move move;
    pw_error error;
    require_ok(pw_parse_move(&game, &state, " C 1\r\n", &move, &error));
    assert_int_equal(move, 2);
    require_ok(pw_parse_move(&game, &state, "aB", &move, &error));
    assert_int_equal(move, 1);
    assert_false(pw_parse_move(&game, &state, "ab", &move, &error));
    assert_contains(error.message, "\"ab\" is not a legal move");

    char long_text[200] = "";
    memset(long_text, 'a', sizeof long_text - 1);
    assert_false(pw_parse_move(&game, &state, long_text, &move, &error));
    assert_contains(error.message, "too long");
    state = PW_DRAW;
    assert_false(pw_parse_move(&game, &state, "c1", &move, &error));
    assert_contains(error.message, "over");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(rows_are_split_by_anything_or_nothing),
        cmocka_unit_test(a_bad_board_is_refused_with_the_cause),
        cmocka_unit_test(a_square_is_read_only_if_it_is_on_the_board),
        cmocka_unit_test(a_refused_position_leaves_the_state_alone),
        cmocka_unit_test(letter_case_is_free_unless_it_tells_moves_apart),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
