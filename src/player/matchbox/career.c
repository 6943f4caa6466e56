/* A machine's score and learning curve, kept up as it plays. */
#include "player/matchbox/machine.h"

pw_curve_point pw_matchbox_score(const pw_matchbox *machine) {
    return machine->career.now;
}

void pw_career_count(pw_career *career, int side, pw_winner winner) {
    career->now.games++;
    career->now.wins += winner == side;
    career->now.draws += winner == PW_DRAWN;
    career->now.losses += winner == 1 - side;
}

void pw_machine_watch(pw_matchbox *machine) {
    if (machine->watched) {
        return;
    }
    machine->watched = true;
    if (!pw_machine_graph(machine) || !machine->solver) {
        return;
    }
    bool can_lose = false;
    for (int side = 0; side < 2 && !can_lose; side++) {
        can_lose = pw_sides_include(machine->settings.sides, side) &&
                   pw_odds_can_lose(machine->solver, machine->beads.at, side);
    }
    pw_career *career = &machine->career;
    if (can_lose) {
        career->unbeatable_after = -1;
    } else if (machine->unbeatable == PW_KNOWN_FALSE || career->now.games == 0) {
        career->unbeatable_after = (int64_t)career->now.games;
    }
    machine->unbeatable = can_lose ? PW_KNOWN_FALSE : PW_KNOWN_TRUE;
}

pw_curve_point pw_machine_point(pw_matchbox *machine) {
    pw_curve_point point = machine->career.now;
    if (!pw_machine_graph(machine) || !machine->solver) {
        return point;
    }
    double share = machine->settings.sides == PW_BOTH_SIDES ? 0.5 : 1;
    point.loss_to_random = point.loss_to_best = 0;
    for (int side = 0; side < 2; side++) {
        if (pw_sides_include(machine->settings.sides, side)) {
            if (!machine->odds_known) {
                machine->odds[side] = pw_odds_of(machine->solver, machine->beads.at, side);
            }
            point.loss_to_random += share * machine->odds[side].loss_to_random;
            point.loss_to_best += share * machine->odds[side].loss_to_best;
        }
    }
    machine->odds_known = true;
    return point;
}

static bool point_is_due(const pw_career *career) {
    if (career->points == 0) {
        return true;
    }
    uint64_t spacing = career->points == 1 ? 1 : career->curve[1].games - career->curve[0].games;
    return career->now.games >= career->curve[career->points - 1].games + spacing;
}

void pw_machine_plot(pw_matchbox *machine, bool exact) {
    pw_career *career = &machine->career;
    if (!point_is_due(career)) {
        return;
    }
    if (career->points == PW_CURVE_MAX - 1) {
        career->points = (career->points + 1) / 2;
        for (int i = 1; i < career->points; i++) {
            career->curve[i] = career->curve[2 * i];
        }
    }
    if (point_is_due(career)) {
        career->curve[career->points++] = exact ? pw_machine_point(machine) : career->now;
    }
}

int pw_matchbox_curve(pw_matchbox *machine, pw_curve_point *points) {
    const pw_career *career = &machine->career;
    int count = 0;
    for (; count < career->points && career->curve[count].games < career->now.games; count++) {
        points[count] = career->curve[count];
    }
    points[count] = pw_machine_point(machine);
    return count + 1;
}
