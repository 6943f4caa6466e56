/* Counting the games of a match into its report. They are numbered from 0, and end in any order. */
#ifndef PW_MATCH_TALLY_H
#define PW_MATCH_TALLY_H

#include "base/set.h"

#include <plywise/match.h>

/* Stays where it is opened. */
typedef struct pw_tally {
    const pw_match_options *options;
    pw_match_report report;
    pw_score score;
    uint64_t noted; /* games, counted or not yet */
    struct pw_ended_game *ended;
    pw_set hashes; /* of the counted ones */
} pw_tally;

/* The side of the first player named. */
static inline int pw_side_in_game(uint64_t number) {
    return (int)(number % 2);
}

bool pw_tally_open(pw_tally *tally, const pw_match_options *options, pw_error *error);
void pw_tally_clear(pw_tally *tally);
void pw_tally_close(pw_tally *tally);

/* Takes note of an ended game, unless it is known already or lies past the last. */
bool pw_tally_note(pw_tally *tally, uint64_t number, const pw_record *record, pw_error *error);
bool pw_tally_has(const pw_tally *tally, uint64_t number);

/* Brings the report's test up to date with its score. */
void pw_sprt_judge(const pw_match_options *test, pw_match_report *report);

#endif
