/* Records of games: one line of JSON each, as in
 * {"version":1,"game":"tictactoe","start":"X .../.../...","moves":["b2"],"winner":null,...}. */
#ifndef PLYWISE_RECORD_H
#define PLYWISE_RECORD_H

#include <plywise/history.h>

enum { PW_RECORD_VERSION = 1, PW_RECORD_TEXT_MAX = 1 << 20, PW_REASON_MAX = 256 };

typedef struct pw_record {
    pw_history *history;
    /* The rules' verdict, unless the game was given up or forfeited before they had one. */
    pw_winner winner;
    char reason[PW_REASON_MAX]; /* "" while the game goes on */
} pw_record;

/* A record of `history`, which it borrows, with the rules' verdict. */
PW_API pw_record pw_record_of(pw_history *history);

/* The record as a line without its newline, for the caller to free. */
PW_API char *pw_record_format(const pw_record *record, pw_error *error);

/* Replays a record, or a bare list of moves split by spaces or commas, two-word moves included.
 * The caller frees the history. An illegal move, or one after the end, is an error. */
PW_API bool pw_record_parse(const pw_game *game, const char *line, pw_record *record,
                            pw_error *error);

#endif
