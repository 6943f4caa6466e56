/* A machine's score and learning curve, kept up as it plays. */
#include "player/matchbox/machine.h"

#include <math.h>

void pw_career_count(pw_career *score, int side, pw_winner winner) {
    score->games++;
    score->wins += winner == side;
    score->draws += winner == PW_DRAWN;
    score->losses += winner == 1 - side;
}

void pw_machine_watch(pw_matchbox *machine) {
    if (machine->watched) {
        return;
    }
    machine->watched = true;
    if (!pw_machine_map(machine) || !machine->solver) {
        return;
    }
    bool can_lose = false;
    for (int side = 0; side < 2 && !can_lose; side++) {
        can_lose = pw_sides_include(machine->settings.sides, side) &&
                   pw_odds_can_lose(machine->solver, machine->beads.at, side);
    }
    pw_career *score = &machine->score;
    if (can_lose) {
        score->unbeatable_after = -1;
    } else if (machine->unbeatable == PW_KNOWN_FALSE || score->games == 0) {
        score->unbeatable_after = (int64_t)score->games;
    }
    machine->unbeatable = can_lose ? PW_KNOWN_FALSE : PW_KNOWN_TRUE;
}

pw_curve_point pw_machine_point(pw_matchbox *machine, bool exact) {
    const pw_career *score = &machine->score;
    pw_curve_point point = {score->games, score->wins, score->draws, score->losses, NAN, NAN};
    if (!exact || !pw_machine_map(machine) || !machine->solver) {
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

static bool point_is_due(const pw_career *score) {
    if (score->points == 0) {
        return true;
    }
    uint64_t spacing = score->points == 1 ? 1 : score->curve[1].games - score->curve[0].games;
    return score->games >= score->curve[score->points - 1].games + spacing;
}

void pw_machine_plot(pw_matchbox *machine, bool exact) {
    pw_career *score = &machine->score;
    if (!point_is_due(score)) {
        return;
    }
    if (score->points == PW_CURVE_MAX - 1) {
        score->points = (score->points + 1) / 2;
        for (int i = 1; i < score->points; i++) {
            score->curve[i] = score->curve[2 * i];
        }
    }
    if (point_is_due(score)) {
        score->curve[score->points++] = pw_machine_point(machine, exact);
    }
}

int pw_matchbox_curve(pw_matchbox *machine, pw_curve_point *points) {
    const pw_career *score = &machine->score;
    int count = 0;
    for (; count < score->points && score->curve[count].games < score->games; count++) {
        points[count] = score->curve[count];
    }
    points[count] = pw_machine_point(machine, true);
    return count + 1;
}
