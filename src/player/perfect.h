/* `perfect`, and what it knows, for players that build on it. */
#ifndef PW_PLAYER_PERFECT_H
#define PW_PLAYER_PERFECT_H

#include "analysis/appraiser.h"
#include "base/random.h"
#include "search/alphabeta.h"

#include <plywise/player.h>

/* Counted in nodes, not in time, so that a seed repeats a game. */
enum { PW_UNDECIDED_NODES = 200000, PW_SHORTER_END_NODES = 50000 };

typedef struct pw_perfect {
    pw_player player;
    pw_appraiser appraiser;
    pw_random random;
    pw_alphabeta *search; /* only where the repeater loses: other tables decide everything */
} pw_perfect;

/* Opens a player whose struct, of `size` bytes, begins with a pw_perfect and is zero after it. */
void *pw_perfect_new(size_t size, const pw_player_options *options, pw_error *error);

/* Lists in `best` the moves, at least one, that `perfect` would choose among, with their value now
 * that the history is counted. The game is not over. `limits` bounds any search. */
bool pw_perfect_moves(pw_perfect *self, const pw_history *history, const pw_limits *limits,
                      pw_analysis *best, pw_error *error);

/* Searches the moves of `analysis`, and keeps only the best of them. They get their value if the
 * search proves one, and are undecided otherwise. */
bool pw_perfect_search(pw_perfect *self, const pw_history *history, const pw_limits *limits,
                       uint64_t nodes, pw_analysis *analysis, pw_error *error);

#endif
