/* Where each position's value lies: what the index and the kernel agree on.
 *
 * A placement is where the musketeers stand, up to symmetry and not in a line. The other squares
 * fall in two halves, which every symmetry of the board keeps:
 *
 *     o o i o o
 *     o i i i o      i: inner
 *     i i i i i      o: outer
 *     o i i i o
 *     o o i o o
 *
 * The values of one placement and one number of enemies are a run of matrices, one for each way of
 * sharing that number between the halves. A matrix has a row for each subset of the inner half and
 * a column for each subset of the outer half, in rising order of their bits. So a move, even with a
 * symmetry after it, takes whole rows to rows and whole columns to columns. */
#ifndef PW_MUSKETEERS_LAYOUT_H
#define PW_MUSKETEERS_LAYOUT_H

#include "games/musketeers/musketeers.h"

enum { INNER = 0, OUTER = 1, OUTER_SQUARES = 0x1b8823b };
enum { ENEMIES_MAX = 22, HALF_MAX = 13, INNER_MIN = HALF_MAX - 3, SUBSETS_MAX = 1716 };
enum { TRIPLES = 2300, PLACEMENTS_MAX = 160 /* of one colour */ };

/* A set of free squares as a subset of each half: the inner in the low bits. */
typedef uint32_t musketeers_halves;
enum { OUTER_SHIFT = 16 };

typedef struct musketeers_placement {
    uint32_t squares;
    uint8_t symmetries; /* a bit for each that keeps `squares` */
    uint8_t size[2];
    uint8_t square_of_bit[2][HALF_MAX];
    musketeers_halves halves_of_row[SIDE][1 << SIDE];
} musketeers_placement;

/* What three squares are an image of. */
typedef struct musketeers_triple {
    uint8_t colour, number;
    uint8_t symmetries; /* a bit for each that takes them to the placement; none for a line */
} musketeers_triple;

/* The game's `data`. */
typedef struct musketeers_layout {
    uint32_t choose[SQUARES + 1][SQUARES + 1];
    /* The subsets of a half with so many members, in rising order; a smaller half has the first of
     * them. `rank` is a subset's place in its list. */
    uint16_t subsets[HALF_MAX + 1][SUBSETS_MAX];
    uint16_t rank[1 << HALF_MAX];
    uint8_t members[1 << HALF_MAX];
    /* By the inner half's size less INNER_MIN, the enemies, and those of them in the inner half. */
    uint32_t matrix_start[HALF_MAX - INNER_MIN + 1][ENEMIES_MAX + 1][HALF_MAX + 2];
    /* By colour: the parity of the musketeers on dark squares, which each of their moves flips. */
    int placement_count[2];
    musketeers_placement placements[2][PLACEMENTS_MAX];
    musketeers_triple triples[TRIPLES];
} musketeers_layout;

/* Fills in a zeroed layout. */
void pw_musketeers_lay_out(musketeers_layout *layout);

/* A tier has one number of enemies and one colour. A capture changes both, so the tiers form two
 * chains that never meet, and each tier leads to the one two below it. */
enum { TIERS = 2 * (ENEMIES_MAX + 1) };

static inline uint32_t musketeers_tier(int enemies, int colour) {
    return (uint32_t)(2 * enemies + (enemies + colour) % 2);
}

static inline int musketeers_tier_enemies(uint32_t tier) {
    return (int)(tier / 2);
}

static inline int musketeers_tier_colour(uint32_t tier) {
    return (int)((tier + tier / 2) % 2);
}

/* A tier holds the positions with the enemies to move, which are stored; then spare slots, so that
 * a vector can be loaded from the end of any row; then those with the musketeers to move. */
enum { SPARE_SLOTS = 64 };

static inline uint32_t musketeers_side_slots(const musketeers_layout *layout, uint32_t tier) {
    return layout->placement_count[musketeers_tier_colour(tier)] *
           layout->choose[ENEMIES_MAX][musketeers_tier_enemies(tier)];
}

static inline const uint32_t *musketeers_matrix_starts(const musketeers_layout *layout,
                                                       const musketeers_placement *placement,
                                                       int enemies) {
    return layout->matrix_start[placement->size[INNER] - INNER_MIN][enemies];
}

/* How many subsets of a half have that many members. Takes any number. */
static inline int musketeers_subset_count(const musketeers_layout *layout,
                                          const musketeers_placement *placement, int half,
                                          int members) {
    return members < 0 ? 0 : (int)layout->choose[placement->size[half]][members];
}

/* Quicker than __builtin_popcount where that may not use the instruction. */
static inline int musketeers_count(const musketeers_layout *layout, uint32_t squares) {
    return layout->members[squares % (1 << HALF_MAX)] + layout->members[squares >> HALF_MAX];
}

static inline int musketeers_triple_number(const musketeers_layout *layout, uint32_t squares) {
    uint32_t upper = squares & (squares - 1);
    return (int)(__builtin_ctz(squares) + layout->choose[__builtin_ctz(upper)][2] +
                 layout->choose[__builtin_ctz(upper & (upper - 1))][3]);
}

/* Passes over the musketeers' own squares. */
static inline musketeers_halves musketeers_halves_of(const musketeers_placement *placement,
                                                     uint32_t squares) {
    const musketeers_halves(*rows)[1 << SIDE] = placement->halves_of_row;
    return rows[0][squares & ROW_1] | rows[1][squares >> SIDE & ROW_1] |
           rows[2][squares >> 2 * SIDE & ROW_1] | rows[3][squares >> 3 * SIDE & ROW_1] |
           rows[4][squares >> 4 * SIDE];
}

static inline unsigned musketeers_half(musketeers_halves halves, int half) {
    return half == INNER ? halves & 0xffff : halves >> OUTER_SHIFT;
}

static inline uint32_t musketeers_squares_of(const musketeers_placement *placement, int half,
                                             unsigned subset) {
    uint32_t squares = 0;
    for (; subset; subset &= subset - 1) {
        squares |= 1U << placement->square_of_bit[half][__builtin_ctz(subset)];
    }
    return squares;
}

#endif
