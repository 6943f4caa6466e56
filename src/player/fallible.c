#include "player/fallible.h"

#include <math.h>
#include <string.h>

typedef struct habit {
    double strength; /* as of the strength player, or 0 */
    int depth;       /* of a search, or 0 */
} habit;

static const habit habits[PW_HABITS] = {{4, 0}, {12, 0}, {36, 0}, {108, 0}, {0, 2}, {0, 3}, {0, 4}};
enum { STRONGEST = 3, MOVES_OBSERVED = 8, WON = 1 << 20 };

/* No habit is ruled out by one move, and one that is hardly believed is not worth working out. */
static const double stray_chance = 0.05, least_belief = 0.1;

/* Where play can go round, even a strong opponent wanders in a long win until it slips or repeats,
 * as half do from this distance. A trap that fails then costs more, so at first it is wise to
 * believe the worst of the opponent. */
static const double wandering_plies = 55, wariness = 10;

/* Reckons that now and then a move is at hand that would throw the win away. */
static void reckon_slips(habit kind, double *chances) {
    const double traps_per_move = 0.2;
    const double overlooked_by_search = 0.3;
    for (int plies = 2; plies < PW_PLIES_TOLD_APART; plies++) {
        double overlooked = kind.depth ? overlooked_by_search * (plies > kind.depth)
                                       : 1 / (1 + exp(2 * kind.strength / plies));
        chances[plies] = 1 - (1 - chances[plies - 2]) * (1 - traps_per_move * overlooked);
    }
}

void pw_fallible_begin(pw_fallible *self, pw_table *table) {
    *self = (pw_fallible){table, .game = pw_table_game(table)};
    for (int i = 0; i < PW_HABITS; i++) {
        reckon_slips(habits[i], self->slip_chances[i]);
    }
}

static int glance(const pw_game *game, const void *state, int depth, int alpha, int beta);

/* The score of a move for the mover, whose window it is. */
static int glance_at_move(const pw_game *game, const void *state, pw_move move, int depth,
                          int alpha, int beta) {
    pw_state child;
    pw_child(game, state, move, &child);
    return pw_is_extra_turn(game, state, &child) ? glance(game, &child, depth - 1, alpha, beta)
                                                 : -glance(game, &child, depth - 1, -beta, -alpha);
}

/* Plain alpha-beta. Quick wins and slow losses score better. */
static int glance(const pw_game *game, const void *state, int depth, int alpha, int beta) {
    pw_result outcome = game->outcome(game, state);
    if (outcome != PW_UNDECIDED) {
        return outcome == PW_DRAW ? 0 : (outcome == PW_WIN ? 1 : -1) * (WON + depth);
    }
    if (depth == 0) {
        return game->evaluate ? game->evaluate(game, state) : 0;
    }
    pw_move moves[PW_MOVES_MAX];
    int count = game->moves(game, state, moves);
    for (int i = 0; i < count && alpha < beta; i++) {
        int score = glance_at_move(game, state, moves[i], depth, alpha, beta);
        alpha = score > alpha ? score : alpha;
    }
    return alpha;
}

static void search_shares(const pw_game *game, const void *state, const pw_analysis *analysis,
                          int depth, double *shares) {
    int scores[PW_MOVES_MAX];
    int best = -2 * WON;
    int equals = 0;
    for (int i = 0; i < analysis->count; i++) {
        scores[i] = glance_at_move(game, state, analysis->moves[i].move, depth, best - 1, 2 * WON);
        equals = scores[i] > best ? 1 : equals + (scores[i] == best);
        best = scores[i] > best ? scores[i] : best;
    }
    for (int i = 0; i < analysis->count; i++) {
        shares[i] = scores[i] == best ? 1.0 / equals : 0;
    }
}

static void habit_shares(const pw_game *game, habit kind, const void *state,
                         const pw_analysis *analysis, double *shares) {
    if (kind.depth) {
        search_shares(game, state, analysis, kind.depth, shares);
    } else {
        pw_strength_shares(analysis, kind.strength, shares);
    }
}

static void normalise(double *beliefs) {
    double sum = 0;
    for (int i = 0; i < PW_HABITS; i++) {
        sum += beliefs[i];
    }
    for (int i = 0; i < PW_HABITS; i++) {
        beliefs[i] /= sum;
    }
}

static bool observe_move(pw_fallible *self, const void *state, pw_move played, pw_error *error) {
    pw_analysis analysis;
    if (!pw_table_analyse(self->table, state, &analysis, error)) {
        return false;
    }
    int place = 0;
    while (analysis.moves[place].move != played) {
        place++;
    }
    for (int i = 0; i < PW_HABITS; i++) {
        double shares[PW_MOVES_MAX] = {0};
        habit_shares(self->game, habits[i], state, &analysis, shares);
        self->beliefs[i] *= (1 - stray_chance) * shares[place] + stray_chance / analysis.count;
    }
    normalise(self->beliefs);
    return true;
}

bool pw_fallible_observe(pw_fallible *self, const pw_history *history, pw_error *error) {
    for (int i = 0; i < PW_HABITS; i++) {
        self->beliefs[i] = i == STRONGEST && !self->game->acyclic ? wariness : 1;
    }
    normalise(self->beliefs);
    const pw_game *game = self->game;
    int own_side = game->turn(game, pw_history_now(history));
    int observed = 0;
    for (int ply = pw_history_plies(history) - 1; ply >= 0 && observed < MOVES_OBSERVED; ply--) {
        const void *state = pw_history_state(history, ply);
        if (game->turn(game, state) == own_side) {
            continue;
        }
        observed++;
        if (!observe_move(self, state, pw_history_move(history, ply), error)) {
            return false;
        }
    }
    for (int i = 0; i < PW_HABITS; i++) {
        self->beliefs[i] = self->beliefs[i] < least_belief ? 0 : self->beliefs[i];
    }
    normalise(self->beliefs);
    return true;
}

bool pw_fallible_predict(const pw_fallible *self, const void *state, pw_analysis *analysis,
                         double *chances, pw_error *error) {
    if (!pw_table_analyse(self->table, state, analysis, error)) {
        return false;
    }
    memset(chances, 0, (size_t)analysis->count * sizeof *chances);
    for (int i = 0; i < PW_HABITS; i++) {
        if (self->beliefs[i] > 0) {
            double shares[PW_MOVES_MAX];
            habit_shares(self->game, habits[i], state, analysis, shares);
            for (int move = 0; move < analysis->count; move++) {
                chances[move] += self->beliefs[i] * shares[move];
            }
        }
    }
    return true;
}

double pw_fallible_slip_chance(const pw_fallible *self, uint32_t plies) {
    if (!self->game->acyclic) {
        double odds = pow(plies / wandering_plies, 8);
        return odds / (1 + odds);
    }
    double chance = 0;
    for (int i = 0; i < PW_HABITS; i++) {
        chance +=
            self->beliefs[i] *
            self->slip_chances[i][plies < PW_PLIES_TOLD_APART ? plies : PW_PLIES_TOLD_APART - 1];
    }
    return chance;
}
