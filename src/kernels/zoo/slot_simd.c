/* From a board to its slot. Look-ups spend their time here. */
#include "kernels/zoo/index.h"

#ifdef __AVX2__
#include <immintrin.h>
#endif

/* A board is seen as sets of its squares' numbers: one for each kind that a hand can hold, where
 * roosters count as chicks, and these. Two numbers beyond the board's stand for the hand. */
enum { OF_MOVER = HAND_KINDS, PROMOTED, SETS, HAND = 3 << FREE_SQUARES_MAX };

typedef struct sets {
    unsigned of[SETS];
} sets;

enum { C = 1 << CHICK, G = 1 << GIRAFFE, E = 1 << ELEPHANT, R = C | 1 << PROMOTED };
enum { OWN = 1 << OF_MOVER };

/* By the side to move and a cell, a bit for each set that it is in. */
static const uint8_t memberships[2][16] = {
    {0, C | OWN, C, G | OWN, G, E | OWN, E, R | OWN, R},
    {0, C, C | OWN, G, G | OWN, E, E | OWN, R, R | OWN},
};

#ifdef __AVX2__

static inline sets sets_of(const uint8_t *cells, const uint8_t *squares, int turn) {
    __m128i by_square = _mm_shuffle_epi8(_mm_loadu_si128((const __m128i *)memberships[turn]),
                                         _mm_loadu_si128((const __m128i *)cells));
    __m128i by_number = _mm_shuffle_epi8(by_square, _mm_loadu_si128((const __m128i *)squares));
    sets found;
    for (int set = 0; set < SETS; set++) {
        found.of[set] = (unsigned)_mm_movemask_epi8(_mm_slli_epi16(by_number, 7 - set));
    }
    return found;
}

/* A bit for each of the first two members of `twins`, which is set if that is `own`. */
static inline unsigned owners_of(unsigned twins, unsigned own) {
    return _pext_u32(own, twins) % 4;
}

#else

/* The low bits of a word's bytes, as one byte. */
static inline unsigned low_bits(uint64_t bytes) {
    return (bytes & 0x0101010101010101U) * 0x0102040810204080U >> 56;
}

static inline sets sets_of(const uint8_t *cells, const uint8_t *squares, int turn) {
    uint64_t by_number[2] = {0};
    for (int number = 0; number < FREE_SQUARES_MAX; number++) {
        by_number[number / 8] |= (uint64_t)memberships[turn][cells[squares[number]]]
                                 << number % 8 * 8;
    }
    sets found;
    for (int set = 0; set < SETS; set++) {
        found.of[set] = low_bits(by_number[0] >> set) | low_bits(by_number[1] >> set) << 8;
    }
    return found;
}

static inline unsigned owners_of(unsigned twins, unsigned own) {
    return (own >> __builtin_ctz(twins) & 1) + 2 * (own >> __builtin_ctz(twins & (twins - 1)) & 1);
}

#endif

static inline unsigned pair_of(const zoo_index *index, sets board, int kind) {
    unsigned twins = board.of[kind] | HAND, promoted = kind == CHICK ? board.of[PROMOTED] : 0;
    unsigned first = __builtin_ctz(twins), second = __builtin_ctz(twins & (twins - 1));
    return index->pairs[kind]
        .number[2 * first + (promoted >> first & 1)][2 * second + (promoted >> second & 1)];
}

static inline uint32_t placement_of(const zoo_index *index, sets board) {
    unsigned taken = board.of[CHICK] | board.of[GIRAFFE];
    return index->runs[pair_of(index, board, CHICK)][pair_of(index, board, GIRAFFE)] +
           index->place_in_run[taken][pair_of(index, board, ELEPHANT)];
}

static inline unsigned case_of(sets board, const uint8_t *hand) {
    static const unsigned held[ZOO_TWINS + 1] = {0, 1U << FREE_SQUARES_MAX, HAND};
    unsigned owners = 0;
    for (int kind = 0; kind < HAND_KINDS; kind++) {
        owners |= owners_of(board.of[kind] | HAND, board.of[OF_MOVER] | held[hand[kind]])
                  << ZOO_TWINS * kind;
    }
    return owners;
}

uint64_t PW_SIMD_NAME(pw_zoo_slot_in_view)(const zoo_index *index, zoo_view view,
                                           const uint8_t *cells, const uint8_t *hand, int turn) {
    if (view.lion_pair == NO_LION_PAIR) {
        return PW_NO_INDEX;
    }
    const zoo_lions *lions = &index->lions[view.lion_pair];
    sets board = sets_of(cells, lions->squares[view.map], turn);
    uint32_t placement = placement_of(index, board);
    unsigned owners = case_of(board, hand);
    if (view.either_way) {
        sets image = sets_of(cells, lions->squares[view.map | MIRRORED], turn);
        uint32_t mirrored = placement_of(index, image);
        /* Which comes first is a toss-up, so it is chosen with no branch. */
        owners ^= (owners ^ case_of(image, hand)) & -(unsigned)(mirrored < placement);
        placement = mirrored < placement ? mirrored : placement;
    }
    return index->case_place[owners] * index->case_slots +
           (uint64_t)view.lion_pair * index->placement_count + placement;
}
