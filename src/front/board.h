/* Boards and values, for people at a terminal. */
#ifndef FRONT_BOARD_H
#define FRONT_BOARD_H

#include "front/print.h"

#include <plywise/history.h>
#include <plywise/table.h>

/* Draws a position from its view, or prints its notation if the game has none. A terminal gets
 * lines and colour where it takes them; anything else gets plain ASCII. */
void front_draw_board(FILE *out, const pw_game *game, const void *state);
/* Likewise for the present position of a game, in which a terminal shows the last move. */
void front_draw_game(FILE *out, const pw_history *history);

typedef struct front_value_words {
    char text[96];
} front_value_words;

/* "loss in 78 plies", "draw", in the user's language. */
front_value_words front_value_text(pw_value value);
/* Likewise for a value with history, of which one that is not proven says so. */
front_value_words front_appraised_text(pw_value value, bool proven);
/* Prints that in the result's colour. */
void front_paint_value(FILE *out, pw_value value, bool proven);

typedef struct front_move_name {
    char text[PW_MOVE_TEXT_MAX];
} front_move_name;

front_move_name front_move_text(const pw_game *game, const void *state, pw_move move);

/* What `probe` prints: the board, the value, and the moves with theirs. */
void front_print_analysis(FILE *out, const pw_game *game, const void *state,
                          const pw_analysis *analysis);

#endif
