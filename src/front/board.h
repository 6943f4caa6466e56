/* Boards and values, for people at a terminal. */
#ifndef FRONT_BOARD_H
#define FRONT_BOARD_H

#include <plywise/table.h>
#include <stdio.h>

/* Whether `out` is a terminal that takes colour, and NO_COLOR is not set. */
bool front_colour(FILE *out);

/* Draws a position from its view, or prints its notation if the game has none. */
void front_draw_board(FILE *out, const pw_game *game, const void *state);

typedef struct front_value_words {
    char text[96];
} front_value_words;

/* "loss in 78 plies", "draw", in the user's language. */
front_value_words front_value_text(pw_value value);

/* What `probe` prints: the board, the value, and the moves with theirs. */
void front_print_analysis(FILE *out, const pw_game *game, const void *state,
                          const pw_analysis *analysis);

#endif
