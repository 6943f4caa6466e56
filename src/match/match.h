/* Playing a match, several games at once. */
#ifndef PW_MATCH_MATCH_H
#define PW_MATCH_MATCH_H

#include "match/log.h"
#include "match/openings.h"

#include <plywise/player.h>

/* The two players, in the order of their naming, who play one game at a time on a thread. */
typedef struct pw_board {
    pw_player *players[2];
} pw_board;

typedef struct pw_match {
    const pw_board *boards;
    int board_count;
    const pw_openings *openings;
    pw_limits limits; /* for both players; its callbacks are not used */
    int max_plies;
    uint64_t seed;     /* with its number, this decides each game's chances */
    pw_match_log *log; /* or NULL */
    /* Called on the caller's thread a few times a second, while the tally stands still. Returning
     * false stops the match. */
    bool (*watch)(void *context, const pw_tally *tally);
    void *context;
    /* Optional, and polled by every thread. It stops the match before a signal that has also killed
     * an engine can go down as that engine's forfeit. */
    bool (*interrupted)(void);
} pw_match;

/* Plays the games that `tally` lacks, until it is final. After a failure, or PW_ERROR_CANCELLED,
 * the tally and the log hold the games that had ended. */
bool pw_match_play(const pw_match *match, pw_tally *tally, pw_error *error);

#endif
