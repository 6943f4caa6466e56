/* Values with history in long games on large graphs, against a plain retrograde analysis in which
 * the positions that have stood twice are draws. test_repetition.c holds that against the referee.
 */
#include "support/maze.h"
#include "support/support.h"

#include "analysis/appraiser.h"
#include "base/random.h"
#include "base/set.h"

#include <plywise/player.h>
#include <plywise/record.h>
#include <string.h>

enum { ROOMS = 60, STATES_MAX = 4 * ROOMS, MAZES = 24, PLIES = 120 };

typedef struct oracle {
    const pw_game *game;
    pw_set positions;
    pw_value values[STATES_MAX];
} oracle;

static pw_value *value_of(oracle *self, const void *state) {
    uint32_t count = self->positions.count, number = pw_set_add(&self->positions, state, NULL);
    require(number < STATES_MAX);
    if (number == count) {
        self->values[number] = (pw_value){self->game->outcome(self->game, state), 0};
    }
    return &self->values[number];
}

static pw_state state_of(const oracle *self, uint32_t number) {
    pw_state state;
    memcpy(&state, pw_set_key(&self->positions, number), self->game->state_size);
    return state;
}

static pw_value value_of_move(oracle *self, const void *state, pw_move move) {
    pw_state child;
    pw_child(self->game, state, move, &child);
    pw_value after = *value_of(self, &child);
    after.result = after.result == PW_UNDECIDED ? PW_DRAW : after.result;
    return pw_value_for_mover(after, pw_is_extra_turn(self->game, state, &child));
}

static pw_value best_of(oracle *self, const void *state) {
    pw_move moves[PW_MOVES_MAX];
    pw_value best = {PW_LOSS, 0};
    for (int i = pw_moves(self->game, state, moves) - 1; i >= 0; i--) {
        pw_value value = value_of_move(self, state, moves[i]);
        best = pw_value_rank(value) > pw_value_rank(best) ? value : best;
    }
    return best;
}

static void solve_plainly(oracle *self, const pw_history *history) {
    const pw_game *game = pw_history_game(history);
    *self = (oracle){game, .positions.key_size = game->state_size};
    value_of(self, pw_history_now(history));
    for (uint32_t i = 0; i < self->positions.count; i++) {
        pw_state state = state_of(self, i);
        best_of(self, &state);
    }
    for (uint32_t plies = 1, found = 1; found; plies++) {
        found = 0;
        for (uint32_t i = 0; i < self->positions.count; i++) {
            pw_state state = state_of(self, i);
            if (self->values[i].result == PW_UNDECIDED &&
                pw_history_occurrences(history, &state) < 2) {
                pw_value best = best_of(self, &state);
                self->values[i] = best.plies == plies ? best : self->values[i];
                found += best.plies == plies;
            }
        }
    }
}

/* Plays a random move that does not end the game, if there is one. */
static bool wander(pw_history *history, pw_random *random) {
    pw_move moves[PW_MOVES_MAX];
    int count = pw_moves(pw_history_game(history), pw_history_now(history), moves);
    for (int tries = 0; count > 0 && tries < 10; tries++) {
        require(pw_history_play(history, moves[pw_random_below(random, (uint64_t)count)], NULL));
        if (pw_history_winner(history) == PW_NOT_OVER) {
            return true;
        }
        pw_history_undo(history);
    }
    return false;
}

/* An appraiser that is given too little effort carries its work over from ply to ply. */
static void check_hasty(pw_appraiser *hasty, const pw_history *history, oracle *truth) {
    pw_error error;
    pw_appraisal appraisal;
    require_ok(pw_appraiser_ask(hasty, history, (pw_effort){.lookups = 2}, &appraisal, &error));
    for (int i = 0; i < appraisal.analysis.count; i++) {
        pw_move_value move = appraisal.analysis.moves[i];
        pw_value right = value_of_move(truth, pw_history_now(history), move.move);
        if (appraisal.move_proven[i]) {
            assert_value(move.value, right.result, right.plies);
        }
    }
}

/* Returns how many moves the history has made worth something else than the table says. */
static int check_position(pw_table *table, pw_appraiser *hasty, const pw_history *history,
                          pw_value *value) {
    pw_error error;
    pw_appraisal *appraisal = pw_appraise(table, history, NULL, &error);
    pw_analysis told;
    oracle truth;
    require_ok(appraisal && pw_table_analyse(table, pw_history_now(history), &told, &error));
    solve_plainly(&truth, history);
    check_hasty(hasty, history, &truth);
    assert_true(appraisal->proven);
    int changed = 0;
    for (int i = 0; i < told.count; i++) {
        pw_move_value move = appraisal->analysis.moves[i];
        assert_true(appraisal->move_proven[i]);
        pw_value right = value_of_move(&truth, pw_history_now(history), move.move);
        assert_value(move.value, right.result, right.plies);
        changed += pw_value_rank(told.moves[i].value) != pw_value_rank(right);
    }
    *value = appraisal->analysis.value;
    pw_appraisal_free(appraisal);
    pw_set_release(&truth.positions);
    return changed;
}

static int check_game(pw_table *table, pw_appraiser *hasty, pw_random *random) {
    pw_error error;
    pw_value values[PLIES + 1] = {0};
    pw_history *history = pw_history_new(pw_table_game(table), NULL, &error);
    require_ok(history);
    int changed = 0;
    while (pw_history_plies(history) < PLIES && wander(history, random)) {
        changed += check_position(table, hasty, history, &values[pw_history_plies(history)]);
    }
    pw_review *review = pw_review_new(table, history, 0, NULL, &error);
    require_ok(review);
    for (int ply = 1; ply < pw_history_plies(history); ply++) {
        assert_value(pw_review_ply(review, ply)->best.value, values[ply].result, values[ply].plies);
    }
    pw_review_free(review);
    pw_history_free(history);
    return changed;
}

static void check_mazes(unsigned hints) {
    int changed = 0;
    for (uint64_t seed = 0; seed < MAZES; seed++) {
        char folder[PW_PATH_MAX];
        pw_error error;
        pw_random random = {seed};
        make_scratch(folder);
        unsigned kind = (seed & 1 ? MAZE_EXTRA_TURNS : 0) | (seed & 2 ? MAZE_TIERS : 0) |
                        (seed & 4 ? MAZE_SYMMETRY : 0);
        pw_game *game = maze_random(ROOMS, hints | kind, seed);
        pw_table *table =
            pw_table_obtain(game, &(pw_solve_options){.directory = folder, .threads = 1}, &error);
        pw_appraiser hasty = {.table = table};
        require_ok(table);
        for (int i = 0; i < 8; i++) {
            changed += check_game(table, &hasty, &random);
        }
        pw_appraiser_forget(&hasty);
        pw_table_close(table);
        pw_game_close(game);
        remove_scratch(folder);
    }
    assert_in_range(changed, 100, INT32_MAX);
}

TEST(values_are_exact_by_working_forward) {
    check_mazes(0);
}

TEST(values_are_exact_by_working_backward) {
    check_mazes(MAZE_UNMOVES);
}

static bool cancel_halfway(void *context, const char *stage, double fraction) {
    (void)context, (void)stage;
    return fraction < 0.5;
}

TEST(a_history_of_another_game_is_refused) {
    pw_error error;
    pw_game *game = open_game("tictactoe"), *twin = open_game("tictactoe");
    pw_game *other = open_game("hexapawn");
    pw_table *table = shared_table(game);
    pw_history *foreign = pw_history_new(other, NULL, &error);
    pw_history *alike = pw_history_new(twin, NULL, &error);
    require_ok(foreign && alike);
    assert_null(pw_appraise(table, foreign, NULL, &error));
    assert_int_equal(error.status, PW_ERROR_USAGE);
    assert_null(pw_review_new(table, foreign, 0, NULL, NULL));
    assert_false(pw_play_best_line(table, foreign, PW_PLIES_MAX, NULL, NULL));
    require_ok(pw_play_best_line(table, alike, PW_PLIES_MAX, NULL, &error));
    assert_int_equal(pw_history_winner(alike), PW_DRAWN);
    pw_history_free(foreign);
    pw_history_free(alike);
    pw_table_close(table);
    pw_game_close(game);
    pw_game_close(twin);
    pw_game_close(other);
}

TEST(a_review_can_be_cancelled) {
    pw_error error;
    pw_game *game = open_game("tictactoe");
    pw_table *table = shared_table(game);
    pw_history *history = pw_history_new(game, NULL, &error);
    require_ok(history && pw_play_best_line(table, history, 4, NULL, &error));
    assert_int_equal(pw_history_plies(history), 4);
    assert_null(pw_review_new(table, history, 0, &(pw_progress){cancel_halfway, NULL}, &error));
    assert_int_equal(error.status, PW_ERROR_CANCELLED);
    pw_history_free(history);
    pw_table_close(table);
    pw_game_close(game);
}

static bool cancel(void *context, const char *stage, double fraction) {
    (void)context, (void)stage, (void)fraction;
    return false;
}

/* Gote has a win that takes some work to prove. */
static const char shuffle[] = "c4c3 b1c2 b4c4 c2b1 c4b4 b1c2 c3c4";

TEST(a_proof_can_be_cancelled) {
    pw_error error;
    pw_record record;
    pw_game *game = open_game("dobutsu");
    pw_table *table = shared_table(game);
    require_ok(pw_record_parse(game, shuffle, &record, &error));
    assert_null(pw_appraise(table, record.history, &(pw_progress){cancel, NULL}, &error));
    assert_int_equal(error.status, PW_ERROR_CANCELLED);
    pw_history_free(record.history);
    pw_table_close(table);
    pw_game_close(game);
}

static bool count_and_stop(void *polls) {
    ++*(int *)polls;
    return true;
}

TEST(perfect_leaves_off_a_proof_when_told_to_and_still_moves) {
    pw_error error;
    pw_record record;
    pw_move move = PW_RESIGN;
    int polls = 0;
    pw_game *game = open_game("dobutsu");
    pw_player_options options = {.table = shared_table(game)};
    pw_player *perfect = pw_player_open(game, "perfect", &options, &error);
    require_ok(pw_record_parse(game, shuffle, &record, &error));
    pw_limits limits = {.stop = count_and_stop, .context = &polls};
    require_ok(pw_player_choose(perfect, record.history, &limits, &move, &error));
    assert_int_equal(polls, 1);
    assert_int_not_equal(move, PW_RESIGN);
    pw_player_close(perfect);
    pw_history_free(record.history);
    pw_table_close(options.table);
    pw_game_close(game);
}

TEST(a_review_sums_each_sides_marks) {
    pw_error error;
    pw_record record;
    pw_game *game = open_game("tictactoe");
    pw_table *table = shared_table(game);
    require_ok(pw_record_parse(game, "b2 a2 a1 c3", &record, &error));
    pw_review *review = pw_review_new(table, record.history, 1, NULL, &error);
    require_ok(review);
    assert_string_equal(pw_mark_name(pw_review_ply(review, 0)->mark), "opening");
    assert_string_equal(pw_mark_name(pw_review_ply(review, 1)->mark), "mistake");
    assert_memory_equal(pw_review_side(review, 0), &((pw_mark_sums){.judged = 1}),
                        sizeof(pw_mark_sums));
    assert_memory_equal(pw_review_side(review, 1), &((pw_mark_sums){2, .mistakes = 1}),
                        sizeof(pw_mark_sums));
    assert_true(!pw_review_ply(review, 4) && !pw_review_side(review, 2));
    pw_review_free(review);
    pw_history_free(record.history);
    pw_table_close(table);
    pw_game_close(game);
}

TEST(a_puzzle_has_one_right_answer) {
    pw_error error;
    pw_game *game = open_game("tictactoe");
    pw_table *table = shared_table(game);
    pw_puzzle_options options = {sizeof options, 5, 5, .seed = 1};
    pw_puzzle *puzzle = pw_puzzle_find(table, &options, &error);
    require_ok(puzzle);
    assert_value(puzzle->solution.value, PW_WIN, 5);
    pw_history *history = pw_history_new(game, &puzzle->state, &error);
    pw_move moves[PW_MOVES_MAX];
    bool right;
    for (int i = pw_moves(game, &puzzle->state, moves) - 1; i >= 0; i--) {
        require_ok(pw_puzzle_judge(table, history, moves[i], &right, &error));
        assert_int_equal(right, moves[i] == puzzle->solution.move);
    }
    assert_false(pw_puzzle_judge(table, history, PW_RESIGN, &right, &error));
    assert_int_equal(error.status, PW_ERROR_INPUT);

    options.least_plies = options.most_plies = 11;
    assert_null(pw_puzzle_find(table, &options, &error));
    assert_int_equal(error.status, PW_ERROR_MISSING);
    options.progress.report = cancel;
    assert_null(pw_puzzle_find(table, &options, &error));
    assert_int_equal(error.status, PW_ERROR_CANCELLED);
    pw_puzzle_free(puzzle);
    pw_history_free(history);
    pw_table_close(table);
    pw_game_close(game);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_review_sums_each_sides_marks),
        cmocka_unit_test(a_puzzle_has_one_right_answer),
        cmocka_unit_test(values_are_exact_by_working_forward),
        cmocka_unit_test(values_are_exact_by_working_backward),
        cmocka_unit_test(a_history_of_another_game_is_refused),
        cmocka_unit_test(a_review_can_be_cancelled),
        cmocka_unit_test(a_proof_can_be_cancelled),
        cmocka_unit_test(perfect_leaves_off_a_proof_when_told_to_and_still_moves),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
