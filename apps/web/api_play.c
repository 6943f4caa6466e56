/* Routes about a position, a game in progress, or a puzzle. */
#include "web/call.h"

#include "base/error.h"
#include "base/i18n.h"
#include "base/stop.h"
#include "common/board.h"
#include "common/json.h"
#include "common/review.h"
#include "web/caps.h"
#include "web/view_json.h"

#include <plywise/notation.h>
#include <string.h>

json_t *web_probe(web_call *call, pw_error *error) {
    const char *text = NULL;
    if (!web_text(call, "position", &text, error)) {
        return NULL;
    }
    if (!text) {
        pw_fail(error, PW_ERROR_INPUT, "a position is needed, as in position=start");
        return NULL;
    }
    call->culprit = text;
    pw_state state;
    pw_table *table = pw_parse_position(call->game, text, &state, error)
                          ? web_table_get(call->table, error)
                          : NULL;
    return table ? app_probe_json(table, &state, error) : NULL;
}

json_t *web_played_json(const pw_history *history, int from, pw_notation notation) {
    json_t *list = json_array();
    for (int ply = from; ply < pw_history_plies(history); ply++) {
        app_move_name name = app_shown_move(notation, history, ply, pw_history_move(history, ply));
        json_array_append_new(list, pw_text_json(name.text));
    }
    return list;
}

static json_t *movers_json(const pw_history *history) {
    json_t *list = json_array();
    for (int ply = 0; ply < pw_history_plies(history); ply++) {
        json_array_append_new(list, json_integer(app_side_at(history, ply)));
    }
    return list;
}

/* If a rule about history has ended the game, the plies after which its position stood before. */
static json_t *repeated_json(const pw_history *history) {
    const pw_game *game = pw_history_game(history);
    const void *now = pw_history_now(history);
    bool by_history =
        pw_history_outcome(history) != PW_UNDECIDED && game->outcome(game, now) == PW_UNDECIDED;
    json_t *list = json_array();
    for (int ply = 0; by_history && ply < pw_history_plies(history); ply++) {
        if (memcmp(pw_history_state(history, ply), now, game->repetition_size) == 0) {
            json_array_append_new(list, json_integer(ply));
        }
    }
    return list;
}

static json_t *facts_json(const pw_history *history) {
    const pw_game *game = pw_history_game(history);
    const void *now = pw_history_now(history);
    int last = pw_history_plies(history) - 1;
    const char *reason = pw_history_reason(history);
    return json_pack("{s:s, s:o, s:i, s:o, s:s?, s:o, s:o, s:o, s:o, s:o}", "game", game->name,
                     "position", web_position_text(game, now), "turn", game->turn(game, now),
                     "view", web_view_json(game, now), "winner",
                     pw_winner_name(pw_history_winner(history)), "reason",
                     reason ? pw_text_json(reason) : json_null(), "played",
                     web_played_json(history, 0, PW_NOTATION_OWN), "movers", movers_json(history),
                     "repeated", repeated_json(history), "last",
                     last < 0 ? json_null()
                              : web_move_view_json(game, pw_history_state(history, last),
                                                   pw_history_move(history, last)));
}

static json_t *move_json(const pw_history *history, pw_move move) {
    json_t *object = web_move_json(pw_history_game(history), pw_history_now(history), move);
    if (pw_history_repeats(history, move)) {
        json_object_set_new(object, "repeats", json_true());
    }
    return object;
}

/* A game can be played without its table, so the lack of one is no error here. */
json_t *web_position(web_call *call, pw_error *error) {
    pw_history *history = call->history;
    json_t *object = facts_json(history);
    json_t *moves = json_array();
    pw_value end = {pw_history_outcome(history), 0};
    pw_table *table = end.result == PW_UNDECIDED ? web_table_get(call->table, error) : NULL;
    pw_appraisal *appraisal =
        table ? pw_appraise(table, history, PW_UNTIL(web_is_abandoned, call), error) : NULL;
    if (appraisal) {
        if (pw_table_exact(table)) {
            json_object_set_new(object, "counts_repetition", json_true());
        }
        app_add_appraised(object, appraisal->analysis.value, appraisal->proven);
        for (int i = 0; i < appraisal->analysis.count; i++) {
            pw_move_value move = appraisal->analysis.moves[i];
            json_array_append_new(moves, app_add_appraised(move_json(history, move.move),
                                                           move.value, appraisal->move_proven[i]));
        }
    } else if (end.result != PW_UNDECIDED) {
        app_add_value(object, end);
    } else {
        if (error->status == PW_ERROR_DAMAGED) {
            web_table_spoil(call->table, error);
        }
        json_object_set_new(object, "no_value", pw_text_json(error->message));
        pw_move legal[PW_MOVES_MAX];
        for (int i = 0, count = pw_moves(call->game, pw_history_now(history), legal); i < count;
             i++) {
            json_array_append_new(moves, move_json(history, legal[i]));
        }
    }
    pw_appraisal_free(appraisal);
    json_object_set_new(object, "moves", moves);
    return object;
}

typedef struct thinking {
    web_call *call;
    pw_thought last;
} thinking;

static bool stop_thinking(void *context) {
    return web_out_of_time(((thinking *)context)->call);
}

static void keep_thought(void *context, const pw_thought *thought) {
    ((thinking *)context)->last = *thought;
}

static json_t *thought_json(pw_history *history, const pw_thought *thought) {
    if (thought->depth == 0) {
        return json_null();
    }
    int from = pw_history_plies(history);
    int played = 0;
    while (played < thought->length && pw_history_play(history, thought->line[played], NULL)) {
        played++;
    }
    return json_pack("{s:i, s:i, s:I, s:o}", "depth", thought->depth, "score", thought->score,
                     "nodes", (json_int_t)thought->nodes, "line",
                     web_played_json(history, from, PW_NOTATION_OWN));
}

json_t *web_move(web_call *call, pw_error *error) {
    pw_history *history = call->history;
    thinking self = {.call = call};
    pw_limits limits = {.stop = stop_thinking, .think = keep_thought, .context = &self};
    pw_move move;
    pw_player *player = web_player(call, "player", "search", error);
    bool chosen = player && pw_player_choose(player, history, &limits, &move, error);
    pw_player_close(player);
    if (!chosen) {
        return NULL;
    }
    json_t *name =
        move == PW_RESIGN ? json_null() : web_move_text(call->game, pw_history_now(history), move);
    return json_pack("{s:o, s:o}", "move", name, "search", thought_json(history, &self.last));
}

json_t *web_line(web_call *call, pw_error *error) {
    pw_history *history = call->history;
    pw_table *table = web_table_get(call->table, error);
    if (!table) {
        return NULL;
    }
    int from = pw_history_plies(history);
    int most = from + WEB_LINE_PLIES < WEB_PLIES ? from + WEB_LINE_PLIES : WEB_PLIES;
    if (!pw_play_best_line(table, history, most, PW_UNTIL(web_out_of_time, call), error) &&
        error->status != PW_ERROR_CANCELLED) {
        return NULL;
    }
    return json_pack("{s:o, s:s?}", "line", web_played_json(history, from, PW_NOTATION_OWN),
                     "winner", pw_winner_name(pw_history_winner(history)));
}

json_t *web_review(web_call *call, pw_error *error) {
    app_review review = {.game = web_transcript(call, error)};
    pw_table *table = review.game ? web_table_get(call->table, NULL) : NULL;
    const pw_progress *progress = PW_UNTIL(web_is_abandoned, call);
    bool ok = review.game && app_review_judge(&review, table, progress, error) &&
              (!web_flag(call, "lines") || app_review_explain(&review, table, progress, error));
    json_t *object = ok ? app_review_json(&review) : NULL;
    app_review_release(&review);
    pw_transcript_free(review.game);
    return object;
}

json_t *web_puzzle(web_call *call, pw_error *error) {
    uint64_t exact = 0;
    if (!web_number(call, "plies", 1, WEB_PLIES, &exact, error)) {
        return NULL;
    }
    uint64_t least = exact ? exact : 1, most = exact ? exact : WEB_PLIES;
    pw_table *table;
    if (!web_number(call, "least", 1, WEB_PLIES, &least, error) ||
        !web_number(call, "most", least, WEB_PLIES, &most, error) ||
        !(table = web_table_get(call->table, error))) {
        return NULL;
    }
    const pw_game *game = call->game;
    pw_puzzle_options options = {sizeof options, (uint32_t)least, (uint32_t)most, call->seed,
                                 *PW_UNTIL(web_out_of_time, call)};
    pw_puzzle *puzzle = pw_puzzle_find(table, &options, error);
    if (!puzzle) {
        if (error->status == PW_ERROR_CANCELLED) {
            pw_fail(error, PW_ERROR_MISSING, _("no puzzle of that length turned up in %s"),
                    game->name);
        }
        return NULL;
    }
    json_t *object = json_pack("{s:s, s:o, s:o}", "game", game->name, "position",
                               web_position_text(game, &puzzle->state), "move",
                               web_move_text(game, &puzzle->state, puzzle->solution.move));
    app_add_value(object, puzzle->solution.value);
    pw_puzzle_free(puzzle);
    return object;
}
