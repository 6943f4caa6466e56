/* Refereeing games, and matches between two players. */
#ifndef PLYWISE_MATCH_H
#define PLYWISE_MATCH_H

#include <plywise/player.h>
#include <plywise/record.h>

/* The referee: plays moves on a record whose game goes on, and keeps its verdict up to date. */

/* Plays a legal move, or PW_RESIGN. A game that reaches PW_PLIES_MAX is drawn. */
PW_API bool pw_referee_play(pw_record *record, pw_move move, pw_error *error);
/* Likewise reads a move with pw_parse_move. After a failure the record is as it was. */
PW_API bool pw_referee_play_text(pw_record *record, const char *text, pw_error *error);

/* Has `player` move. It loses by resigning, and forfeits by an illegal move, by overrunning
 * `limits->clock_ms`, or by failing with PW_ERROR_INPUT; no move is then added. Any other failure
 * is passed on. `limits` may be NULL. */
PW_API bool pw_referee_turn_sized(size_t limits_size, pw_record *record, pw_player *player,
                                  const pw_limits *limits, pw_error *error);
#define pw_referee_turn(...) pw_referee_turn_sized(sizeof(pw_limits), __VA_ARGS__)

/* Ends the game where the rules do not. */
PW_API void pw_referee_decide(pw_record *record, pw_winner winner, const char *reason);
/* Decides it against the side to move, for the reason "forfeit: CAUSE". */
PW_API void pw_referee_forfeit(pw_record *record, const char *cause);
PW_API bool pw_record_is_forfeit(const pw_record *record);

#endif
