/* Boards, positions and moves as the original `dobutsu` reads and writes them.
 *
 * It tells the two pieces of a kind apart, and lists hands and moves in the order of its eight
 * pieces. To give scripts the same bytes, these functions follow each piece through the game. */
#ifndef COMPAT_DOBUTSU_NOTATION_H
#define COMPAT_DOBUTSU_NOTATION_H

#include "common/board.h"

enum { DOBUTSU_PIECES = 8 };

/* Two chicks, two giraffes, two elephants and two lions. At the start Sente has each first one. */
typedef struct dobutsu_pieces {
    int cell[DOBUTSU_PIECES]; /* PW_NO_CELL in a hand */
    int side[DOBUTSU_PIECES];
} dobutsu_pieces;

/* Reads a position and numbers its pieces. Refuses a lion on its far rank. */
bool dobutsu_read_position(const pw_game *game, const char *text, void *state,
                           dobutsu_pieces *pieces);
bool dobutsu_read_move(const pw_game *game, const void *state, const char *typed, pw_move *move);

/* Where the pieces are now, given where they were when the game began. */
dobutsu_pieces dobutsu_follow(dobutsu_pieces at_start, const pw_history *history);

void dobutsu_print_board(const pw_game *game, const void *state, const dobutsu_pieces *pieces);
void dobutsu_print_position(const pw_game *game, const void *state, const dobutsu_pieces *pieces);

/* "Gc4-c3", "C  *a3" */
app_move_name dobutsu_move_text(const pw_game *game, const void *state, pw_move move);
/* "#75", "#-78", "0" */
app_value_words dobutsu_value_text(pw_value value);

/* Sorts moves best first, and equals by piece and then by target square, from c4 back to a1. */
void dobutsu_sort_moves(const pw_game *game, const void *state, const dobutsu_pieces *pieces,
                        pw_analysis *analysis);

#endif
