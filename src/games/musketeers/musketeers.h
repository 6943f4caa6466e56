/* Three Musketeers. A set of squares has a bit for each, in reading order:
 *
 *         a  b  c  d  e
 *     1   0  1  2  3  4
 *     2   5  6  7  8  9
 *     3  10 11 12 13 14
 *     4  15 16 17 18 19
 *     5  20 21 22 23 24
 */
#ifndef PW_MUSKETEERS_H
#define PW_MUSKETEERS_H

#include <plywise/game.h>

enum { MUSKETEERS = 0, ENEMIES = 1 };
enum { SIDE = 5, SQUARES = 25, SYMMETRIES = 8 };
enum { BOARD = 0x1ffffff, ROW_1 = 0x1f, FILE_A = 0x108421, FILE_E = FILE_A << 4 };

typedef struct musketeers {
    uint32_t pieces[2];
    uint32_t turn;
} musketeers;

/* The squares next to any of these. */
static inline uint32_t musketeers_around(uint32_t squares) {
    return ((squares & ~FILE_A) >> 1 | (squares & ~FILE_E) << 1 | squares >> SIDE |
            squares << SIDE) &
           BOARD;
}

/* Whether all of the squares, of which there is at least one, share a row or a column. */
static inline bool musketeers_in_line(uint32_t squares) {
    unsigned first = (unsigned)__builtin_ctz(squares);
    unsigned file = first % SIDE;
    return !(squares & ~(FILE_A << file)) || !(squares & ~(ROW_1 << (first - file)));
}

/* An unmove is written as the move that it takes back. */
static inline pw_move musketeers_move(int from, int to) {
    return (pw_move)(from << 8 | to);
}

static inline int musketeers_from(pw_move move) {
    return (int)(move >> 8);
}

static inline int musketeers_to(pw_move move) {
    return (int)(move & 0xff);
}

/* Where one of the board's symmetries takes a set of squares. */
uint32_t pw_musketeers_image(uint32_t squares, int symmetry);

pw_game_setup pw_musketeers_setup;

/* Each sets its own part of the game. */
void pw_musketeers_set_rules(pw_game *game);
void pw_musketeers_set_notation(pw_game *game);
void pw_musketeers_set_index(pw_game *game);
void pw_musketeers_set_kernel(pw_game *game);

#endif
