#include "support/support.h"

#include <plywise/player.h>

static pw_player *open_player(pw_table *table, const char *spec) {
    pw_error error;
    pw_player *player =
        pw_player_open(pw_table_game(table), spec, &(pw_player_options){.table = table}, &error);
    require_ok(player);
    return player;
}

/* Where no position has come twice, the table's word is the whole truth. */
static bool history_is_plain(const pw_history *history) {
    for (int ply = 0; ply <= pw_history_plies(history); ply++) {
        if (pw_history_occurrences(history, pw_history_state(history, ply)) > 1) {
            return false;
        }
    }
    return true;
}

static void assert_keeps_result(pw_table *table, const pw_history *history, pw_move move) {
    pw_analysis analysis;
    pw_error error;
    require_ok(pw_table_analyse(table, pw_history_now(history), &analysis, &error));
    for (int i = 0; i < analysis.count && history_is_plain(history); i++) {
        if (analysis.moves[i].move == move) {
            assert_int_equal(analysis.moves[i].value.result, analysis.value.result);
        }
    }
}

/* How many games the player of `side` wins. It must never give a result away. */
static int wins_of(const char *name, const char *spec, int side, const char *opponent, int games) {
    pw_game *game = open_game(name);
    pw_table *table = shared_table(game);
    pw_player *players[2];
    players[side] = open_player(table, spec);
    players[!side] = open_player(table, opponent);
    int wins = 0;
    for (int number = 0; number < games; number++) {
        pw_error error;
        pw_history *history = pw_history_new(game, NULL, &error);
        require_ok(history);
        pw_player_new_game(players[0], 2 * (uint64_t)number);
        pw_player_new_game(players[1], 2 * (uint64_t)number + 1);
        for (int turn = 0; pw_history_winner(history) == PW_NOT_OVER; turn = !turn) {
            pw_move move;
            require_ok(pw_player_choose(players[turn], history, NULL, &move, &error));
            if (turn == side) {
                assert_keeps_result(table, history, move);
            }
            require_ok(pw_history_play(history, move, &error));
        }
        wins += (int)pw_history_winner(history) == side;
        pw_history_free(history);
    }
    pw_player_close(players[0]);
    pw_player_close(players[1]);
    pw_table_close(table);
    pw_game_close(game);
    return wins;
}

TEST(it_wins_what_is_won) {
    assert_int_equal(wins_of("hexapawn:4x4", "tricky", 0, "tricky", 10), 10);
    assert_int_equal(wins_of("pousse:3", "tricky", 0, "tricky", 2), 2);
    assert_int_equal(wins_of("dobutsu", "tricky", 1, "strength:3", 3), 3);
}

TEST(it_wins_more_drawn_games_than_perfect) {
    int tricky = wins_of("tictactoe", "tricky", 0, "strength:3", 300);
    assert_true(tricky > wins_of("tictactoe", "perfect", 0, "strength:3", 300) + 30);
}

TEST(it_saves_more_lost_games_than_perfect) {
    int tricky = wins_of("hexapawn:5x4", "tricky", 0, "strength:6", 300);
    assert_true(tricky > wins_of("hexapawn:5x4", "perfect", 0, "strength:6", 300) + 15);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(it_wins_what_is_won),
        cmocka_unit_test(it_wins_more_drawn_games_than_perfect),
        cmocka_unit_test(it_saves_more_lost_games_than_perfect),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
