/* The index of Dōbutsu positions that are neither ended nor won in one.
 *
 * The board is turned so that the side to move is at the bottom, as Sente is, and mirrored so that
 * the lions lean left, or with both on the middle file, so that the placement comes first. What is
 * left is, from the most significant down:
 *
 *     a case       who owns the six other pieces: bit 2 × kind + twin is set for the mover's
 *     a lion pair  the lions' squares: apart, and neither on its far rank
 *     a placement  where the six stand among the ten squares that the lions leave, or in hand
 *
 * A piece's spot is twice its number among those ten squares, plus 1 for a rooster; the hand comes
 * last. Of two twins the first has the lower spot, or if both are in hand, is the mover's if either
 * is. The twins' two spots make a pair, and three pairs make a placement. */
#ifndef PW_GAMES_DOBUTSU_INDEX_H
#define PW_GAMES_DOBUTSU_INDEX_H

#include "games/dobutsu/dobutsu.h"

enum {
    FREE_SQUARES = DOBUTSU_SQUARES - 2,
    IN_HAND = 2 * FREE_SQUARES,
    SPOTS = IN_HAND + 1,
    PLAIN_PAIRS = 56, /* those with no rooster, which come first */
    PAIRS = 201,
    PLACEMENTS = 189941,
    LION_PAIRS = 21,
    CASES = 64,
    STORED_CASES = 42, /* those in which the mover owns at least three, which come first */
    CASE_SLOTS = LION_PAIRS * PLACEMENTS,
    NO_SQUARE = 0xff,
    NO_LION_PAIR = 0xff,
};

typedef struct dobutsu_pair {
    uint8_t spots[2];
    uint16_t squares; /* a bit for each of the ten that it takes */
} dobutsu_pair;

/* A byte for each kind's pair. As one word it stays in a register. */
typedef uint32_t dobutsu_placement;

static inline unsigned pair_of(dobutsu_placement placement, int kind) {
    return placement >> 8 * kind & 0xff;
}

static inline dobutsu_placement with_pair(dobutsu_placement placement, int kind, unsigned pair) {
    return (placement & ~(0xffU << 8 * kind)) | pair << 8 * kind;
}

typedef struct dobutsu_lions {
    uint8_t own, other;
    uint8_t squares[FREE_SQUARES];    /* each free square on the board */
    uint8_t numbers[DOBUTSU_SQUARES]; /* the reverse, or NO_SQUARE under a lion */
} dobutsu_lions;

typedef struct dobutsu_index {
    dobutsu_pair pairs[PAIRS];
    uint8_t pair_at[SPOTS][32]; /* of two spots in either order */
    /* The placements that share their chicks and giraffes make a row. This is its first, << 10,
     * with the squares that those four take. */
    uint32_t rows[PAIRS][64];
    uint8_t place_in_row[1 << FREE_SQUARES][64]; /* by those squares, and the elephants' pair */
    dobutsu_placement placements[PLACEMENTS];

    dobutsu_lions lions[LION_PAIRS];
    uint8_t lion_pair_at[DOBUTSU_SQUARES][DOBUTSU_SQUARES]; /* none where they lean right */
    uint8_t case_order[CASES], case_place[CASES];
} dobutsu_index;

static inline uint32_t dobutsu_placement_number(const dobutsu_index *index,
                                                dobutsu_placement placement) {
    uint32_t row = index->rows[pair_of(placement, CHICK)][pair_of(placement, GIRAFFE)];
    return (row >> FREE_SQUARES) +
           index->place_in_row[row % (1 << FREE_SQUARES)][pair_of(placement, ELEPHANT)];
}

/* The same square from the other side's seat, but for left and right, which do not matter. */
static inline int dobutsu_turned(int square) {
    return DOBUTSU_SQUARES - 1 - square;
}

/* Builds the index, for the game to free, and gives the game its functions. */
bool pw_dobutsu_set_index(pw_game *game, pw_error *error);

#endif
