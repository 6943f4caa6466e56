#include "games/musketeers/layout.h"

#include <assert.h>
#include <limits.h>
#include <stdlib.h>

enum { DARK_SQUARES = 0x1555555 };

static void list_subsets(musketeers_layout *layout) {
    for (int n = 0; n <= SQUARES; n++) {
        layout->choose[n][0] = 1;
        for (int k = 1; k <= n; k++) {
            layout->choose[n][k] = layout->choose[n - 1][k - 1] + layout->choose[n - 1][k];
        }
    }
    uint16_t listed[HALF_MAX + 1] = {0};
    for (unsigned subset = 0; subset < 1 << HALF_MAX; subset++) {
        int members = __builtin_popcount(subset);
        layout->members[subset] = (uint8_t)members;
        layout->rank[subset] = listed[members];
        layout->subsets[members][listed[members]++] = (uint16_t)subset;
    }
}

static void place_matrices(musketeers_layout *layout) {
    for (int size = INNER_MIN; size <= HALF_MAX; size++) {
        for (int enemies = 0; enemies <= ENEMIES_MAX; enemies++) {
            uint32_t *start = layout->matrix_start[size - INNER_MIN][enemies];
            for (int inner = 0; inner <= HALF_MAX; inner++) {
                uint32_t columns =
                    inner <= enemies ? layout->choose[ENEMIES_MAX - size][enemies - inner] : 0;
                start[inner + 1] = start[inner] + layout->choose[size][inner] * columns;
            }
        }
    }
}

/* An enemy far from the musketeers seldom changes a value. Such squares take the low bits, so that
 * neighbouring slots are alike and compress well. */
static int influence(uint32_t musketeer_squares, int square) {
    int total = 0;
    for (uint32_t rest = musketeer_squares; rest; rest &= rest - 1) {
        int other = __builtin_ctz(rest);
        int steps = abs(other / SIDE - square / SIDE) + abs(other % SIDE - square % SIDE);
        total += 1 << 2 * (2 * SIDE - steps);
    }
    return total;
}

/* The kernel wants one square of each slide between the halves to have a high bit. This finds such
 * squares, as few as may be in either half, and as many as may be next to a musketeer. */
static uint32_t crossing_squares(const musketeers_layout *layout, uint32_t musketeer_squares) {
    uint32_t inner = BOARD & ~OUTER_SQUARES & ~musketeer_squares;
    uint32_t border = musketeers_around(inner) & OUTER_SQUARES & ~musketeer_squares;
    uint32_t victims = musketeers_around(musketeer_squares);
    uint32_t best = 0;
    int least = INT_MAX;
    for (uint32_t outer = border; outer; outer = (outer - 1) & border) {
        uint32_t others = musketeers_around(border & ~outer) & inner;
        int cost = (1 << musketeers_count(layout, outer)) +
                   (1 << musketeers_count(layout, others)) +
                   2 * musketeers_count(layout, (outer | others) & ~victims);
        if (cost < least) {
            least = cost;
            best = outer | others;
        }
    }
    return best;
}

static void number_squares(const musketeers_layout *layout, musketeers_placement *placement) {
    uint32_t crossing = crossing_squares(layout, placement->squares);
    int influences[SQUARES];
    for (int square = 0; square < SQUARES; square++) {
        influences[square] =
            influence(placement->squares, square) + (crossing >> square & 1) * (INT_MAX / 2);
    }
    for (uint32_t rest = BOARD & ~placement->squares; rest;) {
        int least = __builtin_ctz(rest);
        for (int square = least + 1; square < SQUARES; square++) {
            if (rest >> square & 1 && influences[square] < influences[least]) {
                least = square;
            }
        }
        rest ^= 1U << least;
        int half = OUTER_SQUARES >> least & 1;
        int bit = placement->size[half]++;
        placement->square_of_bit[half][bit] = (uint8_t)least;
        for (unsigned row = 0; row < 1 << SIDE; row++) {
            placement->halves_of_row[least / SIDE][row] |= (row >> least % SIDE & 1)
                                                           << (half * OUTER_SHIFT + bit);
        }
    }
}

static void add_placement(musketeers_layout *layout, uint32_t squares) {
    int colour = __builtin_parity(squares & DARK_SQUARES);
    int number = layout->placement_count[colour]++;
    assert(number < PLACEMENTS_MAX);
    musketeers_placement *placement = &layout->placements[colour][number];
    placement->squares = squares;
    number_squares(layout, placement);
    for (int symmetry = 0; symmetry < SYMMETRIES; symmetry++) {
        uint32_t image = pw_musketeers_image(squares, symmetry);
        musketeers_triple *triple = &layout->triples[musketeers_triple_number(layout, image)];
        *triple = (musketeers_triple){(uint8_t)colour, (uint8_t)number, 0};
        for (int back = 0; back < SYMMETRIES; back++) {
            triple->symmetries |= (pw_musketeers_image(image, back) == squares) << back;
        }
    }
    placement->symmetries = layout->triples[musketeers_triple_number(layout, squares)].symmetries;
}

void pw_musketeers_lay_out(musketeers_layout *layout) {
    list_subsets(layout);
    place_matrices(layout);
    int number = 0;
    for (int third = 0; third < SQUARES; third++) {
        for (int second = 0; second < third; second++) {
            for (int first = 0; first < second; first++, number++) {
                uint32_t squares = 1U << first | 1U << second | 1U << third;
                if (!layout->triples[number].symmetries && !musketeers_in_line(squares)) {
                    add_placement(layout, squares);
                }
            }
        }
    }
}
