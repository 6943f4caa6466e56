/* Where a line can bar its own positions, a value depends on the way to it. So the table's lines
 * are played out before the referee, to a horizon that doubles until none is cut short by it. */
#include "analysis/appraiser.h"

#include "game/history_rules.h"

enum { HORIZON_MAX = 128 };

typedef struct trial {
    pw_appraiser *appraiser;
    const pw_game *game;
    int winner; /* by the table */
    int64_t last_lookup;
    bool trusted;  /* the table was believed at the horizon */
    bool too_slow; /* a line was given up for its length */
    bool failed;
    pw_error *error;
} trial;

static bool may_go_on(const trial *self) {
    return !self->failed && pw_appraiser_may_look(self->appraiser, self->last_lookup);
}

static bool move_wins_within(trial *self, pw_move_value move, uint32_t plies, int horizon);

static bool position_wins_within(trial *self, uint32_t plies, int horizon) {
    const void *now = pw_history_now(self->appraiser->history);
    bool winner_moves = self->game->turn(self->game, now) == self->winner;
    pw_analysis analysis;
    if (!may_go_on(self) ||
        (self->failed = !pw_appraiser_look_up(self->appraiser, now, &analysis, self->error))) {
        return false;
    }
    for (int i = 0; i < analysis.count; i++) {
        if (analysis.moves[i].value.result != (winner_moves ? PW_WIN : PW_LOSS)) {
            return false;
        }
        if (move_wins_within(self, analysis.moves[i], plies, horizon) == winner_moves) {
            return winner_moves;
        }
    }
    return !winner_moves;
}

/* Whether no earlier position can come again, and the table's line, of so many plies, can neither
 * meet itself nor run out of time. */
static bool has_left_history(const trial *self, uint32_t plies) {
    const pw_game *game = self->game;
    const pw_history *history = self->appraiser->history;
    const void *before = pw_history_state(history, pw_history_plies(history) - 1);
    const pw_history_rules *rules = game->history_rules;
    return game->repetition_size == game->state_size && !(rules && rules->blurs) &&
           pw_history_has_time(history, plies) &&
           ((rules && !rules->folds) ||
            game->tier(game, before) != game->tier(game, pw_history_now(history)));
}

static bool move_wins_within(trial *self, pw_move_value move, uint32_t plies, int horizon) {
    pw_history *history = self->appraiser->history;
    bool in_time = move.value.plies <= plies;
    bool wins = in_time;
    if (!pw_history_play(history, move.move, NULL)) {
        self->trusted = true; /* the game is as long as one can be */
        return wins;
    }
    /* Only a defence that would lose by repeating makes a win quicker than the table's. */
    bool may_be_in_time = in_time || (self->game->repetition == PW_REPEATER_LOSES && plies > 1);
    if (pw_history_winner(history) != PW_NOT_OVER) {
        wins = (int)pw_history_winner(history) == self->winner;
    } else if (horizon == 0 || !may_be_in_time || has_left_history(self, move.value.plies - 1)) {
        self->trusted |= horizon == 0 && in_time;
        self->too_slow |= !in_time;
    } else {
        wins = position_wins_within(self, plies - 1, horizon - 1);
    }
    pw_history_undo(history);
    return wins;
}

/* Lengthens the table's claim until it holds up to the horizon, or never can. */
static pw_value lengthen(trial *self, pw_move_value move, int horizon) {
    for (pw_value claim = move.value; may_go_on(self); claim.plies++) {
        self->trusted = self->too_slow = false;
        if (move_wins_within(self, move, claim.plies, horizon)) {
            return claim;
        }
        if (!self->too_slow) {
            break;
        }
    }
    self->trusted = pw_history_has_winners(self->game); /* a win may lie off the table's lines */
    return (pw_value){self->game->repetition == PW_REPEATER_LOSES ? PW_UNDECIDED : PW_DRAW, 0};
}

static void take_up(trial *self, pw_move_value move) {
    const void *now = pw_history_now(self->appraiser->history);
    self->winner = pw_winning_side(self->game, now, move.value);
}

static void check(trial *self, const pw_analysis *told, pw_effort effort, pw_appraisal *claims) {
    self->last_lookup = self->appraiser->lookups + effort.lookups;
    for (int horizon = 1; horizon <= HORIZON_MAX; horizon *= 2) {
        for (int i = 0; i < told->count; i++) {
            if (!pw_claim_is_wanted(claims, i, effort)) {
                continue;
            }
            take_up(self, told->moves[i]);
            pw_value value = lengthen(self, told->moves[i], horizon);
            if (!may_go_on(self)) {
                return;
            }
            claims->analysis.moves[i].value = value;
            claims->move_proven[i] = !self->trusted;
        }
    }
}

/* Spends what effort is left on proving that wins come sooner than claimed. */
static void shorten(trial *self, const pw_analysis *told, pw_appraisal *claims) {
    for (int i = 0; i < told->count; i++) {
        pw_value *value = &claims->analysis.moves[i].value;
        take_up(self, told->moves[i]);
        self->trusted = false;
        while (claims->move_proven[i] && value->plies > 1 &&
               move_wins_within(self, told->moves[i], value->plies - 1, HORIZON_MAX) &&
               !self->trusted) {
            value->plies--;
        }
    }
}

bool pw_check_by_lines(pw_appraiser *appraiser, pw_effort effort, pw_appraisal *claims,
                       pw_error *error) {
    trial self = {appraiser, pw_history_game(appraiser->history), .error = error};
    const pw_analysis told = claims->analysis;
    check(&self, &told, (pw_effort){effort.lookups, .best_only = true}, claims);
    if (!effort.best_only) {
        check(&self, &told, effort, claims);
        shorten(&self, &told, claims);
    }
    return !self.failed;
}
