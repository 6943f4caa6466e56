/* A guess at how a fallible opponent chooses: a blend of habits, each believed as far as it
 * explains the opponent's moves so far. Some habits go by the table's distances, erring where a
 * mistake takes long to tell; the others search a few plies and trust the game's evaluation. */
#ifndef PW_PLAYER_FALLIBLE_H
#define PW_PLAYER_FALLIBLE_H

#include <plywise/player.h>

enum { PW_HABITS = 7, PW_PLIES_TOLD_APART = 256 };

typedef struct pw_fallible {
    pw_table *table;
    const pw_game *game;
    double beliefs[PW_HABITS];
    double slip_chances[PW_HABITS][PW_PLIES_TOLD_APART]; /* in all of a win of that length */
} pw_fallible;

void pw_fallible_begin(pw_fallible *self, pw_table *table);

/* Forms its beliefs afresh from the latest moves of the side that is not to move. */
bool pw_fallible_observe(pw_fallible *self, const pw_history *history, pw_error *error);

/* The table's analysis of a position, and the chance of each of its moves. */
bool pw_fallible_predict(const pw_fallible *self, const void *state, pw_analysis *analysis,
                         double *chances, pw_error *error);

/* A rough chance that the opponent lets slip a win of this length, at any point. */
double pw_fallible_slip_chance(const pw_fallible *self, uint32_t plies);

#endif
