/* Who wins a game, and its positions by result and distance, as `stats` and the page give them. */
#ifndef APP_CENSUS_H
#define APP_CENSUS_H

#include <jansson.h>
#include <plywise/stats.h>

enum { APP_LONGEST_SHOWN = 3 };

/* The side that wins from the start, or -1. */
int app_winner_of(const pw_stats *stats);
/* Of the positions that go on. */
double app_mean_moves(const pw_stats *stats);

json_t *app_census_json(const pw_stats *stats);

#endif
