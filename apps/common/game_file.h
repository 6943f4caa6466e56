/* Files of games: a record or a list of moves on each line. Blank lines and comments are passed
 * over. A record may be indented over many lines, as jq prints it, and a score sheet goes on for as
 * long as its move numbers do. docs/input.md has the rules. */
#ifndef APP_GAME_FILE_H
#define APP_GAME_FILE_H

#include "common/lines.h"

#include <plywise/record.h>
#include <stdio.h>

typedef struct app_game_file {
    FILE *in;
    const char *name; /* for messages of errors */
    /* May be set after opening. Moves with no numbers can then be told to belong together. */
    const pw_game *game;
    long lines_read;
    /* The last game that was found: */
    long games, line_number;
    char *text;
    size_t length;
    bool too_long;

    /* The last line that was read, as it is and made plain: */
    char *line, *plain;
    app_line got;
    bool in_array;
    bool put_back; /* it belongs to the next game */
} app_game_file;

/* Reads stdin if `path` is NULL. */
bool app_game_file_open(app_game_file *file, const char *path, pw_error *error);
/* Fails if the file could not be read. */
bool app_game_file_close(app_game_file *file, pw_error *error);

/* Finds the next game. At the end it gives false, and the last one found stays as it is. */
bool app_game_file_next(app_game_file *file);
/* Replays the last game that was found. The caller frees its history. */
bool app_game_file_parse(const app_game_file *file, const pw_game *game, pw_record *record,
                         pw_error *error);

#endif
