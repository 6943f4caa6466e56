/* Finding and making boxes. */
#include "player/matchbox/machine.h"

#include "base/error.h"
#include "base/i18n.h"
#include "base/text.h"

#include <stdio.h>
#include <string.h>

pw_box pw_machine_show(const pw_matchbox *machine, int32_t entry) {
    pw_box_entry way = machine->entries.at[entry];
    const pw_stored_box *box = &machine->boxes.at[way.box];
    const void *state = pw_set_key(&machine->positions.set, (uint32_t)entry);
    return (pw_box){
        .step = box->step,
        .number = box->number,
        .side = machine->game->turn(machine->game, state),
        .state = state,
        .count = box->count,
        .moves = &machine->moves.at[way.first_move],
        .beads = &machine->beads.at[box->first_bead],
    };
}

int pw_matchbox_steps(const pw_matchbox *machine) {
    return (int)machine->steps.count;
}

bool pw_matchbox_box(const pw_matchbox *machine, int step, int number, pw_box *box) {
    if (step < 1 || step > pw_matchbox_steps(machine) || number < 1 ||
        number > (int)machine->steps.at[step - 1].count) {
        return false;
    }
    int32_t stored = machine->steps.at[step - 1].at[number - 1];
    *box = pw_machine_show(machine, machine->boxes.at[stored].position);
    return true;
}

static bool add_entry(pw_matchbox *machine, const void *state, int step, int32_t box,
                      const pw_move *moves, int count, pw_error *error) {
    if (!pw_array_reserve(&machine->entries, 1, error) ||
        !pw_array_reserve(&machine->moves, count, error) ||
        !pw_positions_add(&machine->positions, state, step, error)) {
        return false;
    }
    machine->entries.at[machine->entries.count++] =
        (pw_box_entry){box, (uint32_t)machine->moves.count};
    memcpy(&machine->moves.at[machine->moves.count], moves, count * sizeof *moves);
    machine->moves.count += count;
    return true;
}

/* Whether `symmetry` turns the position after `move` into `twin_child`. */
static bool mirrors(const pw_game *game, const void *state, pw_move move, int symmetry,
                    const void *twin_child) {
    pw_state child, image;
    pw_child(game, state, move, &child);
    memset(&image, 0, game->state_size);
    game->transform(game, &child, symmetry, &image);
    return memcmp(&image, twin_child, game->state_size) == 0;
}

/* Adds an entry for a position whose image under `symmetry` has the entry `known`. */
static bool add_mirror(pw_matchbox *machine, const void *state, int step, int32_t known,
                       int symmetry, pw_error *error) {
    const pw_game *game = machine->game;
    pw_box box = pw_machine_show(machine, known);
    pw_move moves[PW_MOVES_MAX];
    bool alike = game->moves(game, state, moves) == box.count;
    for (int bead = 0; alike && bead < box.count; bead++) {
        pw_state child;
        pw_child(game, box.state, box.moves[bead], &child);
        int i = bead;
        while (i < box.count && !mirrors(game, state, moves[i], symmetry, &child)) {
            i++;
        }
        alike = i < box.count;
        if (alike) {
            pw_move match = moves[i];
            moves[i] = moves[bead];
            moves[bead] = match;
        }
    }
    if (!alike) {
        return pw_fail(error, PW_ERROR_GAME,
                       "symmetry %d of %s does not keep the moves; `plywise check` shows where",
                       symmetry, game->name);
    }
    return add_entry(machine, state, step, machine->entries.at[known].box, moves, box.count, error);
}

bool pw_machine_find(pw_matchbox *machine, const void *state, int step, int32_t *entry,
                     pw_error *error) {
    int symmetry;
    int32_t known = pw_positions_find(&machine->positions, state, step, &symmetry);
    if (known == PW_ABSENT || symmetry == 0) {
        *entry = known;
        return true;
    }
    *entry = (int32_t)machine->entries.count;
    return add_mirror(machine, state, step, known, symmetry, error);
}

static void fill(pw_matchbox *machine, const pw_stored_box *box, int turn) {
    int beads = machine->settings.beads[turn < PW_BEAD_TURNS ? turn : PW_BEAD_TURNS - 1];
    for (int i = 0; i < box->count; i++) {
        machine->beads.at[box->first_bead + i] = (uint32_t)beads;
    }
}

bool pw_machine_is_full(const pw_matchbox *machine) {
    return machine->boxes.count == PW_BOXES_MAX ||
           machine->beads.count + PW_MOVES_MAX > PW_BOXED_MOVES_MAX;
}

static bool reserve_box(pw_matchbox *machine, int step, int moves, pw_error *error) {
    if (pw_machine_is_full(machine)) {
        return pw_fail(error, PW_ERROR_TOO_BIG, "a machine holds at most %s boxes and %s moves",
                       pw_count_text(PW_BOXES_MAX).text, pw_count_text(PW_BOXED_MOVES_MAX).text);
    }
    while ((int)machine->steps.count < step) {
        if (!pw_array_reserve(&machine->steps, 1, error)) {
            return false;
        }
        machine->steps.at[machine->steps.count++] = (pw_step_boxes){0};
    }
    return pw_array_reserve(&machine->steps.at[step - 1], 1, error) &&
           pw_array_reserve(&machine->boxes, 1, error) &&
           pw_array_reserve(&machine->beads, moves, error);
}

bool pw_machine_add(pw_matchbox *machine, const void *state, int step, int own_moves,
                    pw_error *error) {
    pw_move moves[PW_MOVES_MAX];
    int count = machine->game->moves(machine->game, state, moves);
    int32_t index = (int32_t)machine->boxes.count;
    if (!reserve_box(machine, step, count, error) ||
        !add_entry(machine, state, step, index, moves, count, error)) {
        return false;
    }
    pw_step_boxes *of_step = &machine->steps.at[step - 1];
    of_step->at[of_step->count++] = index;
    pw_stored_box *box = &machine->boxes.at[machine->boxes.count++];
    *box = (pw_stored_box){
        .position = (int32_t)machine->entries.count - 1,
        .first_bead = (int32_t)machine->beads.count,
        .step = step,
        .number = (int)of_step->count,
        .count = count,
    };
    machine->beads.count += count;
    fill(machine, box, own_moves);
    if (machine->solver) {
        pw_graph_link(machine->graph, state, step, moves, box->first_bead);
    }
    return true;
}

/* How many moves the side to move at `ply` has made before, as far as the first beads care. */
static int count_own_moves(const pw_history *history, int ply) {
    const pw_game *game = pw_history_game(history);
    int side = game->turn(game, pw_history_state(history, ply));
    int count = 0;
    for (int earlier = 0; earlier < ply && count < PW_BEAD_TURNS; earlier++) {
        count += game->turn(game, pw_history_state(history, earlier)) == side;
    }
    return count;
}

bool pw_machine_open(pw_matchbox *machine, const pw_history *history, int ply, int32_t *entry,
                     pw_error *error) {
    const void *state = pw_history_state(history, ply);
    int step = ply + 1;
    if (!pw_machine_find(machine, state, step, entry, error)) {
        return false;
    }
    pw_move moves[PW_MOVES_MAX];
    if (*entry != PW_ABSENT || pw_machine_is_full(machine) ||
        (machine->listed && machine->game->moves(machine->game, state, moves) == 1)) {
        return true;
    }
    *entry = (int32_t)machine->entries.count;
    return pw_machine_add(machine, state, step, count_own_moves(history, ply), error);
}

pw_bead_colour pw_bead_colour_at(int bead) {
    /* Colours in which beads are sold, the most distinct first, each with a letter of its own. */
    static const pw_bead_colour colours[] = {
        {N_("red"), "R", 0xd62828},    {N_("blue"), "B", 0x1d63d1},   {N_("yellow"), "Y", 0xf5c400},
        {N_("green"), "G", 0x1a9641},  {N_("orange"), "O", 0xf77f00}, {N_("violet"), "V", 0x8338c8},
        {N_("pink"), "P", 0xff8fc0},   {N_("cyan"), "C", 0x35cfe0},   {N_("tan"), "T", 0xb5834f},
        {N_("silver"), "S", 0xaab0b8}, {N_("lime"), "L", 0xa6e22e},   {N_("navy"), "N", 0x14215c},
    };
    unsigned count = sizeof colours / sizeof *colours;
    unsigned place = (unsigned)bead % PW_MOVES_MAX;
    const pw_bead_colour *plain = &colours[place % count];
    pw_bead_colour colour = *plain;
    if (place >= count) {
        snprintf(colour.name, sizeof colour.name, "%.8s %u", plain->name, place / count + 1);
        snprintf(colour.mark, sizeof colour.mark, "%c%u", plain->mark[0], place / count + 1);
    }
    return colour;
}
