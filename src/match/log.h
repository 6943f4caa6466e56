/* The log of a match: a record on each line, added as its game ends. Beyond the usual fields, each
 * has its "number" from 1, the players as "first" and "second", its "opening_plies", and under
 * "match" the version of this form, the seed, the terms and any fingerprints. So any line tells
 * what it belongs to. */
#ifndef PW_MATCH_LOG_H
#define PW_MATCH_LOG_H

#include "match/tally.h"

#include <jansson.h>

enum { PW_MATCH_LOG_VERSION = 1 };

/* Fill in the first group. The rest starts zeroed. */
typedef struct pw_match_log {
    const pw_game *game;
    const json_t *terms; /* all that must be the same to resume, with the names as "players" */
    /* By name, for the game and the players that are made of files. Reading passes over them while
     * this is NULL. */
    const json_t *fingerprints;
    uint64_t seed;
    bool seed_is_fixed; /* else reading takes over the seed of the games that it finds */

    char path[PW_PATH_MAX];
    bool is_open, is_file;
    int fd;
    bool lacks_fingerprints; /* some game that was read does not say which files played it */
} pw_match_log;

/* Opens or creates the log, and keeps other processes and our own messages out of it. */
bool pw_match_log_open(pw_match_log *log, const char *path, pw_error *error);

/* Notes its games in `tally`, and drops a last line that was cut off as it was written. Anything
 * but games of this match is an error, and the file is then left as it is. */
bool pw_match_log_read(pw_match_log *log, pw_tally *tally, pw_error *error);

bool pw_match_log_clear(pw_match_log *log, pw_error *error);

/* Adds a whole line or nothing. */
bool pw_match_log_add(pw_match_log *log, uint64_t number, int opening_plies,
                      const pw_record *record, pw_error *error);

/* Does nothing to a log that is not open. */
void pw_match_log_close(pw_match_log *log);

#endif
