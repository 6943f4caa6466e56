/* The positions that led to a node of the search, for the rule on repetition.
 *
 * A push never empties a square, so only the *run* of positions since the last newly filled square
 * can come again. A position's value thus depends on its run and on nothing earlier, and the key
 * under which it is remembered covers the run too. Most positions begin a run, and transpose
 * freely. */
#ifndef PW_GAMES_POUSSE_TRAIL_H
#define PW_GAMES_POUSSE_TRAIL_H

#include "base/random.h"
#include "games/pousse/bitboard.h"

enum { POUSSE_FILTER_SIZE = 4096 };

typedef struct pousse_step {
    uint64_t words[2];
    uint64_t hash;   /* of the board, and of the side to move if the rule heeds it */
    uint64_t before; /* stands for the set of the run's earlier positions */
    int run_length;  /* this position included */
} pousse_step;

typedef struct pousse_trail {
    pousse_step *steps;
    int length;
    bool heeds_side;
    uint16_t filter[POUSSE_FILTER_SIZE]; /* steps by hash, which saves looking through most runs */
} pousse_trail;

static inline uint64_t pousse_hash(const pousse_trail *trail, const pousse_bitboard *board,
                                   int side) {
    return pw_mix(board->words[0] + pw_mix(board->words[1] + 1)) + (trail->heeds_side && side);
}

/* Whether a board that a push along a full line has just made, with `side` to move, is a
 * repetition. */
static inline bool pousse_repeats(const pousse_trail *trail, const pousse_bitboard *board,
                                  int side) {
    if (!trail->filter[pousse_hash(trail, board, side) % POUSSE_FILTER_SIZE]) {
        return false;
    }
    int stride = trail->heeds_side ? 2 : 1;
    for (int back = stride; back <= trail->steps[trail->length - 1].run_length; back += stride) {
        const pousse_step *step = &trail->steps[trail->length - back];
        if (step->words[0] == board->words[0] && step->words[1] == board->words[1]) {
            return true;
        }
    }
    return false;
}

/* Adds a position, which is `fresh` if it begins a run, and returns its key. */
static inline uint64_t pousse_enter(pousse_trail *trail, const pousse_bitboard *board, int side,
                                    bool fresh) {
    pousse_step *step = &trail->steps[trail->length++];
    *step = (pousse_step){
        .words = {board->words[0], board->words[1]},
        .hash = pousse_hash(trail, board, side),
        .before = fresh ? 0 : step[-1].before + pw_mix(step[-1].hash),
        .run_length = fresh ? 1 : step[-1].run_length + 1,
    };
    trail->filter[step->hash % POUSSE_FILTER_SIZE]++;
    return step->hash + step->before + ((uint64_t)side << 63);
}

static inline void pousse_leave(pousse_trail *trail) {
    trail->filter[trail->steps[--trail->length].hash % POUSSE_FILTER_SIZE]--;
}

#endif
