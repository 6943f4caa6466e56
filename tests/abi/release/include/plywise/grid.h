/* Helpers for games with one kind of piece a side, on a board of up to 64 cells. One call gives a
 * game everything but `outcome` and `moves`; the game may then replace any part.
 *
 * Cells are bits, row by row from the top left:        a b c
 *                                                    1 0 1 2
 *                                                    2 3 4 5    */
#ifndef PLYWISE_GRID_H
#define PLYWISE_GRID_H

#include <plywise/game.h>

enum { PW_GRID_CELLS_MAX = 64, PW_GRID_RANKED_CELLS_MAX = 40 };

/* The state of a grid game. */
typedef struct pw_grid {
    uint64_t pieces[2]; /* of sides 0 and 1 */
    uint64_t turn;      /* 0 or 1; a whole word, so that there is no padding */
} pw_grid;

/* Promises about the rules, to be joined with `|`. `plywise check` tests them. */
enum {
    /* The board's symmetries. */
    PW_GRID_MIRRORS = 1 << 0, /* left for right */
    PW_GRID_TURNS = 1 << 1,   /* by quarters on a square board, else by a half */

    /* At most one of these, which gives the game tiers and an index. Its table then holds every
     * board with such counts of pieces; without, it holds what can be reached from the start. */
    PW_GRID_PLACES = 1 << 2, /* from an empty board, every move adds one piece of the mover's */
    PW_GRID_ADDS = 1 << 3,   /* a move changes no count, or adds one piece of the mover's */
    PW_GRID_TAKES = 1 << 4,  /* a move changes no count, or takes one piece of the opponent's */

    /* Swapping the colours and the turn changes nothing. Halves the index of ADDS and TAKES. */
    PW_GRID_SIDES_ALIKE = 1 << 5,
};

/* Makes `game` a grid game that starts from an empty board, with side 0 to move. `letters` are the
 * sides' capitals, as in "XO". Positions read "X ..X/.O./...", and moves "b2", "a1-b2" or "pass".
 * `apply` puts the mover's piece on the move's target, in place of whatever was there, clears its
 * source and passes the turn. `data` and `close` stay the game's own. */
PW_API bool pw_grid_setup(pw_game *game, int columns, int rows, const char *letters,
                          unsigned promises, pw_error *error);

/* Reads a variant such as "4x3", or "4" for 4x4, with each number from `least` to `most`. An empty
 * one leaves `columns` and `rows` as they are. */
PW_API bool pw_grid_size(const char *variant, int least, int most, int *columns, int *rows,
                         pw_error *error);

/* The `parse` and `apply` that pw_grid_setup gives, for a game that adds to them. */
PW_API bool pw_grid_parse(const pw_game *game, const char *text, void *state, pw_error *error);
PW_API void pw_grid_apply(const pw_game *game, void *state, pw_move move);

PW_API uint64_t pw_grid_empty(const pw_game *game, const pw_grid *grid);

/* Whether `length` of `cells` lie next to each other in a row, a column or a diagonal. */
PW_API bool pw_grid_has_line(const pw_game *game, uint64_t cells, int length);

/* Moves each of `cells` one step; those that would leave the board are lost. */
PW_API uint64_t pw_grid_shift(const pw_game *game, uint64_t cells, pw_direction direction);

/* List a placing on each of `cells`, or a step from each of `from` that lands on one of `to`, and
 * return how many. */
PW_API int pw_grid_placings(uint64_t cells, pw_move *moves);
PW_API int pw_grid_steps(const pw_game *game, uint64_t from, pw_direction direction, uint64_t to,
                         pw_move *moves);

/* A move is a placing, which is the number of its cell, or a pass, or a step. Its bits above the
 * first PW_GRID_MOVE_BITS are free for the game's own use. */
enum { PW_GRID_PASS = 0xff, PW_GRID_MOVE_BITS = 16 };

static inline pw_move pw_grid_step(int from, int to) {
    return (pw_move)((from + 1) << 8 | to);
}

/* PW_NO_CELL for a placing or a pass. */
static inline int pw_grid_from(pw_move move) {
    return (int)(move >> 8 & 0xff) - 1;
}

static inline int pw_grid_to(pw_move move) {
    return (int)(move & 0xff);
}

#endif
