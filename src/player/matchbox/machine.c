/* Making a machine, and listing its boxes. */
#include "player/matchbox/machine.h"

#include "base/error.h"
#include "base/sized.h"
#include "base/text.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

const char *pw_sides_name(pw_sides sides) {
    return sides == PW_BOTH_SIDES ? "both" : sides == PW_FIRST_SIDE ? "first" : "second";
}

const char *pw_rule_name(pw_learning_rule rule) {
    return rule == PW_PUNISH ? "punish" : "reward";
}

bool pw_sides_named(const char *name, pw_sides *sides) {
    for (*sides = PW_FIRST_SIDE; name && *sides <= PW_BOTH_SIDES; ++*sides) {
        if (pw_text_alike(name, pw_sides_name(*sides))) {
            return true;
        }
    }
    return false;
}

bool pw_rule_named(const char *name, pw_learning_rule *rule) {
    *rule = name && pw_text_alike(name, pw_rule_name(PW_REWARD)) ? PW_REWARD : PW_PUNISH;
    return name && pw_text_alike(name, pw_rule_name(*rule));
}

const pw_matchbox_settings *pw_matchbox_get_defaults(pw_learning_rule rule) {
    static const pw_matchbox_settings defaults[] = {
        {PW_SECOND_SIDE, PW_PUNISH, .beads = {1, 1, 1, 1, 1, 1, 1, 1}, 3, 1, -1},
        {PW_SECOND_SIDE, PW_REWARD, .beads = {4, 3, 2, 1, 1, 1, 1, 1}, 3, 1, -1},
    };
    return &defaults[rule == PW_REWARD];
}

static bool check_settings(const pw_matchbox_settings *settings, pw_error *error) {
    if (settings->sides < PW_FIRST_SIDE || settings->sides > PW_BOTH_SIDES ||
        (settings->rule != PW_PUNISH && settings->rule != PW_REWARD)) {
        return pw_fail(error, PW_ERROR_USAGE, "a machine needs a side and a rule");
    }
    for (int turn = 0; turn < PW_BEAD_TURNS; turn++) {
        if (settings->beads[turn] < 1 || settings->beads[turn] > PW_BEAD_SETTING_MAX) {
            return pw_fail(error, PW_ERROR_USAGE, "a move starts with 1 to %d beads",
                           PW_BEAD_SETTING_MAX);
        }
    }
    const int rewards[] = {settings->win, settings->draw, settings->loss};
    for (int i = 0; i < 3; i++) {
        if (rewards[i] < -PW_BEAD_SETTING_MAX || rewards[i] > PW_BEAD_SETTING_MAX) {
            return pw_fail(error, PW_ERROR_USAGE, "a reward adds or removes at most %d beads",
                           PW_BEAD_SETTING_MAX);
        }
    }
    return true;
}

pw_matchbox *pw_machine_empty(const pw_game *game, const pw_matchbox_settings *settings,
                              bool steps_apart, pw_error *error) {
    pw_matchbox *machine =
        check_settings(settings, error) ? pw_allocate(1, sizeof *machine, error) : NULL;
    if (machine) {
        machine->game = game;
        machine->settings = *settings;
        machine->career.now = (pw_curve_point){.loss_to_random = NAN, .loss_to_best = NAN};
        machine->career.unbeatable_after = -1;
        machine->positions = pw_no_positions(game, settings->mirrors_apart, steps_apart);
    }
    return machine;
}

const pw_graph *pw_machine_graph(pw_matchbox *machine) {
    if (machine->graph_tried) {
        return machine->graph;
    }
    machine->graph_tried = true;
    machine->graph = pw_graph_new(&machine->positions);
    if (machine->graph && !pw_history_matters(machine->game)) {
        machine->solver = pw_odds_solver_new(machine->graph);
    }
    for (size_t i = 0; machine->solver && i < machine->boxes.count; i++) {
        const pw_stored_box *stored = &machine->boxes.at[i];
        pw_box box = pw_machine_show(machine, stored->position);
        pw_graph_link(machine->graph, box.state, box.step, box.moves, stored->first_bead);
    }
    return machine->graph;
}

bool pw_matchbox_game_is_small(pw_matchbox *machine) {
    return pw_machine_graph(machine);
}

/* Stocks the step whose nodes begin at `*next`, and moves that on to the following step. */
static bool stock_step(pw_matchbox *machine, pw_sides sides, int32_t *next, pw_error *error) {
    const pw_graph *graph = machine->graph;
    int32_t first = *next;
    int step = graph->nodes.at[first].step;
    bool offers_choice[2] = {false}; /* with extra turns, a step may have both sides to move */
    for (; *next < (int32_t)graph->nodes.count && graph->nodes.at[*next].step == step; ++*next) {
        offers_choice[graph->nodes.at[*next].side] |= graph->nodes.at[*next].count > 1;
    }
    for (int32_t node = first; node < *next; node++) {
        const void *state = pw_set_key(&graph->positions.set, (uint32_t)node);
        int symmetry;
        int side = graph->nodes.at[node].side;
        if (offers_choice[side] && pw_sides_include(sides, side) &&
            pw_positions_find(&machine->positions, state, step, &symmetry) == PW_ABSENT &&
            !pw_machine_add(machine, state, step, graph->nodes.at[node].own_moves, error)) {
            return false;
        }
    }
    return true;
}

bool pw_machine_stock(pw_matchbox *machine, pw_sides sides, pw_error *error) {
    const pw_graph *graph = machine->listed ? pw_machine_graph(machine) : NULL;
    for (int32_t next = 0; graph && next < (int32_t)graph->nodes.count;) {
        if (!stock_step(machine, sides, &next, error)) {
            return false;
        }
    }
    return true;
}

pw_matchbox *pw_matchbox_new_sized(size_t settings_size, const pw_game *game,
                                   const pw_matchbox_settings *settings, pw_error *error) {
    pw_matchbox_settings ours;
    pw_matchbox *machine = pw_sized_take(&ours, settings, settings_size, error)
                               ? pw_machine_empty(game, &ours, false, error)
                               : NULL;
    if (!machine) {
        return NULL;
    }
    const pw_graph *graph = pw_machine_graph(machine);
    machine->listed = graph && graph->nodes.count <= PW_LISTED_MAX;
    if (!pw_machine_stock(machine, settings->sides, error)) {
        pw_matchbox_free(machine);
        return NULL;
    }
    return machine;
}

void pw_matchbox_free(pw_matchbox *machine) {
    if (!machine) {
        return;
    }
    for (size_t i = 0; i < machine->steps.count; i++) {
        free(machine->steps.at[i].at);
    }
    json_decref(machine->imported);
    pw_set_release(&machine->positions.set);
    free(machine->entries.at);
    free(machine->boxes.at);
    free(machine->steps.at);
    free(machine->moves.at);
    free(machine->beads.at);
    free(machine->lesson.at);
    free(machine->solver);
    pw_graph_free(machine->graph);
    free(machine);
}

const pw_game *pw_matchbox_game(const pw_matchbox *machine) {
    return machine->game;
}

const pw_matchbox_settings *pw_matchbox_get_settings(const pw_matchbox *machine) {
    return &machine->settings;
}

static bool configure(pw_matchbox *machine, const pw_matchbox_settings *settings, pw_error *error) {
    const pw_matchbox_settings *old = &machine->settings;
    if (settings->mirrors_apart != old->mirrors_apart) {
        return pw_fail(error, PW_ERROR_INPUT, "the machine was built with mirror images %s",
                       old->mirrors_apart ? "apart" : "in one box");
    }
    if (memcmp(settings->beads, old->beads, sizeof old->beads) != 0) {
        return pw_fail(error, PW_ERROR_INPUT, "the machine was built with other first beads");
    }
    if (!check_settings(settings, error) || !pw_machine_stock(machine, settings->sides, error)) {
        return false;
    }
    if (settings->sides != old->sides) {
        machine->watched = machine->odds_known = false;
        machine->unbeatable = PW_NOT_KNOWN;
        machine->career.unbeatable_after = -1;
    }
    machine->settings = *settings;
    return true;
}

bool pw_matchbox_configure_sized(size_t settings_size, pw_matchbox *machine,
                                 const pw_matchbox_settings *settings, pw_error *error) {
    pw_matchbox_settings ours;
    return pw_sized_take(&ours, settings, settings_size, error) && configure(machine, &ours, error);
}

#define RELEASED_SETTINGS PW_SIZE_UP_TO(pw_matchbox_settings, loss)

pw_matchbox *(pw_matchbox_new)(const pw_game *game, const pw_matchbox_settings *settings,
                               pw_error *error) {
    return pw_matchbox_new_sized(RELEASED_SETTINGS, game, settings, error);
}

bool(pw_matchbox_configure)(pw_matchbox *machine, const pw_matchbox_settings *settings,
                            pw_error *error) {
    return pw_matchbox_configure_sized(RELEASED_SETTINGS, machine, settings, error);
}

_Static_assert(sizeof(pw_matchbox_settings) == RELEASED_SETTINGS,
               "these two write to their caller's stack, so they must return the released struct");

pw_matchbox_settings(pw_matchbox_defaults)(pw_learning_rule rule) {
    return pw_matchbox_defaults(rule);
}

pw_matchbox_settings(pw_matchbox_settings_of)(const pw_matchbox *machine) {
    return machine->settings;
}
