/* What the kernel needs to know of the board round each lion pair, worked out in advance. */
#ifndef PW_GAMES_DOBUTSU_GEOMETRY_H
#define PW_GAMES_DOBUTSU_GEOMETRY_H

#include "games/dobutsu/bundle.h"

enum { LION_STEPS_MAX = 8 };

/* Reads the placements of one lion pair as those of another, whose squares have other numbers. */
typedef struct dobutsu_renumbering {
    int lion_pair; /* the one at the far end */
    uint8_t pairs[PAIRS];
    bool swapped[PAIRS];
} dobutsu_renumbering;

typedef struct dobutsu_lion_step {
    dobutsu_renumbering back; /* from where the step leads */
    /* The cases in which a pair rules the step out: it is in the way, or was giving check. */
    uint64_t barring[HAND_KINDS][PAIRS];
    int spot; /* that the lion steps to */
} dobutsu_lion_step;

typedef struct dobutsu_geometry {
    /* The cases in which one of a pair can take the other side's lion. */
    uint64_t checking[HAND_KINDS][PAIRS];
    /* The cases in which the mover has a twin on the board, and in which it holds either. */
    uint64_t standing[HAND_KINDS][PAIRS][2], holding[HAND_KINDS][PAIRS];
    /* For each far square, the cases in which a pair keeps the mover's lion from it. */
    uint64_t guarding[DOBUTSU_FILES][HAND_KINDS][PAIRS];
    bool far_square_in_reach[DOBUTSU_FILES];
    /* The spots from which the mover's piece can have stepped to a spot, unless it could have taken
     * the lion instead. */
    uint32_t origins[HAND_KINDS][SPOTS];
    /* Both spots of each square that a pair takes. */
    uint32_t spots_taken[PAIRS];
    dobutsu_renumbering to_other_seat;
    bool is_own_mirror_image;
    dobutsu_renumbering to_mirror; /* only then */
    int lion_step_count;
    dobutsu_lion_step lion_steps[LION_STEPS_MAX];
} dobutsu_geometry;

/* `geometry` arrives zeroed. */
void pw_dobutsu_geometry(const dobutsu_data *data, int lion_pair, dobutsu_geometry *geometry);

static inline dobutsu_bundle dobutsu_renumber(const dobutsu_renumbering *renumbering,
                                              dobutsu_bundle bundle) {
#pragma GCC unroll 3
    for (int kind = 0; kind < HAND_KINDS; kind++) {
        unsigned pair = pair_of(bundle.placement, kind);
        bundle.placement = with_pair(bundle.placement, kind, renumbering->pairs[pair]);
        bundle.cases = cases_swapped(bundle.cases, kind, renumbering->swapped[pair]);
    }
    return bundle;
}

static inline uint64_t dobutsu_any_pair(const uint64_t cases[HAND_KINDS][PAIRS],
                                        dobutsu_placement placement) {
    return cases[CHICK][pair_of(placement, CHICK)] | cases[GIRAFFE][pair_of(placement, GIRAFFE)] |
           cases[ELEPHANT][pair_of(placement, ELEPHANT)];
}

#endif
