#include "match/review.h"

#include "base/error.h"
#include "player/appraise.h"

#include <stdlib.h>

/* An appraisal may leave a poor move at its table value, even if it is a repetition that ends the
 * game. */
static pw_value value_in_history(pw_history *history, pw_move_value move) {
    if (!pw_history_play(history, move.move, NULL)) {
        return move.value;
    }
    pw_result outcome = pw_history_outcome(history);
    pw_history_undo(history);
    return outcome == PW_UNDECIDED ? move.value : pw_value_before((pw_value){outcome, 0});
}

static void mark(pw_judgement *judgement, pw_move played) {
    pw_value best = judgement->best.value;
    if (pw_value_rank(judgement->played) >= pw_value_rank(best)) {
        judgement->mark = PW_MARK_BEST;
        judgement->best = (pw_move_value){played, judgement->played};
    } else if (judgement->played.result == best.result) {
        judgement->mark = PW_MARK_WASTE;
        judgement->wasted = (uint32_t)llabs((long long)best.plies - judgement->played.plies);
    } else {
        judgement->mark = PW_MARK_MISTAKE;
    }
}

/* Judges the move that was played from the end of `history`. `reply` is the judgement of the move
 * after it, or NULL: through it, a move that allows a repetition is charged with that too. */
static bool judge(pw_table *table, pw_history *history, pw_move played, const pw_judgement *reply,
                  pw_judgement *judgement, pw_error *error) {
    pw_analysis analysis;
    pw_error cause;
    if (!pw_appraise(table, history, &analysis, &cause)) {
        return cause.status == PW_ERROR_MISSING ||
               pw_fail(error, cause.status, "%s", cause.message);
    }
    for (int i = 0; i < analysis.count; i++) {
        pw_move_value move = analysis.moves[i];
        bool answered = move.move == played && reply && reply->mark != PW_MARK_NONE;
        move.value =
            answered ? pw_value_before(reply->best.value) : value_in_history(history, move);
        if (move.move == played) {
            judgement->played = move.value;
        }
        if (i == 0 || pw_value_rank(move.value) > pw_value_rank(judgement->best.value)) {
            judgement->best = move;
        }
    }
    mark(judgement, played);
    return true;
}

pw_judgement *pw_review(pw_table *table, const pw_history *history, pw_error *error) {
    int plies = pw_history_plies(history);
    pw_judgement *judgements = pw_allocate((size_t)plies + 1, sizeof *judgements, error);
    if (!judgements || !table) {
        return judgements;
    }
    pw_history *earlier = pw_history_copy(history, error);
    bool ok = earlier;
    for (int ply = plies - 1; ok && ply >= 0; ply--) {
        pw_history_undo(earlier);
        ok = judge(table, earlier, pw_history_move(history, ply),
                   ply + 1 < plies ? &judgements[ply + 1] : NULL, &judgements[ply], error);
    }
    pw_history_free(earlier);
    if (!ok) {
        free(judgements);
        return NULL;
    }
    return judgements;
}

const char *pw_mark_name(pw_mark mark) {
    static const char *const names[] = {NULL, "best", "waste", "mistake"};
    return names[mark];
}
