/* Reading positions and moves as people type them, and the pieces that games build that from. */
#ifndef PLYWISE_NOTATION_H
#define PLYWISE_NOTATION_H

#include <plywise/game.h>

/* Reads a position, or the word "start". Surrounding space and a byte order mark are ignored. Text
 * of PW_POSITION_TEXT_MAX bytes or more is refused. `state` is left alone on failure. */
PW_API bool pw_parse_position(const pw_game *game, const char *text, void *state, pw_error *error);

/* Reads a legal move, in any letter case and with any spacing, or says why it is none. */
PW_API bool pw_parse_move(const pw_game *game, const void *state, const char *text, pw_move *move,
                          pw_error *error);

/* The notation "X ..X/.O./...": the side to move, then a letter for each cell. */
typedef struct pw_board_notation {
    int columns, rows;
    const char *sides;   /* the capitals of sides 0 and 1: "XO" */
    const char *symbols; /* a capital or a sign for each content of a cell: ".XO" */
    char row_separator;  /* as written; on input a space, a slash or nothing will do */
    bool side_optional;  /* a bare board has side 0 to move */
} pw_board_notation;

/* `cells` holds positions in `symbols`, in the order of the text. Letter case is free. */
PW_API bool pw_parse_board(const pw_board_notation *notation, const char *text, int *side,
                           uint8_t *cells, pw_error *error);
PW_API void pw_format_board(const pw_board_notation *notation, int side, const uint8_t *cells,
                            char *text);

/* Reads a square such as "b3" as column 1 and rank 2, and steps `text` past it. Gives false, and
 * changes nothing, if no square of that board comes next. */
PW_API bool pw_parse_square(const char **text, int columns, int rows, int *column, int *rank);

#endif
