#include "front/review.h"

#include "base/i18n.h"
#include "front/board.h"
#include "front/json.h"

static int side_at(const pw_history *history, int ply) {
    const pw_game *game = pw_history_game(history);
    return game->turn(game, pw_history_state(history, ply));
}

static json_t *move_json(const pw_history *history, int ply, const pw_judgement *judgement) {
    const pw_game *game = pw_history_game(history);
    const void *state = pw_history_state(history, ply);
    json_t *object =
        json_pack("{s:i, s:s, s:s}", "ply", ply + 1, "side", pw_winner_name(side_at(history, ply)),
                  "move", front_move_text(game, state, pw_history_move(history, ply)).text);
    if (judgement->mark == PW_MARK_NONE) {
        return object;
    }
    front_add_value(object, judgement->played);
    json_object_set_new(object, "mark", json_string(pw_mark_name(judgement->mark)));
    if (judgement->mark == PW_MARK_WASTE) {
        json_object_set_new(object, "wasted", json_integer(judgement->wasted));
    }
    json_t *best =
        json_pack("{s:s}", "move", front_move_text(game, state, judgement->best.move).text);
    json_object_set_new(object, "best", front_add_value(best, judgement->best.value));
    return object;
}

json_t *front_review_json(const pw_record *record, const pw_judgement *judgements) {
    const pw_history *history = record->history;
    const pw_game *game = pw_history_game(history);
    json_t *moves = json_array();
    for (int ply = 0; ply < pw_history_plies(history); ply++) {
        json_array_append_new(moves, move_json(history, ply, &judgements[ply]));
    }
    char start[PW_POSITION_TEXT_MAX];
    game->format(game, pw_history_state(history, 0), start);
    return json_pack("{s:s, s:s, s:i, s:s?, s:o, s:o}", "game", game->name, "start", start, "plies",
                     pw_history_plies(history), "winner", pw_winner_name(record->winner), "reason",
                     *record->reason ? front_text_json(record->reason) : json_null(), "moves",
                     moves);
}

static void print_fault(FILE *out, const pw_game *game, const void *state,
                        const pw_judgement *judgement) {
    if (judgement->mark == PW_MARK_MISTAKE) {
        front_paint(out, FRONT_BAD, _("?? mistake"));
    } else {
        char text[128];
        snprintf(text, sizeof text, n_("?! wastes %u ply", "?! wastes %u plies", judgement->wasted),
                 judgement->wasted);
        front_paint(out, FRONT_DOUBTFUL, text);
    }
    fprintf(out, _("; best was %s (%s)"), front_move_text(game, state, judgement->best.move).text,
            front_value_text(judgement->best.value).text);
}

static void print_move(FILE *out, const pw_history *history, int ply,
                       const pw_judgement *judgement) {
    const pw_game *game = pw_history_game(history);
    const void *state = pw_history_state(history, ply);
    int first = front_text_width(_(game->sides[0]));
    int second = front_text_width(_(game->sides[1]));
    fprintf(out, "%4d. ", ply + 1);
    front_print_padded(out, _(game->sides[side_at(history, ply)]), first > second ? first : second);
    fprintf(out, " %-*s", judgement->mark == PW_MARK_NONE ? 0 : 8,
            front_move_text(game, state, pw_history_move(history, ply)).text);
    if (judgement->mark == PW_MARK_BEST) {
        fprintf(out, " %s", front_value_text(judgement->played).text);
    } else if (judgement->mark != PW_MARK_NONE) {
        fputc(' ', out);
        front_print_padded(out, front_value_text(judgement->played).text, 17);
        fputc(' ', out);
        print_fault(out, game, state, judgement);
    }
    fputc('\n', out);
}

static void print_counts(FILE *out, const pw_history *history, const pw_judgement *judgements,
                         int side) {
    unsigned judged = 0;
    unsigned mistakes = 0;
    unsigned wasted = 0;
    for (int ply = 0; ply < pw_history_plies(history); ply++) {
        if (side_at(history, ply) == side) {
            judged += judgements[ply].mark != PW_MARK_NONE;
            mistakes += judgements[ply].mark == PW_MARK_MISTAKE;
            wasted += judgements[ply].wasted;
        }
    }
    if (judged > 0) {
        fprintf(out, "%s: ", _(pw_history_game(history)->sides[side]));
        fprintf(out, n_("%u mistake, ", "%u mistakes, ", mistakes), mistakes);
        fprintf(out, n_("%u ply wasted.\n", "%u plies wasted.\n", wasted), wasted);
    }
}

void front_print_review(FILE *out, const pw_record *record, const pw_judgement *judgements,
                        bool only_faults) {
    for (int ply = 0; ply < pw_history_plies(record->history); ply++) {
        if (!only_faults || judgements[ply].mark > PW_MARK_BEST) {
            print_move(out, record->history, ply, &judgements[ply]);
        }
    }
    print_counts(out, record->history, judgements, 0);
    print_counts(out, record->history, judgements, 1);
    front_print_result(out, record);
}

void front_print_result(FILE *out, const pw_record *record) {
    const pw_game *game = pw_history_game(record->history);
    int plies = pw_history_plies(record->history);
    if (record->winner == PW_NOT_OVER) {
        fprintf(out, n_("Unfinished after %d ply", "Unfinished after %d plies", plies), plies);
    } else if (record->winner == PW_DRAWN) {
        fprintf(out, n_("A draw after %d ply", "A draw after %d plies", plies), plies);
    } else {
        fprintf(out, n_("Won by %s after %d ply", "Won by %s after %d plies", plies),
                _(game->sides[record->winner]), plies);
    }
    if (*record->reason) {
        fprintf(out, ": %s", _(record->reason));
    }
    /* TRANSLATORS: the end of a sentence. */
    fputs(_(".\n"), out);
}
