#include "support/support.h"

#include <plywise/history.h>

static void assert_push(const char *before, const char *move_text, const char *after) {
    pw_game *game = open_game("pousse:4");
    pw_state state = position(game, before);
    pw_error error;
    pw_move move;
    require_ok(pw_parse_move(game, &state, move_text, &move, &error));
    game->apply(game, &state, move);
    char text[PW_POSITION_TEXT_MAX];
    game->format(game, &state, text);
    assert_string_equal(text, after);
    pw_game_close(game);
}

TEST(a_push_shifts_pieces_up_to_the_first_gap) {
    assert_push("X O.O./..../..../....", "left 0", "O XOO./..../..../....");
    assert_push("O ..../X.XX/..../....", "right 1", "X ..../XXXO/..../....");
    assert_push("X ..O./..X./..../..O.", "top 2", "O ..X./..O./..X./..O.");
    assert_push("X ...O/..../...O/....", "bottom 3", "O ...O/..../...O/...X");
}

TEST(the_last_piece_of_a_full_line_falls_off) {
    assert_push("X OXXO/..../..../....", "left 0", "O XOXX/..../..../....");
    assert_push("O X.../O.../X.../X...", "bottom 0", "X O.../X.../X.../O...");
}

TEST(more_full_lines_win_whoever_moved) {
    static const struct {
        const char *position;
        pw_result outcome;
    } cases[] = {
        {"O XXX/.O./O..", PW_LOSS},      {"X XXX/.O./O..", PW_WIN},
        {"X XXX/OOO/...", PW_UNDECIDED}, {"X XOO/XOO/XOO", PW_LOSS},
        {"O X../.X./..X", PW_UNDECIDED},
    };
    pw_game *game = open_game("pousse:3");
    for (size_t i = 0; i < COUNT(cases); i++) {
        pw_state state = position(game, cases[i].position);
        assert_int_equal(game->outcome(game, &state), cases[i].outcome);
    }
    pw_game_close(game);
}

TEST(moves_are_read_in_both_notations) {
    static const char *const cases[][2] = {
        {"top0", "top0"},  {" Right  3\r\n", "right3"}, {"T1", "top0"},
        {"r 4", "right3"}, {"B20", "bottom19"},         {"left 019", "left19"},
    };
    pw_game *game = open_game("pousse-icfp:20");
    pw_state start = position(game, "start");
    for (size_t i = 0; i < COUNT(cases); i++) {
        pw_error error;
        pw_move move;
        char name[PW_MOVE_TEXT_MAX];
        require_ok(pw_parse_move(game, &start, cases[i][0], &move, &error));
        game->move_name(game, &start, move, name);
        assert_string_equal(name, cases[i][1]);
    }
    pw_game_close(game);
}

TEST(a_bad_move_is_refused_with_the_reason) {
    static const char *const cases[][2] = {
        {"top 5", "lines 0 to 4"}, {"T0", "lines 1 to 5"},
        {"L6", "lines 1 to 5"},    {"up 1", "not a move"},
        {"top", "not a move"},     {"top -1", "not a move"},
        {"3", "not a move"},       {"top 1x", "not a move"},
        {"", "not a move"},        {"top 99999999999999999999", "not a move"},
    };
    pw_game *game = open_game("pousse");
    pw_state start = position(game, "start");
    for (size_t i = 0; i < COUNT(cases); i++) {
        pw_error error;
        pw_move move;
        assert_false(pw_parse_move(game, &start, cases[i][0], &move, &error));
        assert_contains(error.message, cases[i][1]);
    }
    pw_game_close(game);
}

TEST(sizes_run_from_3_to_20) {
    static const char *const names[] = {"pousse:2", "pousse-icfp:21", "pousse:4x4"};
    for (size_t i = 0; i < COUNT(names); i++) {
        pw_error error;
        assert_null(pw_game_open(names[i], &error));
        assert_contains(error.message, "from 3 to 20");
    }
}

TEST(a_push_is_drawn_from_where_it_enters) {
    pw_game *game = open_game("pousse");
    pw_state start = position(game, "start");
    pw_move move;
    require(pw_parse_move(game, &start, "right 1", &move, NULL));
    pw_move_view view = game->move_view(game, &start, move);
    assert_int_equal(view.kind, PW_PUSH);
    assert_int_equal(view.to, 9);
    assert_int_equal(view.direction, PW_LEFT);
    pw_game_close(game);
}

static pw_winner winner_after(const char *name, const char *start, const char *const *moves) {
    pw_game *game = open_game(name);
    pw_state state = position(game, start);
    pw_error error;
    pw_history *history = pw_history_new(game, &state, &error);
    require_ok(history);
    for (; *moves; moves++) {
        require_ok(pw_history_play_text(history, *moves, &error));
    }
    pw_winner winner = pw_history_winner(history);
    pw_history_free(history);
    pw_game_close(game);
    return winner;
}

TEST(the_contest_rule_heeds_the_side_to_move) {
    const char *const same_side[] = {"left 0", "right 0", NULL};
    assert_int_equal(winner_after("pousse:3", "X OXO/.../...", same_side), PW_FIRST);
    assert_int_equal(winner_after("pousse-icfp:3", "X OXO/.../...", same_side), PW_FIRST);
    const char *const other_side[] = {"left 0", NULL};
    assert_int_equal(winner_after("pousse:3", "X XXX/OOO/...", other_side), PW_SECOND);
    assert_int_equal(winner_after("pousse-icfp:3", "X XXX/OOO/...", other_side), PW_NOT_OVER);
}

/* Counts through one of each set of symmetric first moves: a corner for 8, and a side for 4. */
static uint64_t sequences(const char *name, int length) {
    pw_game *game = open_game(name);
    pw_error error;
    pw_history *history = pw_history_new(game, NULL, &error);
    uint64_t corner;
    uint64_t side;
    require_ok(history && pw_history_play_text(history, "top 0", &error) &&
               pw_perft(history, length - 1, &corner, &error) && pw_history_undo(history) &&
               pw_history_play_text(history, "top 1", &error) &&
               pw_perft(history, length - 1, &side, &error));
    pw_history_free(history);
    pw_game_close(game);
    return 8 * corner + 4 * side;
}

TEST(move_sequences_match_the_known_counts) {
    static const uint64_t counts[] = {12, 144, 1728, 20736, 248832, 2682624, 29055264, 264812736};
    for (int length = 1; length <= (int)COUNT(counts); length++) {
        assert_int_equal(sequences("pousse:3", length), counts[length - 1]);
    }
    assert_int_equal(sequences("pousse-icfp:3", 8), 264892416);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_push_shifts_pieces_up_to_the_first_gap),
        cmocka_unit_test(the_last_piece_of_a_full_line_falls_off),
        cmocka_unit_test(more_full_lines_win_whoever_moved),
        cmocka_unit_test(moves_are_read_in_both_notations),
        cmocka_unit_test(a_bad_move_is_refused_with_the_reason),
        cmocka_unit_test(sizes_run_from_3_to_20),
        cmocka_unit_test(a_push_is_drawn_from_where_it_enters),
        cmocka_unit_test(the_contest_rule_heeds_the_side_to_move),
        cmocka_unit_test(move_sequences_match_the_known_counts),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
