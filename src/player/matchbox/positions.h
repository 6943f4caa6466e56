/* A set of positions, numbered from 0 in the order in which they were added. */
#ifndef PW_PLAYER_MATCHBOX_POSITIONS_H
#define PW_PLAYER_MATCHBOX_POSITIONS_H

#include "base/array.h"

#include <plywise/game.h>

enum { PW_ABSENT = -1 };

typedef struct pw_positions {
    const pw_game *game;
    bool mirrors_apart;
    bool steps_apart; /* the same position at another step is another member */
    uint32_t count;
    PW_ARRAY(uint64_t) words; /* for each member, its step and then its state */
    int32_t *slots;
    uint32_t slot_count;
} pw_positions;

void pw_positions_free(pw_positions *set);

/* The number of this very position, or PW_ABSENT. */
int32_t pw_positions_find(const pw_positions *set, const void *state, int step);
/* Likewise for the position or, unless mirrors are apart, its image under `symmetry`. */
int32_t pw_positions_find_alike(const pw_positions *set, const void *state, int step,
                                int *symmetry);
/* The position is absent, and does not lie in the set's own memory. */
bool pw_positions_add(pw_positions *set, const void *state, int step, pw_error *error);

/* Valid until the next member is added. */
const void *pw_positions_state(const pw_positions *set, int32_t number);
int pw_positions_step(const pw_positions *set, int32_t number);

#endif
