/* Making a machine, and listing its boxes. */
#include "player/matchbox/machine.h"

#include "base/error.h"

#include <stdlib.h>
#include <string.h>

pw_matchbox_settings pw_matchbox_defaults(pw_learning_rule rule) {
    pw_matchbox_settings settings = {
        .sides = PW_SECOND_SIDE, .rule = rule, .win = 3, .draw = 1, .loss = -1};
    for (int turn = 0; turn < PW_BEAD_TURNS; turn++) {
        settings.beads[turn] = rule == PW_REWARD && turn < 4 ? 4 - turn : 1;
    }
    return settings;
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
                              pw_error *error) {
    pw_matchbox *machine =
        check_settings(settings, error) ? pw_allocate(1, sizeof *machine, error) : NULL;
    if (machine) {
        machine->game = game;
        machine->settings = *settings;
        machine->score.unbeatable_after = -1;
        machine->positions = (pw_positions){.game = game, .mirrors_apart = settings->mirrors_apart};
    }
    return machine;
}

const pw_map *pw_machine_map(pw_matchbox *machine) {
    if (machine->mapped) {
        return machine->map;
    }
    machine->mapped = true;
    machine->map = pw_map_new(&machine->positions);
    if (machine->map && !pw_history_matters(machine->game)) {
        machine->solver = pw_odds_solver_new(machine->map);
    }
    for (size_t i = 0; machine->solver && i < machine->boxes.count; i++) {
        const pw_stored_box *stored = &machine->boxes.at[i];
        pw_box box = pw_machine_show(machine, stored->position);
        pw_map_link(machine->map, box.state, box.step, box.moves, stored->first_bead);
    }
    return machine->map;
}

/* Stocks the step whose nodes begin at `*next`, and moves that on to the following step. */
static bool stock_step(pw_matchbox *machine, pw_sides sides, int32_t *next, pw_error *error) {
    const pw_map *map = machine->map;
    int32_t first = *next;
    int step = pw_positions_step(&map->positions, first);
    bool offers_choice[2] = {false}; /* with extra turns, a step may have both sides to move */
    for (; *next < (int32_t)map->nodes.count && pw_positions_step(&map->positions, *next) == step;
         ++*next) {
        offers_choice[map->nodes.at[*next].side] |= map->nodes.at[*next].count > 1;
    }
    for (int32_t node = first; node < *next; node++) {
        const void *state = pw_positions_state(&map->positions, node);
        int symmetry;
        int side = map->nodes.at[node].side;
        if (offers_choice[side] && pw_sides_include(sides, side) &&
            pw_positions_find_alike(&machine->positions, state, step, &symmetry) == PW_ABSENT &&
            !pw_machine_add(machine, state, step, pw_map_own_moves(map, node), error)) {
            return false;
        }
    }
    return true;
}

bool pw_machine_stock(pw_matchbox *machine, pw_sides sides, pw_error *error) {
    const pw_map *map = machine->listed ? pw_machine_map(machine) : NULL;
    for (int32_t next = 0; map && next < (int32_t)map->nodes.count;) {
        if (!stock_step(machine, sides, &next, error)) {
            return false;
        }
    }
    return true;
}

pw_matchbox *pw_matchbox_new(const pw_game *game, const pw_matchbox_settings *settings,
                             pw_error *error) {
    pw_matchbox *machine = pw_machine_empty(game, settings, error);
    if (!machine) {
        return NULL;
    }
    const pw_map *map = pw_machine_map(machine);
    machine->listed = map && map->nodes.count <= PW_LISTED_MAX;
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
    pw_positions_free(&machine->positions);
    free(machine->openings.at);
    free(machine->boxes.at);
    free(machine->steps.at);
    free(machine->moves.at);
    free(machine->beads.at);
    free(machine->lesson.at);
    pw_odds_solver_free(machine->solver);
    pw_map_free(machine->map);
    free(machine);
}

const pw_game *pw_matchbox_game(const pw_matchbox *machine) {
    return machine->game;
}

pw_matchbox_settings pw_matchbox_settings_of(const pw_matchbox *machine) {
    return machine->settings;
}

bool pw_matchbox_configure(pw_matchbox *machine, const pw_matchbox_settings *settings,
                           pw_error *error) {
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
        machine->score.unbeatable_after = -1;
    }
    machine->settings = *settings;
    return true;
}
