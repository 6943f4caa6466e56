/* Puzzles: positions from random games in which exactly one move wins. */
#include "base/error.h"
#include "base/sized.h"
#include "game/playout.h"
#include "table/exact.h"

#include <errno.h>
#include <plywise/analysis.h>
#include <stdlib.h>

enum { TRIES = 20000, PLIES_OF_A_GAME = 80, THOUGHTS = 8 };

static bool has_won(const pw_game *game, const void *state, int side) {
    return game->outcome(game, state) == (game->turn(game, state) == side ? PW_WIN : PW_LOSS);
}

/* Whether `side` has won, or is to move and can at once. */
static bool is_as_good_as_won(const pw_game *game, const void *state, int side) {
    pw_move moves[PW_MOVES_MAX];
    int count = game->turn(game, state) == side ? pw_moves(game, state, moves) : 0;
    for (int i = 0; i < count; i++) {
        pw_state child;
        pw_child(game, state, moves[i], &child);
        if (has_won(game, &child, side)) {
            return true;
        }
    }
    return has_won(game, state, side);
}

/* Takes a step of a random game, or begins the next. Its players mostly think again before they
 * lose at once, or it would seldom get past the opening. */
static void wander(pw_playout *self) {
    const pw_game *game = self->game;
    if (self->ply == self->most_plies || game->outcome(game, &self->state) != PW_UNDECIDED) {
        *self = pw_playout_begin(game, self->random, self->most_plies);
        return;
    }
    pw_playout next;
    int opponent = 1 - game->turn(game, &self->state);
    int thoughts = 0;
    do {
        next = *self;
        pw_playout_step(&next);
    } while (++thoughts < THOUGHTS && is_as_good_as_won(game, &next.state, opponent));
    *self = next;
}

/* Sets the solution if the position is a puzzle, and else leaves it alone. */
static bool examine(pw_table *table, const pw_puzzle_options *wanted, const void *state,
                    pw_move_value *solution, pw_error *error) {
    pw_value value;
    errno = 0;
    if (!pw_table_value(table, state, &value, error)) {
        return errno == EAGAIN; /* its piece of the table is yet to be fetched, and others may do */
    }
    if (value.result != PW_WIN || value.plies < wanted->least_plies ||
        (wanted->most_plies && value.plies > wanted->most_plies)) {
        return true;
    }
    pw_analysis told;
    if (!pw_table_analyse(table, state, &told, error)) {
        return false;
    }
    if (told.count < 2 || told.moves[1].value.result == PW_WIN ||
        told.moves[1].value.result == PW_UNDECIDED) {
        return true;
    }
    /* The repetition rule can spoil the table's line. */
    pw_history *history = pw_history_new(pw_table_game(table), state, error);
    pw_appraisal *appraisal = history ? pw_appraise(table, history, NULL, error) : NULL;
    bool ok = appraisal;
    if (ok && appraisal->proven &&
        pw_value_rank(appraisal->analysis.value) == pw_value_rank(value)) {
        *solution = appraisal->analysis.moves[0];
    }
    pw_appraisal_free(appraisal);
    pw_history_free(history);
    return ok;
}

static bool find(pw_table *table, const pw_puzzle_options *wanted, pw_puzzle *puzzle,
                 pw_error *error) {
    const pw_game *game = pw_table_game(table);
    pw_random random = {wanted->seed};
    pw_playout playout = pw_playout_begin(game, &random, PLIES_OF_A_GAME);
    for (int tries = 0; tries < TRIES; tries++) {
        /* The first find would most often be from the opening, so a few plies go unexamined. */
        for (uint64_t steps = 1 + pw_random_below(&random, 16); steps > 0; steps--) {
            wander(&playout);
        }
        if (!pw_report(&wanted->progress, "looking for a puzzle", -1, error) ||
            !examine(table, wanted, &playout.state, &puzzle->solution, error)) {
            return false;
        }
        if (puzzle->solution.value.result == PW_WIN) {
            puzzle->state = playout.state;
            return true;
        }
    }
    return pw_fail(error, PW_ERROR_MISSING, "no puzzle of that length turned up in %s", game->name);
}

pw_puzzle *pw_puzzle_find(pw_table *table, const pw_puzzle_options *options, pw_error *error) {
    pw_puzzle_options wanted;
    pw_puzzle *puzzle = pw_allocate(1, sizeof *puzzle, error);
    if (puzzle && pw_sized_take(&wanted, options, options ? options->size : 0, error) &&
        find(pw_table_at_best(table), &wanted, puzzle, error)) {
        return puzzle;
    }
    free(puzzle);
    return NULL;
}

void pw_puzzle_free(pw_puzzle *puzzle) {
    free(puzzle);
}

bool pw_puzzle_judge(pw_table *table, const pw_history *history, pw_move move, bool *right,
                     pw_error *error) {
    pw_appraisal *appraisal = pw_appraise(table, history, NULL, error);
    if (!appraisal) {
        return false;
    }
    bool legal = false, any_win = pw_table_game(table)->repetition == PW_REPEATER_LOSES;
    const pw_analysis *analysis = &appraisal->analysis;
    for (int i = 0; i < analysis->count && !legal; i++) {
        pw_value value = analysis->moves[i].value;
        legal = analysis->moves[i].move == move;
        *right =
            legal && value.result == PW_WIN && (any_win || value.plies == analysis->value.plies);
    }
    pw_appraisal_free(appraisal);
    return legal || pw_fail(error, PW_ERROR_INPUT, "that is no legal move here");
}
