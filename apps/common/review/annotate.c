/* A review, written into its game for other programs to show. */
#include "common/review.h"

#include "base/encoding.h"
#include "base/error.h"
#include "common/board.h"

#include <langinfo.h>
#include <stdlib.h>

/* Adds as a comment what `print` prints, which is in the locale's character set. */
static bool add_comment(const app_review *review, int plies, const char *marks,
                        void print(FILE *, const app_review *, int), int subject, pw_error *error) {
    char *text = NULL;
    size_t size;
    FILE *out = open_memstream(&text, &size);
    if (out) {
        print(out, review, subject);
    }
    char *comment = out && fclose(out) == 0 ? pw_to_utf8(text, nl_langinfo(CODESET)) : NULL;
    bool ok = comment ? pw_transcript_comment(review->game, plies, marks, comment, error)
                      : pw_fail(error, PW_ERROR_TOO_BIG, "out of memory");
    free(comment);
    free(text);
    return ok;
}

/* The line of a lesson, and otherwise just the best move. */
static bool add_variation(const app_review *review, int ply, pw_history *so_far, pw_error *error) {
    const app_reviewed_side *side = &review->sides[app_mover(so_far)];
    for (int i = 0; i < side->lesson_count; i++) {
        if (side->lessons[i].ply == ply && side->lessons[i].better) {
            return pw_transcript_vary(review->game, ply, side->lessons[i].better, error);
        }
    }
    return pw_history_play(so_far, pw_review_ply(review->marks, ply)->best.move, error) &&
           pw_transcript_vary(review->game, ply, so_far, error) && pw_history_undo(so_far);
}

bool app_review_annotate(const app_review *review, pw_error *error) {
    const pw_history *history = review->game->record.history;
    pw_history *so_far =
        pw_history_new(pw_history_game(history), pw_history_state(history, 0), error);
    bool ok = so_far && add_comment(review, 0, NULL, app_print_side, 0, error) &&
              add_comment(review, 0, NULL, app_print_side, 1, error);
    for (int ply = 0; ok && ply < pw_history_plies(history); ply++) {
        pw_mark mark = pw_review_ply(review->marks, ply)->mark;
        if (mark > PW_MARK_BEST) {
            ok = add_comment(review, ply + 1, mark == PW_MARK_MISTAKE ? "??" : "?!",
                             app_print_fault, ply, error) &&
                 add_variation(review, ply, so_far, error);
        }
        ok = ok && pw_history_play(so_far, pw_history_move(history, ply), error);
    }
    pw_history_free(so_far);
    return ok;
}

pw_notation app_notation_for(pw_form form) {
    return form == PW_FORM_KIF ? PW_NOTATION_KIF : PW_NOTATION_SAN;
}
