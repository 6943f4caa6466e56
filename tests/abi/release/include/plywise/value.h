/* Values: a result for the side to move, and the plies to the end under best play. */
#ifndef PLYWISE_VALUE_H
#define PLYWISE_VALUE_H

#include <plywise/base.h>

typedef enum pw_result {
    PW_UNDECIDED, /* the game goes on; of a value, only its history can decide it */
    PW_WIN,
    PW_LOSS,
    PW_DRAW,
} pw_result;

typedef struct pw_value {
    pw_result result;
    uint32_t plies; /* 0 when the game has ended, and for a draw or an undecided position */
} pw_value;

/* "win", "loss", "draw" or "undecided". */
PW_API const char *pw_result_name(pw_result result);

static inline bool pw_value_is_decisive(pw_value value) {
    return value.result == PW_WIN || value.result == PW_LOSS;
}

/* What a move is worth to the mover, that move counted, given the value of where it leads. */
static inline pw_value pw_value_before(pw_value after) {
    if (pw_value_is_decisive(after)) {
        after.result = after.result == PW_WIN ? PW_LOSS : PW_WIN;
        after.plies++;
    }
    return after;
}

/* Orders values, higher being better: quick wins, slow wins, draws, slow losses, quick losses. */
static inline int64_t pw_value_rank(pw_value value) {
    int64_t haste = ((int64_t)1 << 32) - value.plies;
    if (!pw_value_is_decisive(value)) {
        return 0;
    }
    return value.result == PW_WIN ? haste : -haste;
}

#endif
