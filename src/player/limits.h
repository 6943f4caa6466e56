/* From a player's own bounds and its caller's to those of one search. */
#ifndef PW_PLAYER_LIMITS_H
#define PW_PLAYER_LIMITS_H

#include <plywise/player.h>

/* Whether there is a depth, a count of nodes, a time or a clock. */
bool pw_limits_bound(const pw_limits *limits);

/* The tighter of each bound, with the callbacks of `given`, whose clock becomes a time for this
 * move. `own` is ignored if `given` is infinite. */
pw_limits pw_limits_combine(const pw_limits *own, const pw_limits *given);

#endif
