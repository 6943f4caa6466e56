/* The index of positions that are neither ended nor won in one. Released tables depend on it.
 *
 * As far as the rules allow, the board is turned so that side 0 is to move, and mirrored so that
 * the lions lean left, or with both on the middle file, so that the placement comes first. What is
 * left is, from the most significant down:
 *
 *     a case       who owns the other pieces: bit 2 × kind + twin is set for the mover's
 *     a lion pair  the lions' squares, and the side to move
 *     a placement  where the others stand among the squares that the lions leave, or in hand
 *
 * A piece's spot is twice its number among those squares, plus 1 for a rooster; the hand comes
 * last. Of two twins the first has the lower spot, or if both are in hand, is the mover's if either
 * is. A twin that the game lacks is in hand and never the mover's. The twins' two spots make a
 * pair, and three pairs make a placement. */
#ifndef PW_KERNELS_ZOO_INDEX_H
#define PW_KERNELS_ZOO_INDEX_H

#include "kernels/zoo/zoo.h"

#include <pthread.h>
#include <stdatomic.h>

enum {
    FREE_SQUARES_MAX = ZOO_SQUARES_MAX - 2,
    IN_HAND = 2 * FREE_SQUARES_MAX,
    PAIRS_MAX = 512,
    PLAIN_PAIRS_MAX = 128, /* of a kind that does not promote */
    LION_PAIRS_MAX = 2 * ZOO_SQUARES_MAX * ZOO_SQUARES_MAX,
    CASES = 64,
    NO_LION_PAIR = -1,
};

typedef struct zoo_pair {
    uint8_t spots[ZOO_TWINS];
    uint16_t squares; /* a bit for each number that it takes */
} zoo_pair;

typedef struct zoo_pairs {
    int count;
    zoo_pair at[PAIRS_MAX];
    uint16_t number[32][32]; /* by two spots in either order; 0 if they make no pair */
} zoo_pairs;

typedef struct zoo_placement {
    uint16_t chicks;
    uint8_t giraffes, elephants;
} zoo_placement;

/* Filled on first use: a look-up needs none of it, and it would add a fifth to a first answer. */
typedef struct zoo_placements {
    pthread_mutex_t lock;
    atomic_bool filled;
    zoo_placement at[];
} zoo_placements;

/* The maps of the board, as bits of their numbers. Each is its own inverse. */
enum { MIRRORED = 1, TURNED = 2, ZOO_MAPS = 4 };

typedef struct zoo_lions {
    uint8_t side, own, other;
    /* By map, the images of the other squares in the order of their numbers, and then a lion's. */
    uint8_t squares[ZOO_MAPS][ZOO_SQUARES_MAX];
} zoo_lions;

/* How the index sees a position with given lions and a given side to move. */
typedef struct zoo_view {
    int16_t lion_pair;
    uint8_t map;
    bool either_way; /* the map may be MIRRORED as well */
} zoo_view;

typedef struct zoo_index zoo_index;

/* pw_zoo_slot for one who knows where the lions stand. `hand` is the mover's. It may read
 * ZOO_SQUARES_MAX bytes of `cells`, and heeds only the board's. */
typedef uint64_t zoo_slot_function(const zoo_index *index, zoo_view view, const uint8_t *cells,
                                   const uint8_t *hand, int turn);
PW_SIMD_DECLARE(zoo_slot_function, pw_zoo_slot_in_view);

struct zoo_index {
    zoo_rules rules;
    zoo_slot_function *slot_in_view; /* the one for this processor */
    int squares;
    bool mirrors, turns; /* whether those maps are symmetries */
    uint8_t maps[ZOO_MAPS][ZOO_SQUARES_MAX];

    /* By square and cell, its share of each side's pieces and attacks, and of the lions' squares.
     */
    struct {
        uint64_t sets, lions;
    } surveys[ZOO_SQUARES_MAX][16];

    unsigned all_pieces;          /* the case in which the mover owns them */
    int case_count, stored_cases; /* those in which it owns at least half come first */
    uint8_t case_order[CASES], case_place[CASES];
    uint64_t case_slots;

    int lion_pair_count;
    zoo_lions lions[LION_PAIRS_MAX];
    zoo_view views[2][ZOO_SQUARES_MAX][ZOO_SQUARES_MAX]; /* by mover, its lion and the other */

    zoo_pairs pairs[HAND_KINDS];
    uint32_t placement_count;
    zoo_placements *placements;
    /* The placements that share their chicks and giraffes make a run. These are the first of each,
     * and by the squares that those take, the place in it of each pair of elephants. */
    uint32_t (*runs)[PLAIN_PAIRS_MAX];
    uint8_t (*place_in_run)[PLAIN_PAIRS_MAX];
};

static inline const zoo_index *zoo_index_of(const pw_game *model) {
    return model->data;
}

static inline uint32_t zoo_placement_number(const zoo_index *index, unsigned chicks,
                                            unsigned giraffes, unsigned elephants) {
    unsigned taken =
        index->pairs[CHICK].at[chicks].squares | index->pairs[GIRAFFE].at[giraffes].squares;
    return index->runs[chicks][giraffes] + index->place_in_run[taken][elephants];
}

static inline unsigned zoo_image_of(const uint8_t *map, unsigned squares) {
    unsigned image = 0;
    for (; squares; squares &= squares - 1) {
        image |= 1U << map[__builtin_ctz(squares)];
    }
    return image;
}

/* Whether the mirror image of two squares comes before them. */
static inline bool zoo_lean_right(const zoo_index *index, int first, int second) {
    const uint8_t *mirror = index->maps[MIRRORED];
    return index->mirrors &&
           (mirror[first] != first ? mirror[first] < first : mirror[second] < second);
}

/* Each fills in its part of an index that has its `rules`, in this order. */
void pw_zoo_list_lions(zoo_index *index);
bool pw_zoo_list_placements(zoo_index *index, pw_error *error);

/* Or PW_NO_INDEX. */
uint64_t pw_zoo_slot(const zoo_index *index, const zoo_state *state);
/* Puts what a slot below `case_count` × `case_slots` describes on an empty board. False if that has
 * another slot. */
bool pw_zoo_fill_board(const zoo_index *index, uint64_t slot, uint8_t *restrict cells,
                       uint8_t (*restrict hands)[HAND_KINDS], uint8_t *restrict turn);

#endif
