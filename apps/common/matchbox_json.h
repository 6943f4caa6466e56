/* What a matchbox machine has learnt, as the commands and the page give it. */
#ifndef COMMON_MATCHBOX_JSON_H
#define COMMON_MATCHBOX_JSON_H

#include <jansson.h>
#include <plywise/matchbox.h>

/* "games", "wins", "draws" and "losses"; and for a point of the curve, its chances too. */
json_t *app_games_json(pw_curve_point point);
json_t *app_point_json(pw_curve_point point);
json_t *app_figures_json(const pw_matchbox_figures *figures);

#endif
