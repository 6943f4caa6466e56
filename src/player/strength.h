/* Fallible play from a table: better moves are likelier, and more so at a higher strength. */
#ifndef PW_PLAYER_STRENGTH_H
#define PW_PLAYER_STRENGTH_H

#include <plywise/table.h>

/* Higher strengths count as this one, at which only the best moves are played. */
enum { PW_STRENGTH_MAX = 700 };

/* Writes each move's share, in the order of `analysis`; they add up to 1. A move weighs
 * exp(strength / e), where e is (plies + 1) / 2 for a win and −plies / 2 for a loss, and else 1. */
void pw_strength_shares(const pw_analysis *analysis, double strength, double *shares);

#endif
