/* Pousse: what its rules, notation, tables and engine share.
 *
 * A state is a byte for each cell, row by row from the top left, and then the side to move. With
 * the side last, the two rules on repetition differ only in how many bytes they compare. */
#ifndef PW_GAMES_POUSSE_H
#define PW_GAMES_POUSSE_H

#include <plywise/game.h>

enum { POUSSE_SIZE_MIN = 3, POUSSE_SIZE_USUAL = 5, POUSSE_SIZE_MAX = 20, POUSSE_SYMMETRIES = 8 };

/* What a cell holds. The piece of side `s` is POUSSE_X + s. */
enum { POUSSE_EMPTY, POUSSE_X, POUSSE_O };

/* A move is edge × size + line, with lines numbered from the top left. */
typedef enum pousse_edge {
    POUSSE_TOP,
    POUSSE_BOTTOM,
    POUSSE_LEFT,
    POUSSE_RIGHT,
    POUSSE_EDGES,
} pousse_edge;

/* The cells that a push runs through: first, first + step, and so on. */
typedef struct pousse_lane {
    int first, step;
} pousse_lane;

static inline pousse_lane pousse_lane_of(int size, pw_move move) {
    int line = (int)move % size;
    switch ((int)move / size) {
    case POUSSE_TOP:
        return (pousse_lane){line, size};
    case POUSSE_BOTTOM:
        return (pousse_lane){(size - 1) * size + line, -size};
    case POUSSE_LEFT:
        return (pousse_lane){line * size, 1};
    default:
        return (pousse_lane){line * size + size - 1, -1};
    }
}

/* Where one of the square's eight symmetries takes a cell. */
static inline int pousse_image_of(int size, int cell, int symmetry) {
    int row = cell / size;
    int column = cell % size;
    column = symmetry & 1 ? size - 1 - column : column;
    row = symmetry & 2 ? size - 1 - row : row;
    return symmetry & 4 ? column * size + row : row * size + column;
}

static inline int pousse_cells(const pw_game *game) {
    return game->columns * game->rows;
}

static inline int pousse_turn(const pw_game *game, const void *state) {
    return ((const uint8_t *)state)[pousse_cells(game)];
}

pw_game_setup pw_pousse_setup, pw_pousse_icfp_setup;

/* Each of these fills in its part of a game whose size is set. */
void pw_pousse_add_notation(pw_game *game);
bool pw_pousse_add_index(pw_game *game, pw_error *error);

#endif
