/* Routes for matchbox machines. The server keeps none: each call brings the machine's file as a
 * string, and those that change it give it back. */
#include "web/call.h"

#include "base/error.h"
#include "base/host.h"
#include "base/stop.h"
#include "common/board.h"
#include "common/matchbox_json.h"
#include "web/caps.h"
#include "web/view_json.h"

#include <stdlib.h>
#include <string.h>

static json_t *box_json(const pw_game *game, const pw_box *box) {
    json_t *moves = json_array();
    for (int i = 0; i < box->count; i++) {
        pw_bead_colour colour = pw_bead_colour_at(i);
        json_t *move = web_move_json(game, box->state, box->moves[i]);
        json_object_update_new(move,
                               json_pack("{s:I, s:s, s:s, s:o}", "beads", (json_int_t)box->beads[i],
                                         "colour", colour.name, "mark", colour.mark, "rgb",
                                         json_sprintf("#%06x", colour.rgb)));
        json_array_append_new(moves, move);
    }
    return json_pack("{s:i, s:i, s:i, s:o, s:o, s:o}", "step", box->step, "number", box->number,
                     "side", box->side, "position", web_position_text(game, box->state), "view",
                     web_view_json(game, box->state), "moves", moves);
}

/* Adds how many boxes each step has, and one page of the boxes. */
static void add_boxes(json_t *object, const pw_matchbox *machine, uint64_t skip) {
    json_t *steps = json_array();
    json_t *boxes = json_array();
    uint64_t seen = 0;
    for (int step = 1; step <= pw_matchbox_steps(machine); step++) {
        int count = 0;
        for (pw_box box; pw_matchbox_box(machine, step, count + 1, &box); count++) {
            if (seen++ >= skip && json_array_size(boxes) < WEB_BOXES_SHOWN) {
                json_array_append_new(boxes, box_json(pw_matchbox_game(machine), &box));
            }
        }
        if (count > 0) {
            json_array_append_new(steps, json_pack("{s:i, s:i}", "step", step, "boxes", count));
        }
    }
    json_object_set_new(object, "steps", steps);
    json_object_set_new(object, "boxes", boxes);
}

static json_t *curve_json(pw_matchbox *machine) {
    pw_curve_point points[PW_CURVE_MAX];
    int count = pw_matchbox_curve(machine, points);
    json_t *list = json_array();
    for (int i = 0; i < count; i++) {
        json_array_append_new(list, app_point_json(points[i]));
    }
    return list;
}

static bool check_size(const char *text, pw_error *error) {
    return strlen(text) <= WEB_MACHINE_BYTES ||
           pw_fail(error, PW_ERROR_TOO_BIG,
                   "the machine's file would be over %d MiB, which is too much for the page; "
                   "`plywise learn` can train it",
                   WEB_MACHINE_BYTES >> 20);
}

static json_t *machine_json(const web_call *call, pw_matchbox *machine, pw_error *error) {
    uint64_t skip = 0;
    pw_matchbox_figures figures;
    char *text = pw_matchbox_format(machine, error);
    json_t *object = NULL;
    if (text && check_size(text, error) &&
        web_number(call, "skip", 0, PW_BOXES_MAX, &skip, error) &&
        pw_matchbox_assess(machine, web_table_get(call->table, NULL), &figures, error)) {
        pw_matchbox_settings settings = pw_matchbox_settings_of(machine);
        object = json_pack("{s:s, s:s, s:s, s:o, s:o}", "machine", text, "side",
                           pw_sides_name(settings.sides), "rule", pw_rule_name(settings.rule),
                           "figures", app_figures_json(&figures), "curve", curve_json(machine));
        json_object_set_new(object, "given_up",
                            figures.given_up ? json_string(pw_sides_name(figures.given_up))
                                             : json_null());
        add_boxes(object, machine, skip);
    }
    free(text);
    return object;
}

json_t *web_matchbox_new(web_call *call, pw_error *error) {
    int side = PW_SECOND_SIDE - 1;
    int rule = PW_PUNISH;
    int apart = 0;
    if (!web_word(call, "side", (const char *[]){"first", "second", "both", NULL}, &side, error) ||
        !web_word(call, "rule", (const char *[]){"punish", "reward", NULL}, &rule, error) ||
        !web_word(call, "mirrors", (const char *[]){"shared", "apart", NULL}, &apart, error)) {
        return NULL;
    }
    pw_matchbox_settings settings = pw_matchbox_defaults((pw_learning_rule)rule);
    settings.sides = (pw_sides)(side + 1);
    settings.mirrors_apart = apart;
    pw_matchbox *machine = pw_matchbox_new(call->game, &settings, error);
    json_t *object = machine ? machine_json(call, machine, error) : NULL;
    pw_matchbox_free(machine);
    return object;
}

pw_matchbox *web_machine(const web_call *call, pw_error *error) {
    const char *text = NULL;
    if (!web_text(call, "machine", &text, error) || (text && !check_size(text, error))) {
        return NULL;
    }
    if (!text) {
        pw_fail(error, PW_ERROR_INPUT, "a machine is needed: the text of its file");
        return NULL;
    }
    pw_matchbox *machine = pw_matchbox_parse(call->game, text, strlen(text), error);
    if (!machine) {
        error->status = PW_ERROR_INPUT; /* the damage is in the request, not on our disk */
    }
    return machine;
}

json_t *web_matchbox_show(web_call *call, pw_error *error) {
    return machine_json(call, call->machine, error);
}

/* A machine's file after so many games of a spell. */
typedef struct snapshot {
    char *text;
    size_t size;
    uint64_t games;
} snapshot;

static bool take_snapshot(const pw_matchbox *machine, uint64_t games, snapshot *taken,
                          pw_error *error) {
    char *text = pw_matchbox_format(machine, error);
    *taken = (snapshot){text, text ? strlen(text) : 0, games};
    return text;
}

/* Twice the last games, or as many as would fill half the spare bytes at the last rate. */
static uint64_t games_to_next_look(const snapshot *before, const snapshot *now) {
    uint64_t games = now->games - before->games;
    uint64_t growth = now->size > before->size ? now->size - before->size : 1;
    uint64_t fitting = (WEB_MACHINE_BYTES - now->size) / 2 * games / growth;
    return fitting < 1 ? 1 : fitting < 2 * games ? fitting : 2 * games;
}

/* Trains until the games are played, time is up or the file outgrows the cap. Leaves in `kept` the
 * last file that did fit, and in `limit` the name of what cut the spell short. */
static bool train_within_caps(pw_matchbox *machine, pw_training training, snapshot *kept,
                              const char **limit, pw_error *error) {
    uint64_t wanted = training.games;
    for (uint64_t step = 1; kept->games < wanted && !*limit;) {
        training.games = step < wanted - kept->games ? step : wanted - kept->games;
        bool in_time = pw_matchbox_train(machine, &training, error);
        snapshot now;
        if ((!in_time && error->status != PW_ERROR_CANCELLED) ||
            !take_snapshot(machine, kept->games + training.games, &now, error)) {
            return false;
        }
        if (now.size > WEB_MACHINE_BYTES) {
            *limit = "size";
            free(now.text);
        } else {
            *limit = in_time ? NULL : "time";
            step = games_to_next_look(kept, &now);
            free(kept->text);
            *kept = now;
        }
    }
    return true;
}

json_t *web_matchbox_train(web_call *call, pw_error *error) {
    pw_matchbox *machine = call->machine;
    pw_training training = {
        .games = 100, .seed = call->seed, .progress = *PW_UNTIL(web_out_of_time, call)};
    snapshot kept = {0};
    const char *limit = NULL;
    bool ok = web_number(call, "games", 1, WEB_TRAINING_GAMES, &training.games, error) &&
              (training.opponent = web_player(call, "opponent", "random", error)) &&
              take_snapshot(machine, 0, &kept, error) &&
              pw_matchbox_assess(machine, NULL, &(pw_matchbox_figures){0}, error);
    /* In a big game, getting ready may itself take all of the time. Most goes on trying to map the
     * game, which the assessment does once, and which would else fall to the first game. */
    call->deadline = pw_now() + call->allowance;
    ok = ok && train_within_caps(machine, training, &kept, &limit, error);
    pw_player_close(training.opponent);
    pw_matchbox *smaller = NULL;
    if (ok && limit && strcmp(limit, "size") == 0) {
        machine = smaller = pw_matchbox_parse(call->game, kept.text, kept.size, error);
        ok = smaller;
    }
    json_t *object = ok ? machine_json(call, machine, error) : NULL;
    json_object_set_new(object, "cut_short", limit ? json_string(limit) : json_null());
    pw_matchbox_free(smaller);
    free(kept.text);
    return object;
}

json_t *web_matchbox_draw(web_call *call, pw_error *error) {
    const pw_history *history = call->history;
    pw_bead_draw drawn;
    if (pw_history_winner(history) != PW_NOT_OVER) {
        pw_fail(error, PW_ERROR_INPUT, "the game is over");
        return NULL;
    }
    if (!pw_matchbox_draw(call->machine, history, call->seed, &drawn, error)) {
        return NULL;
    }
    json_t *move = drawn.move == PW_RESIGN
                       ? json_null()
                       : web_move_text(call->game, pw_history_now(history), drawn.move);
    return json_pack("{s:o, s:o, s:b, s:o}", "move", move, "bead",
                     drawn.bead < 0 ? json_null() : json_integer(drawn.bead), "mirrored",
                     drawn.mirrored, "box",
                     drawn.box.step ? box_json(call->game, &drawn.box) : json_null());
}

/* Takes the game back to its first change, to open each box as the machine did then. */
static json_t *changes_json(pw_matchbox *machine, pw_history *history, pw_lesson lesson) {
    const pw_game *game = pw_matchbox_game(machine);
    json_t *list = json_array();
    for (int i = lesson.count - 1; i >= 0; i--) {
        pw_bead_change change = lesson.changes[i];
        while (pw_history_plies(history) > change.ply) {
            pw_history_undo(history);
        }
        pw_bead_draw opened;
        pw_box box;
        if (pw_matchbox_draw(machine, history, 0, &opened, NULL) &&
            pw_matchbox_box(machine, change.step, change.number, &box)) {
            json_array_insert_new(list, 0,
                                  json_pack("{s:i, s:i, s:i, s:o, s:b, s:o}", "ply", change.ply,
                                            "bead", change.bead, "change", change.change, "box",
                                            box_json(game, &box), "mirrored", opened.mirrored,
                                            "as_played", box_json(game, &opened.box)));
        }
    }
    return list;
}

/* A game that the rules have not ended was given up by the side to move. */
json_t *web_matchbox_learn(web_call *call, pw_error *error) {
    pw_matchbox *machine = call->machine;
    pw_history *history = call->history;
    int side = pw_matchbox_settings_of(machine).sides != PW_FIRST_SIDE;
    pw_winner winner = pw_history_winner(history);
    if (winner == PW_NOT_OVER) {
        winner = app_mover(history) ? PW_FIRST : PW_SECOND;
    }
    pw_lesson lesson;
    if (!web_word(call, "side", (const char *[]){"first", "second", NULL}, &side, error) ||
        !pw_matchbox_learn(machine, history, side, winner, &lesson, error)) {
        return NULL;
    }
    json_t *changes = changes_json(machine, history, lesson);
    json_t *object = machine_json(call, machine, error);
    json_object_set_new(object, "changes", changes);
    return object;
}
