/* An earlier position is *barred* if reaching it again ends the game. The appraisal is a minimax
 * over the table's lines, with barred positions as ends, deepened until it no longer meets its
 * horizon or has used up its look-ups. */
#include "player/appraise.h"

#include "base/error.h"
#include "table/analysis.h"

#include <stdlib.h>
#include <string.h>
#include <xxhash.h>

enum {
    HORIZON_MAX = 128,
    MEMO_SIZE = 1 << 14,
    /* Keeping a win is worth more work than hoping that the winner is barred from it. */
    WINNER_LOOKUPS = 30000,
    LOSER_LOOKUPS = 1000,
};

typedef struct verdict {
    pw_value value;
    bool sure; /* no line behind it was cut short at the horizon */
} verdict;

typedef struct memo_entry {
    uint64_t key;
    int horizon;
    verdict verdict;
} memo_entry;

typedef struct appraisal {
    const pw_game *game;
    pw_table *table;
    pw_error *error;
    bool repeater_loses;
    /* Where the repeater loses, the line itself bars positions, so it is played out in here. */
    pw_history *history;
    /* Otherwise the best line never comes to a position twice, and values can be remembered. */
    memo_entry *memo;
    /* Distances shrink along the table's lines, so a win this short meets nothing barred. */
    uint32_t safe_plies;
    int lookups_left;
    bool failed;
} appraisal;

static bool has_stopped(const appraisal *self) {
    return self->failed || self->lookups_left < 0;
}

static int winner_of(const pw_game *game, const void *state, pw_value value) {
    return game->turn(game, state) ^ (value.result == PW_LOSS);
}

static bool is_barred(const appraisal *self, const void *state) {
    return self->game->outcome(self->game, state) == PW_UNDECIDED &&
           pw_history_occurrences(self->history, state) >= (self->repeater_loses ? 1 : 2);
}

static verdict judge_position(appraisal *self, const void *state, pw_value told, int horizon);

/* What a move is worth to the mover, who has been told `move.value` by the table. */
static verdict judge_move(appraisal *self, const void *state, pw_move_value move, int horizon) {
    pw_state child;
    pw_child(self->game, state, move.move, &child);
    if (is_barred(self, &child)) {
        return (verdict){self->repeater_loses ? (pw_value){PW_LOSS, 1} : (pw_value){PW_DRAW, 0},
                         true};
    }
    if (!pw_value_is_decisive(move.value) || move.value.plies - 1 <= self->safe_plies) {
        return (verdict){move.value, true};
    }
    if (horizon == 0) {
        return (verdict){move.value, false};
    }
    if (self->repeater_loses && !pw_history_play(self->history, move.move, NULL)) {
        return (verdict){move.value, true}; /* the game is as long as one can be */
    }
    pw_value told = {move.value.result == PW_WIN ? PW_LOSS : PW_WIN, move.value.plies - 1};
    verdict after = judge_position(self, &child, told, horizon - 1);
    if (self->repeater_loses) {
        pw_history_undo(self->history);
    }
    return (verdict){pw_value_before(after.value), after.sure};
}

static verdict judge_moves(appraisal *self, const void *state, pw_value told, int horizon) {
    pw_analysis analysis;
    if (!pw_table_analyse(self->table, state, &analysis, self->error)) {
        self->failed = true;
        return (verdict){told, false};
    }
    self->lookups_left -= analysis.count;
    pw_value spoilt = {self->repeater_loses ? PW_UNDECIDED : PW_DRAW, 0};
    bool winning = told.result == PW_WIN;
    verdict best = {winning ? spoilt : (pw_value){PW_LOSS, 0}, true};
    for (int i = 0; i < analysis.count && !has_stopped(self); i++) {
        /* History can slow a win or spoil it, and slow a loss or save it. */
        pw_value hope = winning ? analysis.moves[i].value : spoilt;
        if (pw_value_rank(hope) <= pw_value_rank(best.value)) {
            break;
        }
        verdict move = judge_move(self, state, analysis.moves[i], horizon);
        best.sure &= move.sure;
        if (pw_value_rank(move.value) > pw_value_rank(best.value)) {
            best.value = move.value;
        }
    }
    return best;
}

static verdict judge_position(appraisal *self, const void *state, pw_value told, int horizon) {
    if (!self->memo) {
        return judge_moves(self, state, told, horizon);
    }
    uint64_t key = XXH3_64bits(state, self->game->state_size);
    memo_entry *entry = &self->memo[key % MEMO_SIZE];
    if (entry->key != key || !(entry->verdict.sure || entry->horizon >= horizon)) {
        verdict found = judge_moves(self, state, told, horizon);
        *entry = (memo_entry){key, horizon, found};
    }
    return entry->verdict;
}

/* Judges afresh the moves of `analysis` that may be the best, and says whether that is final. */
static bool judge_root(appraisal *self, const void *state, pw_analysis *analysis, int horizon) {
    bool sure = true;
    int64_t best = INT64_MIN;
    for (int i = 0; i < analysis->count && !has_stopped(self); i++) {
        pw_move_value *move = &analysis->moves[i];
        bool outdone = move->value.result != analysis->value.result ||
                       (move->value.result == PW_WIN && pw_value_rank(move->value) < best);
        bool matters = !outdone || (self->repeater_loses && best <= 0);
        verdict found = judge_move(self, state, *move, matters ? horizon : 0);
        move->value = found.value;
        sure &= found.sure || !matters;
        best = pw_value_rank(found.value) > best ? pw_value_rank(found.value) : best;
    }
    return sure;
}

static void deepen(appraisal *self, const void *state, pw_analysis *analysis) {
    const pw_analysis told = *analysis;
    bool sure = false;
    for (int horizon = 0; horizon <= HORIZON_MAX && !sure; horizon++) {
        pw_analysis next = told;
        sure = judge_root(self, state, &next, horizon);
        if (has_stopped(self)) {
            break;
        }
        *analysis = next;
    }
    pw_analysis_sort(analysis);
}

/* Finds the distance of the nearest barred position that `winner` counts on winning. */
static bool find_safe_plies(appraisal *self, const pw_history *history, int winner) {
    self->safe_plies = UINT32_MAX;
    for (int ply = 0; ply < pw_history_plies(history); ply++) {
        const void *state = pw_history_state(history, ply);
        pw_value value;
        if (pw_history_occurrences(history, state) < 2) {
            continue;
        }
        if (!pw_table_value(self->table, state, &value, self->error)) {
            return false;
        }
        if (pw_value_is_decisive(value) && winner_of(self->game, state, value) == winner &&
            value.plies < self->safe_plies) {
            self->safe_plies = value.plies;
        }
    }
    return true;
}

bool pw_appraise(pw_table *table, const pw_history *history, pw_analysis *analysis,
                 pw_error *error) {
    const pw_game *game = pw_history_game(history);
    const void *state = pw_history_now(history);
    if (!pw_table_analyse(table, state, analysis, error)) {
        return false;
    }
    pw_value told = analysis->value;
    appraisal self = {
        .game = game,
        .table = table,
        .error = error,
        .repeater_loses = game->repetition == PW_REPEATER_LOSES,
        .lookups_left = told.result == PW_WIN ? WINNER_LOOKUPS : LOSER_LOOKUPS,
    };
    if (game->acyclic || (!self.repeater_loses && told.result == PW_DRAW)) {
        return true;
    }
    if (!self.repeater_loses && !find_safe_plies(&self, history, winner_of(game, state, told))) {
        return false;
    }
    if (told.plies <= self.safe_plies && !self.repeater_loses) {
        return true;
    }
    self.history = pw_history_copy(history, error);
    self.memo = self.repeater_loses ? NULL : pw_allocate(MEMO_SIZE, sizeof *self.memo, error);
    self.failed = !self.history || (!self.memo && !self.repeater_loses);
    deepen(&self, state, analysis);
    free(self.memo);
    pw_history_free(self.history);
    return !self.failed;
}

void pw_analysis_sort(pw_analysis *analysis) {
    pw_analysis_sort_moves(analysis);
    analysis->value = analysis->moves[0].value;
}
