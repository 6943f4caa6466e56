/* The games of a match that have ended. They may end in any order, but are counted in the order of
 * their numbers, so that neither threads nor interruptions change where a test stops. */
#ifndef PW_MATCH_TALLY_H
#define PW_MATCH_TALLY_H

#include "match/score.h"

#include <plywise/record.h>

enum { PW_GAMES_MAX = 10000000 };

typedef struct pw_tally {
    uint64_t games;      /* the most that are played */
    const pw_sprt *sprt; /* or NULL */
    uint64_t noted;      /* games, counted or not yet */
    pw_score score;
    pw_sprt_state test;
    uint64_t forfeits[2]; /* by the first player named, and by the second */
    uint64_t first_forfeit[2];
    char first_forfeit_reason[2][PW_REASON_MAX];
    struct pw_ended_game *ended;
} pw_tally;

/* Games are numbered from 0. This is the side of the first player named. */
static inline int pw_side_in_game(uint64_t number) {
    return (int)(number % 2);
}

bool pw_tally_open(pw_tally *tally, uint64_t games, const pw_sprt *sprt, pw_error *error);
void pw_tally_close(pw_tally *tally);

/* Takes note of an ended game, unless it is known already or lies past the last. */
void pw_tally_note(pw_tally *tally, uint64_t number, const pw_record *record);
bool pw_tally_has(const pw_tally *tally, uint64_t number);
bool pw_tally_is_final(const pw_tally *tally);

/* How many of the counted games have the start and the moves of an earlier one. */
bool pw_tally_duplicates(const pw_tally *tally, uint64_t *duplicates, pw_error *error);

#endif
