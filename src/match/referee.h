/* The referee: asks players for moves, and decides the games that the rules do not. */
#ifndef PW_MATCH_REFEREE_H
#define PW_MATCH_REFEREE_H

#include <plywise/player.h>
#include <plywise/record.h>

/* Has `player` move in a game that goes on, and brings the record's verdict up to date. A player
 * loses by resigning, and forfeits by an illegal move, by overrunning `limits->clock_ms`, or by
 * failing with PW_ERROR_INPUT; no move is then added. Any other failure is passed on. */
bool pw_referee_turn(pw_player *player, const pw_limits *limits, pw_record *record,
                     pw_error *error);

/* Plays a game to its end, `players[0]` having side 0. Each side's clock starts at
 * `limits->clock_ms`. A game that reaches `max_plies` is drawn. Fails with PW_ERROR_CANCELLED once
 * `limits->stop` says so. */
bool pw_referee_game(pw_player *const players[2], const pw_limits *limits, int max_plies,
                     pw_record *record, pw_error *error);

/* Gives the game against the side to move, for the reason "forfeit: CAUSE". */
void pw_referee_forfeit(pw_record *record, const char *cause);
bool pw_record_is_forfeit(const pw_record *record);

#endif
