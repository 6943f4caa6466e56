/* Refereeing a whole game. */
#ifndef PW_MATCH_REFEREE_H
#define PW_MATCH_REFEREE_H

#include <plywise/match.h>

/* Plays a game to its end, `players[0]` having side 0. Each side's clock starts at
 * `limits->clock_ms`. A game that reaches `max_plies` is drawn. Fails with PW_ERROR_CANCELLED once
 * `limits->stop` says so. */
bool pw_referee_game(pw_player *const players[2], const pw_limits *limits, int max_plies,
                     pw_record *record, pw_error *error);

#endif
