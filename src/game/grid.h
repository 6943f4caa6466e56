/* What pw_grid_setup works out for a board, once. */
#ifndef PW_GAME_GRID_H
#define PW_GAME_GRID_H

#include <plywise/grid.h>

enum { PW_GRID_SYMMETRIES_MAX = 8, PW_DIRECTIONS = 8, PW_LINE_DIRECTIONS = 4 };

typedef struct pw_grid_shape {
    int cells, bytes; /* `bytes` is how many hold a set of cells */
    unsigned promises;
    uint64_t all;
    char letters[3], symbols[4], side_names[2][2];

    int offsets[PW_DIRECTIONS];
    uint64_t can_step[PW_DIRECTIONS];
    /* Where a line of each length can begin, going PW_RIGHT and in the next three directions. */
    uint64_t line_starts[PW_SIDE_MAX + 1][PW_LINE_DIRECTIONS];
    /* For each symmetry and each byte of a set of cells, where those cells go. */
    uint64_t images[PW_GRID_SYMMETRIES_MAX][sizeof(uint64_t)][256];

    struct pw_grid_ranking *ranking;
} pw_grid_shape;

/* `bytes` is at least the shape's. */
static inline uint64_t pw_grid_image(const pw_grid_shape *shape, int bytes, int symmetry,
                                     uint64_t cells) {
    uint64_t image = 0;
#pragma GCC unroll 8
    for (int byte = 0; byte < bytes; byte++, cells >>= 8) {
        image |= shape->images[symmetry][byte][cells & 0xff];
    }
    return image;
}

/* Gives the game its tiers and index. The ranking is one block of memory. */
bool pw_grid_rank(pw_game *game, pw_error *error);
uint64_t pw_grid_index(const pw_game *game, const void *state);

/* Takes NULL. */
void pw_grid_shape_free(pw_grid_shape *shape);

#endif
