/* The score of a match, for people and as JSON. It is that of `names[0]`. */
#ifndef COMMON_SCORE_H
#define COMMON_SCORE_H

#include <jansson.h>
#include <plywise/match.h>

/* "game", "players", "games", "wins", "draws", "losses", the score by colour and the rating. */
json_t *app_score_json(const pw_game *game, const char *const names[2], const pw_score *score);

/* The same on stdout. */
void app_print_score(const pw_game *game, const char *const names[2], const pw_score *score);

/* "+12 =3 -5, Elo +127 ± 150", for a progress bar. */
void app_score_brief(const pw_score *score, char *text, size_t size);

#endif
