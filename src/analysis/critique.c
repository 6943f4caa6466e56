#include "base/error.h"
#include "base/sized.h"

#include <plywise/critique.h>

enum { LOSS_AT_ONCE = 2 };

double pw_judgement_worth(const pw_judgement *judgement) {
    double played = judgement->played.plies, best = judgement->best.value.plies;
    if (judgement->mark != PW_MARK_WASTE) {
        return judgement->mark != PW_MARK_MISTAKE;
    }
    if (judgement->played.result == PW_WIN) {
        return best / played;
    }
    return played > LOSS_AT_ONCE ? (played - LOSS_AT_ONCE) / (best - LOSS_AT_ONCE) : 0;
}

/* Of equals, the earlier stays ahead. */
static void rank_costly(const pw_review *review, int ply, pw_critique *critique) {
    double worth = pw_judgement_worth(pw_review_ply(review, ply));
    int *plies = critique->costly_plies, place = critique->costly_count;
    critique->costly_count += place < PW_COSTLY_MOVES_MAX;
    for (; place > 0 && worth < pw_judgement_worth(pw_review_ply(review, plies[place - 1]));
         place--) {
        if (place < PW_COSTLY_MOVES_MAX) {
            plies[place] = plies[place - 1];
        }
    }
    if (place < PW_COSTLY_MOVES_MAX) {
        plies[place] = ply;
    }
}

bool pw_review_critique(const pw_review *review, const pw_history *history, int side,
                        pw_critique *critique, pw_error *error) {
    const pw_game *game = pw_history_game(history);
    pw_critique found = {critique->size, .turning_ply = -1};
    bool begun = false;
    for (int ply = 0; ply < pw_history_plies(history) && pw_review_ply(review, ply); ply++) {
        const pw_judgement *judgement = pw_review_ply(review, ply);
        bool is_own = game->turn(game, pw_history_state(history, ply)) == side;
        if (judgement->mark < PW_MARK_BEST) {
            continue;
        }
        if (!begun) {
            found.start = judgement->best.value;
            if (!is_own && pw_value_is_decisive(found.start)) {
                found.start.result = found.start.result == PW_WIN ? PW_LOSS : PW_WIN;
            }
            found.starts_lost = found.start.result == PW_LOSS && judgement->best_proven;
            begun = true;
        }
        if (!is_own) {
            continue;
        }
        found.judged++;
        found.accuracy += 100 * pw_judgement_worth(judgement);
        found.had_win |= judgement->best.value.result == PW_WIN && judgement->best_proven;
        if (judgement->mark == PW_MARK_MISTAKE) {
            found.turning_ply = ply;
        } else if (judgement->mark == PW_MARK_WASTE) {
            rank_costly(review, ply, &found);
        }
    }
    found.accuracy /= found.judged ? found.judged : 1;
    if (!pw_sized_check(critique->size, error)) {
        return false;
    }
    pw_sized_give(critique, critique->size, &found);
    return true;
}

pw_history *pw_line_from(pw_table *table, const pw_history *history, int ply, pw_move move,
                         int plies, const pw_progress *progress, pw_error *error) {
    if (ply < 0 || ply > pw_history_plies(history)) {
        pw_fail(error, PW_ERROR_USAGE, "the game has no ply %d", ply);
        return NULL;
    }
    pw_history *line = pw_history_copy(history, error);
    if (line) {
        pw_history_go_back(line, ply);
    }
    int most = plies < PW_PLIES_MAX - ply ? ply + plies : PW_PLIES_MAX;
    if (line && !(pw_history_play(line, move, error) &&
                  pw_play_best_line(table, line, most, progress, error))) {
        pw_history_free(line);
        return NULL;
    }
    return line;
}
