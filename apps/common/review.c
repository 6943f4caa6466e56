#include "common/review.h"

#include "base/i18n.h"
#include "base/text.h"
#include "common/board.h"
#include "common/json.h"

void app_read_notes(const char *text, app_game_notes *notes) {
    json_t *object = json_loads(text, 0, NULL);
    json_int_t opening_plies = json_integer_value(json_object_get(object, "opening_plies"));
    notes->opening_plies =
        opening_plies > 0 && opening_plies <= PW_PLIES_MAX ? (int)opening_plies : 0;
    for (int side = 0; side < 2; side++) {
        const char *name = json_string_value(json_object_get(object, pw_winner_name(side)));
        snprintf(notes->players[side], sizeof notes->players[side], "%s", name ? name : "");
    }
    json_decref(object);
}

json_t *app_add_appraised(json_t *object, pw_value value, bool proven) {
    app_add_value(object, value);
    if (!proven) {
        json_object_set_new(object, "proven", json_false());
    }
    return object;
}

static json_t *move_json(const pw_history *history, int ply, const pw_judgement *judgement) {
    const pw_game *game = pw_history_game(history);
    const void *state = pw_history_state(history, ply);
    json_t *object = json_pack("{s:i, s:s, s:s}", "ply", ply + 1, "side",
                               pw_winner_name(app_side_at(history, ply)), "move",
                               app_played_text(history, ply).text);
    if (judgement->mark == PW_MARK_NONE) {
        return object;
    }
    app_add_appraised(object, judgement->played, judgement->played_proven);
    json_object_set_new(object, "mark", json_string(pw_mark_name(judgement->mark)));
    if (judgement->mark == PW_MARK_WASTE) {
        json_object_set_new(object, "wasted", json_integer(judgement->wasted));
    }
    json_t *best =
        json_pack("{s:s}", "move", app_move_text(game, state, judgement->best.move).text);
    json_object_set_new(object, "best",
                        app_add_appraised(best, judgement->best.value, judgement->best_proven));
    return object;
}

json_t *app_review_json(const pw_record *record, const app_game_notes *notes,
                        const pw_review *review) {
    const pw_history *history = record->history;
    const pw_game *game = pw_history_game(history);
    json_t *moves = json_array();
    for (int ply = 0; ply < pw_history_plies(history); ply++) {
        json_array_append_new(moves, move_json(history, ply, pw_review_ply(review, ply)));
    }
    app_position_words start = app_position_text(game, pw_history_state(history, 0));
    json_t *object = json_pack(
        "{s:s, s:s, s:i, s:s?, s:o, s:o}", "game", game->name, "start", start.text, "plies",
        pw_history_plies(history), "winner", pw_winner_name(record->winner), "reason",
        *record->reason ? pw_text_json(record->reason) : json_null(), "moves", moves);
    for (int side = 0; side < 2; side++) {
        if (*notes->players[side]) {
            json_object_set_new(object, pw_winner_name(side), pw_text_json(notes->players[side]));
        }
    }
    if (notes->opening_plies > 0) {
        json_object_set_new(object, "opening_plies", json_integer(notes->opening_plies));
    }
    return object;
}

static void print_remark(FILE *out, const pw_game *game, const void *state,
                         const pw_judgement *judgement) {
    if (judgement->mark == PW_MARK_OPENING) {
        app_paint(out, APP_FAINT, _("random opening"));
        return;
    }
    if (judgement->mark == PW_MARK_MISTAKE) {
        app_paint(out, APP_BAD, _("?? mistake"));
    } else {
        char text[128];
        snprintf(text, sizeof text, n_("?! wastes %u ply", "?! wastes %u plies", judgement->wasted),
                 judgement->wasted);
        app_paint(out, APP_DOUBTFUL, text);
    }
    fprintf(out, _("; best was %s (%s)"), app_move_text(game, state, judgement->best.move).text,
            app_appraised_text(judgement->best.value, judgement->best_proven).text);
}

static void print_move(FILE *out, const pw_history *history, int ply,
                       const pw_judgement *judgement) {
    const pw_game *game = pw_history_game(history);
    const void *state = pw_history_state(history, ply);
    int first = app_text_width(_(game->sides[0]));
    int second = app_text_width(_(game->sides[1]));
    fprintf(out, "%4d. ", ply + 1);
    app_print_padded(out, _(game->sides[app_side_at(history, ply)]),
                     first > second ? first : second);
    fprintf(out, " %-*s", judgement->mark == PW_MARK_NONE ? 0 : 8,
            app_played_text(history, ply).text);
    app_value_words value = app_appraised_text(judgement->played, judgement->played_proven);
    if (judgement->mark == PW_MARK_BEST) {
        fprintf(out, " %s", value.text);
    } else if (judgement->mark != PW_MARK_NONE) {
        fputc(' ', out);
        app_print_padded(out, value.text, 17);
        fputc(' ', out);
        print_remark(out, game, state, judgement);
    }
    fputc('\n', out);
}

static void print_sums(FILE *out, const char *side, const pw_mark_sums *sums) {
    if (sums->judged > 0) {
        fprintf(out, "%s: ", _(side));
        fprintf(out, n_("%u mistake, ", "%u mistakes, ", sums->mistakes), sums->mistakes);
        fprintf(out, n_("%u ply wasted.\n", "%u plies wasted.\n", sums->wasted), sums->wasted);
    }
}

void app_print_review(FILE *out, const pw_record *record, const app_game_notes *notes,
                      const pw_review *review, bool only_faults) {
    const char *const *sides = pw_history_game(record->history)->sides;
    for (int side = 0; side < 2; side++) {
        if (*notes->players[side]) {
            fprintf(out, _("%s is played by %s.\n"), _(sides[side]),
                    pw_shown(notes->players[side]).text);
        }
    }
    for (int ply = 0; ply < pw_history_plies(record->history); ply++) {
        if (!only_faults || pw_review_ply(review, ply)->mark > PW_MARK_BEST) {
            print_move(out, record->history, ply, pw_review_ply(review, ply));
        }
    }
    print_sums(out, sides[0], pw_review_side(review, 0));
    print_sums(out, sides[1], pw_review_side(review, 1));
    app_print_result(out, record);
}

void app_print_result(FILE *out, const pw_record *record) {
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
