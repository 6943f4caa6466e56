/* The log of a match: a record on each line, added as its game ends. Beyond the usual fields, each
 * has its "number" from 1, the players as "first" and "second", its "opening_plies", and under
 * "match" the version of this form, the seed, the terms and any fingerprints. So any line tells
 * what it belongs to. */
#ifndef PW_MATCH_LOG_H
#define PW_MATCH_LOG_H

#include "match/openings.h"
#include "match/tally.h"

#include <jansson.h>

enum { PW_MATCH_LOG_VERSION = 1 };

/* Begins zeroed but for the first three. It is open while the tally's report names it. */
typedef struct pw_match_log {
    const pw_game *game;
    const pw_match_options *options;
    pw_tally *tally;

    json_t *terms, *fingerprints;
    char path[PW_PATH_MAX];
    int fd;
    bool is_file, has_games;
    pw_error failure; /* to open a default one */
} pw_match_log;

/* Opens the log that the options ask for, keeps other processes out of it, and notes its games and
 * its seed in the tally. Openings from a file have been read. */
bool pw_match_log_open(pw_match_log *log, const pw_openings *openings, pw_error *error);
/* Adds a whole line or nothing. */
bool pw_match_log_add(pw_match_log *log, uint64_t number, int opening_plies,
                      const pw_record *record, pw_error *error);
void pw_match_log_close(pw_match_log *log);

/* terms.c */

/* All that decides how a game goes. The length of a match and its test may change on resuming. */
json_t *pw_match_terms(const pw_match_options *options, const pw_openings *openings);
/* By name, a hash for the game and each player that is made of files. */
json_t *pw_match_fingerprints(const pw_game *game, const pw_match_options *options);
/* DATA/matches/HASH.jsonl, where the hash is of the options and any `fingerprints`, so that the
 * same match finds it. Each `copy` is another name. */
bool pw_default_log_path(const pw_match_log *log, const json_t *fingerprints, int copy, char *path,
                         pw_error *error);

#endif
