/* The engine against a plain minimax that knows only the rules and the history. */
#include "support/support.h"

#include "base/random.h"

#include <plywise/player.h>

static const char *const small_games[] = {"pousse:3", "pousse-icfp:3", "pousse:4", "pousse-icfp:4"};

static int minimax(pw_history *history, int ply, int depth, int alpha, int beta) {
    const pw_game *game = pw_history_game(history);
    pw_result outcome = pw_history_outcome(history);
    if (outcome != PW_UNDECIDED) {
        return outcome == PW_WIN ? PW_SCORE_WIN - ply : ply - PW_SCORE_WIN;
    }
    if (depth == 0) {
        return game->evaluate(game, pw_history_now(history));
    }
    for (int move = 0; move < 4 * game->columns && alpha < beta; move++) {
        require(pw_history_play(history, (pw_move)move, NULL));
        int score = -minimax(history, ply + 1, depth - 1, -beta, -alpha);
        pw_history_undo(history);
        alpha = score > alpha ? score : alpha;
    }
    return alpha;
}

static void keep_thought(void *context, const pw_thought *thought) {
    *(pw_thought *)context = *thought;
}

static pw_player *open_player(const pw_game *game, const char *spec, uint64_t seed) {
    pw_error error;
    pw_player *player = pw_player_open(game, spec, &(pw_player_options){.seed = seed}, &error);
    require_ok(player);
    return player;
}

static pw_thought think(pw_player *player, const pw_history *history, pw_limits limits) {
    pw_thought thought = {0};
    limits.think = keep_thought;
    limits.context = &thought;
    pw_error error;
    pw_move move;
    require_ok(pw_player_choose(player, history, &limits, &move, &error));
    assert_true(thought.length > 0);
    assert_int_equal(move, thought.line[0]);
    return thought;
}

static pw_history *new_history(const pw_game *game) {
    pw_history *history = pw_history_new(game, NULL, NULL);
    require(history);
    return history;
}

/* Plays a random move that neither ends the game nor lets the other side win at once, and starts
 * afresh if it finds none. Such games fill lines, and so have positions that may not come again. */
static void wander(pw_history *history, pw_random *random) {
    uint64_t moves = 4 * (uint64_t)pw_history_game(history)->columns;
    for (int tries = 0; tries < 40; tries++) {
        require(pw_history_play(history, (pw_move)pw_random_below(random, moves), NULL));
        if (abs(minimax(history, 0, 1, -PW_SCORE_WIN, PW_SCORE_PROVEN + 1)) < PW_SCORE_PROVEN) {
            return;
        }
        pw_history_undo(history);
    }
    while (pw_history_undo(history)) {
    }
}

/* The line must be legal, and end where the score comes from. */
static void assert_line_gives_score(pw_history *history, const pw_thought *thought) {
    for (int i = 0; i < thought->length; i++) {
        require(pw_history_play(history, thought->line[i], NULL));
    }
    int score = minimax(history, thought->length, 0, 0, 0);
    assert_int_equal(thought->length % 2 ? -score : score, thought->score);
    for (int i = 0; i < thought->length; i++) {
        pw_history_undo(history);
    }
}

/* One engine meets all the positions, so that its table is full of other histories' scores. */
static void assert_like_minimax(const char *name, const char *spec, int positions, int depth) {
    pw_game *game = open_game(name);
    pw_player *player = open_player(game, spec, 1);
    pw_history *history = new_history(game);
    pw_random random = {(uint64_t)depth};
    for (int i = 0; i < positions; i++) {
        for (int step = 0; step < (game->columns > 4 ? game->columns : 1); step++) {
            wander(history, &random);
        }
        pw_thought thought = think(player, history, (pw_limits){.depth = depth});
        assert_int_equal(thought.score, minimax(history, 0, depth, -PW_SCORE_WIN, PW_SCORE_WIN));
        assert_line_gives_score(history, &thought);
    }
    pw_history_free(history);
    pw_player_close(player);
    pw_game_close(game);
}

TEST(a_fixed_depth_gives_the_score_of_minimax) {
    static const char *const others[] = {"pousse:5", "pousse-icfp:6", "pousse:7", "pousse:8"};
    for (size_t i = 0; i < COUNT(small_games); i++) {
        assert_like_minimax(small_games[i], "search:hash=1", i < 2 ? 200 : 80, i < 2 ? 5 : 4);
        assert_like_minimax(others[i], "search:hash=1", 16, 3);
    }
}

TEST(threads_give_the_same_score) {
    assert_like_minimax("pousse:4", "search:hash=1,threads=3", 30, 4);
}

/* With few nodes a selective search may miss a win, but may not claim one that is none. */
TEST(what_a_selective_search_proves_is_true) {
    for (size_t i = 0; i < COUNT(small_games); i++) {
        pw_game *game = open_game(small_games[i]);
        pw_player *player = open_player(game, "search:hash=1", 1);
        pw_history *history = new_history(game);
        pw_random random = {i};
        int proofs = 0;
        for (int round = 0; round < 300; round++) {
            wander(history, &random);
            int score = think(player, history, (pw_limits){.nodes = 5000}).score;
            int plies = PW_SCORE_WIN - abs(score);
            if (plies > 1 && plies <= 5) {
                int bound = score > 0 ? PW_SCORE_PROVEN : -PW_SCORE_PROVEN;
                int truth = minimax(history, 0, plies, bound - 1, bound + 1);
                assert_true(score > 0 ? truth > bound : truth < bound);
                proofs++;
            }
        }
        assert_true(proofs > 10);
        pw_history_free(history);
        pw_player_close(player);
        pw_game_close(game);
    }
}

static pw_history *history_of(const pw_game *game, const char *start, const char *const *moves) {
    pw_state state = position(game, start);
    pw_error error;
    pw_history *history = pw_history_new(game, &state, &error);
    require_ok(history);
    for (; *moves; moves++) {
        require_ok(pw_history_play_text(history, *moves, &error));
    }
    return history;
}

/* One engine searches each position as if it had no past, and then with it. Another, which forgets
 * all between searches, must agree. */
TEST(a_score_is_not_reused_under_another_history) {
    for (size_t i = 0; i < COUNT(small_games); i++) {
        pw_game *game = open_game(small_games[i]);
        pw_player *player = open_player(game, "search:hash=1", 1);
        pw_player *forgetful = open_player(game, "search:hash=1", 1);
        pw_history *history = new_history(game);
        pw_random random = {7};
        pw_limits limits = {.depth = 4};
        int differences = 0;
        for (int round = 0; round < 1500; round++) {
            wander(history, &random);
            pw_history *bare = pw_history_new(game, pw_history_now(history), NULL);
            require(bare);
            pw_player_new_game(player, 1);
            pw_player_new_game(forgetful, 1);
            int without = think(player, bare, limits).score;
            int with = think(player, history, limits).score;
            assert_int_equal(with, think(forgetful, history, limits).score);
            differences += with != without;
            pw_history_free(bare);
        }
        assert_true(differences > 5);
        pw_history_free(history);
        pw_player_close(forgetful);
        pw_player_close(player);
        pw_game_close(game);
    }
}

TEST(x_wins_3x3_in_nine_with_any_first_move) {
    for (size_t i = 0; i < 2; i++) {
        pw_game *game = open_game(small_games[i]);
        pw_player *player = open_player(game, "search:hash=1", 1);
        for (int line = 0; line < 2; line++) {
            pw_history *history =
                history_of(game, "start", (const char *[]){line ? "top 1" : "top 0", NULL});
            assert_int_equal(think(player, history, (pw_limits){.depth = 20}).score,
                             8 - PW_SCORE_WIN);
            pw_history_free(history);
        }
        pw_player_close(player);
        pw_game_close(game);
    }
}

static bool stop_at_depth_4(void *context) {
    return ((pw_thought *)context)->depth >= 4;
}

TEST(limits_end_a_search) {
    pw_game *game = open_game("pousse");
    pw_history *history = new_history(game);
    pw_player *player = open_player(game, "search:hash=1", 1);
    assert_in_range(think(player, history, (pw_limits){.nodes = 50000}).nodes, 50000, 50100);
    assert_int_equal(think(player, history, (pw_limits){.nodes = 1}).depth, 1);
    assert_int_equal(think(player, history, (pw_limits){.depth = 5}).depth, 5);
    assert_true(think(player, history, (pw_limits){.move_ms = 20}).seconds >= 0.02);
    pw_player_close(player);
    player = open_player(game, "search:hash=1,threads=2", 1);
    pw_limits stoppable = {.infinite = true, .stop = stop_at_depth_4};
    assert_in_range(think(player, history, stoppable).depth, 4, 5);
    pw_player_close(player);
    pw_history_free(history);
    pw_game_close(game);
}

TEST(a_seed_repeats_a_search_whatever_came_before) {
    pw_game *game = open_game("pousse");
    pw_history *history = new_history(game);
    pw_player *player = open_player(game, "search:hash=1", 5);
    pw_thought first = think(player, history, (pw_limits){.nodes = 100000});
    think(player, history, (pw_limits){.nodes = 200000});
    pw_player_new_game(player, 5);
    pw_thought again = think(player, history, (pw_limits){.nodes = 100000});
    assert_int_equal(again.nodes, first.nodes);
    assert_int_equal(again.length, first.length);
    assert_memory_equal(again.line, first.line, (size_t)first.length * sizeof(pw_move));
    pw_player_close(player);
    pw_history_free(history);
    pw_game_close(game);
}

TEST(settings_change_the_evaluation_or_are_refused) {
    pw_game *game = open_game("pousse");
    pw_history *history = new_history(game);
    int scores[2];
    for (int i = 0; i < 2; i++) {
        pw_player *player = open_player(game, i ? "search:tempo=-5" : "search:tempo=5", 1);
        scores[i] = think(player, history, (pw_limits){.depth = 1}).score;
        pw_player_close(player);
    }
    assert_in_range(scores[1] - scores[0], 90, 100); /* 10 for each line, but for rounding */
    static const char *const cases[][2] = {
        {"search:colour=1", "no setting \"colour\""},
        {"search:piece=1001", "from -1000 to 1000"},
        {"search:piece", "from -1000 to 1000"},
        {"search:hash=0", "hash must be"},
    };
    for (size_t i = 0; i < COUNT(cases); i++) {
        pw_error error;
        assert_null(pw_player_open(game, cases[i][0], &(pw_player_options){0}, &error));
        assert_contains(error.message, cases[i][1]);
    }
    pw_history_free(history);
    pw_game_close(game);
}

TEST(boards_too_large_for_bitboards_are_searched_too) {
    pw_game *game = open_game("pousse:9");
    pw_history *history = history_of(game,
                                     "X ........./........./.XXXXXXXX/........./........./"
                                     "OOOOOOO../........./........./O........",
                                     (const char *[]){NULL});
    pw_player *player = open_player(game, "search", 1);
    assert_int_equal(think(player, history, (pw_limits){.depth = 2}).score, PW_SCORE_WIN - 1);
    pw_player_close(player);
    pw_history_free(history);
    pw_game_close(game);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_fixed_depth_gives_the_score_of_minimax),
        cmocka_unit_test(threads_give_the_same_score),
        cmocka_unit_test(what_a_selective_search_proves_is_true),
        cmocka_unit_test(a_score_is_not_reused_under_another_history),
        cmocka_unit_test(x_wins_3x3_in_nine_with_any_first_move),
        cmocka_unit_test(limits_end_a_search),
        cmocka_unit_test(a_seed_repeats_a_search_whatever_came_before),
        cmocka_unit_test(settings_change_the_evaluation_or_are_refused),
        cmocka_unit_test(boards_too_large_for_bitboards_are_searched_too),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
