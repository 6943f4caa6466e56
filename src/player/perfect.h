/* What `perfect` knows, for players that build on it. `perfect` comes from pw_perfect_open. */
#ifndef PW_PLAYER_PERFECT_H
#define PW_PLAYER_PERFECT_H

#include "analysis/appraise.h"

#include <plywise/player.h>

/* What it values its positions with. */
pw_appraiser *pw_perfect_appraiser(pw_player *perfect);

/* Lists in `best` the moves, at least one, that `perfect` would choose among, with their value now
 * that the history is counted. The game is not over. `limits` bounds any search. For the values of
 * the other moves too, ask its appraiser. */
bool pw_perfect_moves(pw_player *perfect, const pw_history *history, const pw_limits *limits,
                      pw_analysis *best, pw_error *error);

/* Searches the moves of `moves`, and keeps only the best of them. They get their value if the
 * search proves one, and are undecided otherwise. */
bool pw_perfect_search(pw_player *perfect, const pw_history *history, const pw_limits *limits,
                       pw_analysis *moves, pw_error *error);

#endif
