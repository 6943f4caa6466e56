/* Puzzles: positions from random games in which exactly one move wins. */
#include "web/call.h"

#include "analysis/appraise.h"
#include "base/error.h"
#include "base/random.h"
#include "common/json.h"
#include "web/caps.h"
#include "web/view_json.h"

enum { TRIES = 20000, PLIES_OF_A_GAME = 80, THOUGHTS = 8 };

typedef struct hunt {
    const pw_game *game;
    pw_table *table;
    uint64_t least, most; /* plies to the win */
    pw_random random;
    pw_state state;
    int plies;
    pw_appraisal appraisal;
} hunt;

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
static void wander(hunt *self) {
    const pw_game *game = self->game;
    pw_move moves[PW_MOVES_MAX];
    int count = pw_moves(game, &self->state, moves);
    if (count == 0 || ++self->plies > PLIES_OF_A_GAME) {
        pw_start(game, &self->state);
        self->plies = 0;
        return;
    }
    pw_state child;
    int opponent = 1 - game->turn(game, &self->state);
    int thoughts = 0;
    do {
        pw_move move = moves[pw_random_below(&self->random, (uint64_t)count)];
        pw_child(game, &self->state, move, &child);
    } while (++thoughts < THOUGHTS && is_as_good_as_won(game, &child, opponent));
    self->state = child;
}

static bool examine(hunt *self, bool *is_puzzle, pw_error *error) {
    pw_value value;
    *is_puzzle = false;
    if (!pw_table_value(self->table, &self->state, &value, error)) {
        return false;
    }
    if (value.result != PW_WIN || value.plies < self->least || value.plies > self->most) {
        return true;
    }
    pw_analysis *analysis = &self->appraisal.analysis;
    if (!pw_table_analyse(self->table, &self->state, analysis, error)) {
        return false;
    }
    if (analysis->count < 2 || analysis->moves[1].value.result == PW_WIN) {
        return true;
    }
    /* The repetition rule can spoil the table's line. */
    pw_history *history = pw_history_new(self->game, &self->state, error);
    bool ok = history && pw_appraise(self->table, history, PW_FULL_EFFORT, &self->appraisal, error);
    pw_history_free(history);
    *is_puzzle =
        ok && self->appraisal.proven && pw_value_rank(analysis->value) == pw_value_rank(value);
    return ok;
}

static json_t *puzzle_json(const hunt *self) {
    const pw_game *game = self->game;
    json_t *object = json_pack(
        "{s:s, s:o, s:o}", "game", game->name, "position", web_position_text(game, &self->state),
        "move", web_move_text(game, &self->state, self->appraisal.analysis.moves[0].move));
    return app_add_value(object, self->appraisal.analysis.value);
}

static bool read_lengths(const web_call *call, hunt *self, pw_error *error) {
    uint64_t exact = 0;
    if (!web_number(call, "plies", 1, WEB_PLIES, &exact, error)) {
        return false;
    }
    self->least = exact ? exact : 1;
    self->most = exact ? exact : WEB_PLIES;
    return web_number(call, "least", 1, WEB_PLIES, &self->least, error) &&
           web_number(call, "most", self->least, WEB_PLIES, &self->most, error);
}

json_t *web_puzzle(web_call *call, pw_error *error) {
    hunt self = {.game = call->game, .random = {call->seed}};
    if (!read_lengths(call, &self, error) || !(self.table = web_slot_table(call->slot, error))) {
        return NULL;
    }
    pw_start(self.game, &self.state);
    /* The first find would most often be from the opening, so a few plies go unexamined. */
    for (int tries = 0; tries < TRIES && !web_out_of_time(call); tries++) {
        for (uint64_t steps = 1 + pw_random_below(&self.random, 16); steps > 0; steps--) {
            wander(&self);
        }
        bool is_puzzle;
        if (!examine(&self, &is_puzzle, error)) {
            return NULL;
        }
        if (is_puzzle) {
            return puzzle_json(&self);
        }
    }
    pw_fail(error, PW_ERROR_MISSING, "no puzzle of that length turned up in %s", self.game->name);
    return NULL;
}
