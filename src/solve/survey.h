/* Sizing up a game by playing it at random, with a fixed seed. */
#ifndef PW_SOLVE_SURVEY_H
#define PW_SOLVE_SURVEY_H

#include "solve/plan.h"

/* A number that the count of reachable positions, up to symmetry, is very unlikely to be below. */
bool pw_survey_positions(const pw_game *game, uint64_t *least, pw_error *error);

/* About how long one thread of the generic solver takes for each position, judged by timing
 * the game's functions on a sample. The plan has its counts, if the game has an index. */
double pw_survey_slot_seconds(const pw_game *game, const pw_plan *plan);

#endif
