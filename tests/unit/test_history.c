#include "support/support.h"

#include <plywise/history.h>
#include <string.h>

static void play(pw_history *history, const char *moves) {
    char list[256];
    char *rest;
    pw_error error;
    require(strlen(moves) < sizeof list);
    memcpy(list, moves, strlen(moves) + 1);
    for (char *move = strtok_r(list, " ", &rest); move; move = strtok_r(NULL, " ", &rest)) {
        require_ok(pw_history_play_text(history, move, &error));
    }
}

static pw_history *played(const pw_game *game, const char *moves) {
    pw_history *history = pw_history_new(game, NULL, NULL);
    require(history);
    play(history, moves);
    return history;
}

TEST(a_won_game_takes_no_more_moves_until_one_is_undone) {
    pw_game *game = open_game("tictactoe");
    pw_history *history = played(game, "a1 a2 b1 b2 c1");
    assert_int_equal(pw_history_outcome(history), PW_LOSS);
    assert_int_equal(pw_history_winner(history), PW_FIRST);
    pw_error error;
    assert_false(pw_history_play_text(history, "c2", &error));
    assert_contains(error.message, pw_history_reason(history));
    assert_int_equal(pw_history_plies(history), 5);

    assert_true(pw_history_undo(history));
    assert_int_equal(pw_history_winner(history), PW_NOT_OVER);
    assert_null(pw_history_reason(history));
    play(history, "c3 c2");
    assert_int_equal(pw_history_winner(history), PW_SECOND);
    pw_history_free(history);
    pw_game_close(game);
}

TEST(a_game_may_begin_at_its_end) {
    pw_game *game = open_game("hexapawn");
    pw_state start = position(game, "B .WW/.../WBB");
    pw_history *history = pw_history_new(game, &start, NULL);
    assert_int_equal(pw_history_winner(history), PW_FIRST);
    assert_false(pw_history_undo(history));
    pw_history_free(history);
    pw_game_close(game);
}

TEST(a_copy_goes_its_own_way) {
    pw_game *game = open_game("tictactoe");
    pw_history *history = played(game, "a1 b2");
    pw_history *copy = pw_history_copy(history, NULL);
    pw_history_undo(history);
    play(history, "c3");
    assert_int_not_equal(pw_history_move(copy, 1), pw_history_move(history, 1));
    assert_memory_equal(pw_history_state(copy, 1), pw_history_state(history, 1), game->state_size);
    pw_history_free(history);
    play(copy, "c3");
    assert_int_equal(pw_history_plies(copy), 3);
    pw_history_free(copy);
    pw_game_close(game);
}

TEST(the_third_occurrence_draws_and_the_start_counts_as_one) {
    pw_game *game = open_game("dobutsu");
    pw_history *history = played(game, "c4c3 a1a2 c3c4 a2a1 c4c3 a1a2 c3c4");
    assert_int_equal(pw_history_winner(history), PW_NOT_OVER);
    play(history, "a2a1");
    assert_int_equal(pw_history_occurrences(history, pw_history_now(history)), 3);
    assert_int_equal(pw_history_winner(history), PW_DRAWN);
    assert_string_equal(pw_history_reason(history), "a position occurred three times");
    pw_history_free(history);
    pw_game_close(game);
}

/* The fifth push brings back the board of the third, with the same side to move. */
TEST(the_repeater_loses) {
    pw_game *game = open_game("pousse:3");
    pw_history *history = played(game, "top0 top0 top0 top0");
    assert_int_equal(pw_history_winner(history), PW_NOT_OVER);
    play(history, "top0");
    assert_int_equal(pw_history_winner(history), PW_SECOND);
    assert_string_equal(pw_history_reason(history), "a position was repeated");
    pw_history_free(history);
    pw_game_close(game);
}

static void count_up(const pw_game *game, void *state, pw_move move) {
    (void)game, (void)move;
    ++*(uint64_t *)state;
}

static pw_result never_ends(const pw_game *game, const void *state) {
    (void)game, (void)state;
    return PW_UNDECIDED;
}

TEST(a_history_grows_up_to_its_limit) {
    pw_game counter = {
        .state_size = sizeof(uint64_t), .outcome = never_ends, .apply = count_up, .acyclic = true};
    pw_history *history = pw_history_new(&counter, &(uint64_t){0}, NULL);
    pw_error error;
    for (pw_move ply = 0; ply < PW_PLIES_MAX; ply++) {
        require_ok(pw_history_play(history, ply, &error));
    }
    assert_false(pw_history_play(history, 0, &error));
    assert_int_equal(error.status, PW_ERROR_TOO_BIG);
    for (int ply = 0; ply < PW_PLIES_MAX; ply++) {
        assert_int_equal(*(const uint64_t *)pw_history_state(history, ply), ply);
        assert_int_equal(pw_history_move(history, ply), ply);
    }
    pw_history_free(history);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_won_game_takes_no_more_moves_until_one_is_undone),
        cmocka_unit_test(a_game_may_begin_at_its_end),
        cmocka_unit_test(a_copy_goes_its_own_way),
        cmocka_unit_test(the_third_occurrence_draws_and_the_start_counts_as_one),
        cmocka_unit_test(the_repeater_loses),
        cmocka_unit_test(a_history_grows_up_to_its_limit),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
