/* Drawing a bead, and learning from a game. */
#include "player/matchbox/machine.h"

#include "base/error.h"
#include "game/playout.h"

int pw_matchbox_next_side(const pw_matchbox *machine) {
    pw_sides sides = machine->settings.sides;
    return sides == PW_BOTH_SIDES ? (int)(machine->career.now.games % 2) : sides == PW_SECOND_SIDE;
}

/* A bead at random, or -1 from an empty box. */
static int pick(const uint32_t *beads, int count, uint64_t seed) {
    uint64_t total = 0;
    for (int i = 0; i < count; i++) {
        total += beads[i];
    }
    uint64_t rest = pw_random_below(&(pw_random){seed}, total);
    for (int i = 0; i < count; i++) {
        if (rest < beads[i]) {
            return i;
        }
        rest -= beads[i];
    }
    return -1;
}

static pw_bead_draw draw_from(const pw_matchbox *machine, const void *state, int32_t entry,
                              uint64_t seed) {
    if (entry == PW_ABSENT) {
        pw_bead_draw draw = {
            .bead = -1, .box = {.side = machine->game->turn(machine->game, state), .state = state}};
        pw_random_move(machine->game, state, &(pw_random){seed}, &draw.move);
        return draw;
    }
    pw_bead_draw draw = {
        .box = pw_machine_show(machine, entry),
        .mirrored = machine->boxes.at[machine->entries.at[entry].box].position != entry,
    };
    draw.bead = pick(draw.box.beads, draw.box.count, seed);
    draw.move = draw.bead < 0 ? PW_RESIGN : draw.box.moves[draw.bead];
    return draw;
}

bool pw_matchbox_draw(pw_matchbox *machine, const pw_history *history, uint64_t seed,
                      pw_bead_draw *draw, pw_error *error) {
    if (pw_history_outcome(history) != PW_UNDECIDED) {
        return pw_fail(error, PW_ERROR_USAGE, "the game is over, so there is no box to open");
    }
    const void *state = pw_history_now(history);
    int32_t entry;
    if (!pw_machine_open(machine, history, pw_history_plies(history), &entry, error)) {
        return false;
    }
    *draw = draw_from(machine, state, entry, seed);
    return true;
}

bool pw_machine_choose(pw_matchbox *machine, const pw_history *history, uint64_t seed,
                       pw_move *move, pw_error *error) {
    const void *state = pw_history_now(history);
    int32_t entry;
    if (!pw_machine_find(machine, state, pw_history_plies(history) + 1, &entry, error)) {
        return false;
    }
    *move = draw_from(machine, state, entry, seed).move;
    return true;
}

/* Adds to the lesson the bead that was played at `ply`, if that position has a box. */
static bool note_bead(pw_matchbox *machine, const pw_history *history, int ply, pw_error *error) {
    int32_t entry;
    if (!pw_machine_open(machine, history, ply, &entry, error) ||
        !pw_array_reserve(&machine->lesson, 1, error)) {
        return false;
    }
    if (entry == PW_ABSENT) {
        return true;
    }
    pw_box box = pw_machine_show(machine, entry);
    pw_move played = pw_history_move(history, ply);
    for (int bead = 0; bead < box.count; bead++) {
        if (box.moves[bead] == played) {
            machine->lesson.at[machine->lesson.count++] =
                (pw_bead_change){.ply = ply, .step = box.step, .number = box.number, .bead = bead};
            return true;
        }
    }
    return pw_fail(error, PW_ERROR_INPUT, "move %d of the game is not legal", ply + 1);
}

/* Fills the lesson with the side's beads in the order of play, or with its last bead alone. */
static bool note_beads(pw_matchbox *machine, const pw_history *history, int side, bool last_only,
                       pw_error *error) {
    const pw_game *game = machine->game;
    int plies = pw_history_plies(history);
    for (int i = 0; i < plies; i++) {
        int ply = last_only ? plies - 1 - i : i;
        const void *state = pw_history_state(history, ply);
        if (game->turn(game, state) != side) {
            continue;
        }
        if (!note_bead(machine, history, ply, error)) {
            return false;
        }
        /* A full machine may have chosen without a box, and no earlier bead is to blame for that.
         */
        pw_move moves[PW_MOVES_MAX];
        if (last_only && (machine->lesson.count > 0 || game->moves(game, state, moves) > 1)) {
            break;
        }
    }
    return true;
}

/* Adds `reward` to each bead of the lesson, and drops from it those that cannot change. */
static void apply_lesson(pw_matchbox *machine, int reward) {
    size_t kept = 0;
    for (size_t i = 0; i < machine->lesson.count; i++) {
        pw_bead_change change = machine->lesson.at[i];
        int32_t box = machine->steps.at[change.step - 1].at[change.number - 1];
        uint32_t *beads = &machine->beads.at[machine->boxes.at[box].first_bead + change.bead];
        int before = (int)*beads, after = before + reward;
        after = after < 0 ? 0 : after > PW_BEADS_MAX ? PW_BEADS_MAX : after;
        if (after != before) {
            *beads = (uint32_t)after;
            change.change = after - before;
            machine->lesson.at[kept++] = change;
            machine->odds_known = false;
            /* Whether it can lose depends only on which moves have beads at all. */
            machine->watched &= before > 0 && after > 0;
        }
    }
    machine->lesson.count = kept;
}

static int reward_for(const pw_matchbox_settings *settings, int side, pw_winner winner) {
    if (settings->rule == PW_PUNISH) {
        return winner == 1 - side ? -1 : 0;
    }
    return winner == PW_DRAWN ? settings->draw : winner == side ? settings->win : settings->loss;
}

bool pw_machine_study(pw_matchbox *machine, const pw_history *history, int side, pw_winner winner,
                      pw_error *error) {
    int reward = reward_for(&machine->settings, side, winner);
    machine->lesson.count = 0;
    if (reward != 0 &&
        !note_beads(machine, history, side, machine->settings.rule == PW_PUNISH, error)) {
        return false;
    }
    apply_lesson(machine, reward);
    return true;
}

bool pw_matchbox_learn(pw_matchbox *machine, const pw_history *history, int side, pw_winner winner,
                       pw_lesson *lesson, pw_error *error) {
    pw_winner by_rules = pw_history_winner(history);
    winner = by_rules == PW_NOT_OVER ? winner : by_rules;
    if (winner < PW_FIRST || winner > PW_DRAWN || side < 0 || side > 1) {
        return pw_fail(error, PW_ERROR_USAGE, "learning takes a side and a game that is over");
    }
    /* The machine as it was before this game is the first point of its curve. */
    pw_machine_watch(machine);
    if (machine->career.points == 0) {
        pw_machine_plot(machine, machine->listed);
    }
    if (!pw_machine_study(machine, history, side, winner, error)) {
        return false;
    }
    pw_career_count(&machine->career, side, winner);
    pw_machine_watch(machine);
    pw_machine_plot(machine, machine->listed);
    if (lesson) {
        *lesson = (pw_lesson){(int)machine->lesson.count, machine->lesson.at};
    }
    return true;
}
