/* Fallible play from a table: better moves are likelier, and more so at a higher strength. */
#include "player/kinds.h"
#include "player/perfect.h"

#include <math.h>

/* Enough to see a repetition coming. A move that is drawn by chance needs no proof. */
enum { LOOKUPS = 16 };

typedef struct strength_player {
    pw_perfect perfect; /* values the moves, and searches those that are undecided */
    double strength;
} strength_player;

static double exponent(pw_value value, double strength) {
    if (!pw_value_is_decisive(value)) {
        return 0;
    }
    return strength / (value.result == PW_WIN ? (value.plies + 1) / 2.0 : value.plies / -2.0);
}

void pw_strength_shares(const pw_analysis *analysis, double strength, double *shares) {
    strength = fmin(strength, PW_STRENGTH_MAX);
    double highest = -INFINITY;
    for (int i = 0; i < analysis->count; i++) {
        shares[i] = exponent(analysis->moves[i].value, strength);
        highest = fmax(highest, shares[i]);
    }
    /* Relative to the heaviest move, nothing overflows and the sum is at least 1. */
    double sum = 0;
    for (int i = 0; i < analysis->count; i++) {
        shares[i] = exp(shares[i] - highest);
        sum += shares[i];
    }
    for (int i = 0; i < analysis->count; i++) {
        shares[i] /= sum;
    }
}

static pw_move_value draw_move(strength_player *self, const pw_analysis *analysis) {
    double shares[PW_MOVES_MAX];
    pw_strength_shares(analysis, self->strength, shares);
    double left = pw_random_fraction(&self->perfect.random);
    for (int i = 0; i < analysis->count; i++) {
        left -= shares[i];
        if (left < 0) {
            return analysis->moves[i];
        }
    }
    return analysis->moves[0];
}

static void keep_undecided(pw_analysis *analysis) {
    int kept = 0;
    for (int i = 0; i < analysis->count; i++) {
        if (analysis->moves[i].value.result == PW_UNDECIDED) {
            analysis->moves[kept++] = analysis->moves[i];
        }
    }
    analysis->count = kept;
}

static bool choose(pw_player *player, const pw_history *history, const pw_limits *limits,
                   pw_move *move, pw_error *error) {
    strength_player *self = (strength_player *)player;
    pw_appraisal appraisal;
    pw_analysis *analysis = &appraisal.analysis;
    if (!pw_appraiser_ask(&self->perfect.appraiser, history, (pw_effort){.lookups = LOOKUPS},
                          &appraisal, error)) {
        return false;
    }
    pw_move_value drawn = draw_move(self, analysis);
    if (drawn.value.result == PW_UNDECIDED) {
        keep_undecided(analysis);
        if (!pw_perfect_search(&self->perfect, history, limits, PW_UNDECIDED_NODES, analysis,
                               error)) {
            return false;
        }
        drawn = draw_move(self, analysis);
    }
    *move = drawn.move;
    return true;
}

pw_player *pw_strength_open(double strength, const pw_player_options *options, pw_error *error) {
    strength_player *self = pw_perfect_new(sizeof *self, options, error);
    if (self && strength < PW_STRENGTH_MAX) {
        self->perfect.player.choose = choose;
        self->strength = strength;
    }
    return (pw_player *)self;
}
