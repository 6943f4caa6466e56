/* From a player's own bounds and its caller's to those of one search. */
#ifndef PW_SEARCH_LIMITS_H
#define PW_SEARCH_LIMITS_H

#include <plywise/limits.h>

/* Whether there is a depth, a count of nodes, a time or a clock. */
bool pw_limits_bound(const pw_limits *limits);

/* The tighter of each bound, with the callbacks of `given`, whose clock becomes a time for this
 * move. `own` is ignored if `given` is infinite. */
pw_limits pw_limits_combine(const pw_limits *own, const pw_limits *given);

/* The time for a move, for work that is no search. */
typedef struct pw_timer {
    pw_limits limits;
    double deadline; /* or 0 */
} pw_timer;

pw_timer pw_timer_start(const pw_limits *given);
/* Whether the time has passed, or the caller says to stop. */
bool pw_timer_is_up(void *timer);

#endif
