/* A bundle: up to 64 positions that share a lion pair and a placement, a bit for each case. A move
 * is made in all of them at once, by masking and permuting those bits. */
#ifndef PW_GAMES_DOBUTSU_BUNDLE_H
#define PW_GAMES_DOBUTSU_BUNDLE_H

#include "games/dobutsu/index.h"

typedef struct dobutsu_bundle {
    uint64_t cases;
    dobutsu_placement placement;
} dobutsu_bundle;

/* The cases in which the mover owns a piece. */
static inline uint64_t cases_owning(int kind, int twin) {
    static const uint64_t owning[HAND_KINDS][2] = {
        {0xaaaaaaaaaaaaaaaa, 0xcccccccccccccccc},
        {0xf0f0f0f0f0f0f0f0, 0xff00ff00ff00ff00},
        {0xffff0000ffff0000, 0xffffffff00000000},
    };
    return owning[kind][twin];
}

/* What cases in which the mover owns a piece become when it does not. */
static inline uint64_t cases_giving_up(uint64_t cases, int kind, int twin) {
    return cases >> (1 << (2 * kind + twin));
}

/* The same positions once two twins have changed names, if `swapped`. */
static inline uint64_t cases_swapped(uint64_t cases, int kind, bool swapped) {
    int distance = 1 << 2 * kind;
    uint64_t first_only = cases_owning(kind, 0) & ~cases_owning(kind, 1);
    uint64_t differing = (cases ^ cases >> distance) & first_only & -(uint64_t)swapped;
    return cases ^ differing ^ differing << distance;
}

/* The same positions for the other side: case c becomes 63 − c. */
static inline uint64_t cases_reversed(uint64_t cases) {
    for (int bit = 0; bit < 3; bit++) {
        uint64_t owning = cases_owning(bit / 2, bit % 2);
        cases = (cases & owning) >> (1 << bit) | (cases & ~owning) << (1 << bit);
    }
    return __builtin_bswap64(cases);
}

#endif
