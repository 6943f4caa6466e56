/* How well the side to move stands: a sum over the rows and the columns, each valued on its own, so
 * that the engine can look them up. */
#ifndef PW_GAMES_POUSSE_EVALUATION_H
#define PW_GAMES_POUSSE_EVALUATION_H

#include "games/pousse/pousse.h"

enum { POUSSE_LINE_VALUE_MAX = 999, POUSSE_VALUE_MAX = 10000 };

/* What counts for either side alike. */
typedef enum pousse_term {
    POUSSE_PIECE,    /* each piece */
    POUSSE_INNER,    /* each that is at neither end of its line */
    POUSSE_CENTRE,   /* each, by how near it is to the middle of its line */
    POUSSE_CORE,     /* by that and by how near the line is to the middle of the board */
    POUSSE_PAIR,     /* each two side by side */
    POUSSE_COUNT,    /* the square of a side's pieces in a line */
    POUSSE_LEAD,     /* the square of how many more they are than the other's */
    POUSSE_RIM_LEAD, /* that again, for a line along the rim */
    POUSSE_SHARED_TERMS,
} pousse_term;

/* What has one weight for the mover and another for the side that waits. Each is about a line. */
typedef enum pousse_sided_term {
    POUSSE_TWO_SHORT,
    POUSSE_ONE_SHORT,
    POUSSE_ONE_PUSH,  /* one short, and some push is sure to complete it */
    POUSSE_PREY,      /* it is full, and a push would drop one of the other side's pieces */
    POUSSE_MORE_PREY, /* from either end */
    POUSSE_NEXT_PREY, /* a second push would drop another */
    POUSSE_SOON_PREY, /* it has one gap, and such a piece at an end */
    POUSSE_SIDED_TERMS,
} pousse_sided_term;

enum {
    POUSSE_MOVER = POUSSE_SHARED_TERMS, /* where the sided weights begin */
    POUSSE_WAITER = POUSSE_MOVER + POUSSE_SIDED_TERMS,
    POUSSE_TEMPO = POUSSE_WAITER + POUSSE_SIDED_TERMS, /* for the mover, in each line */
    POUSSE_TERMS,
};

typedef struct pousse_weights {
    int of[POUSSE_TERMS];
} pousse_weights;

typedef struct pousse_term_facts {
    const char *name;
    int weight; /* as tuned */
    int nudge;  /* about as much as makes a difference in play */
} pousse_term_facts;

extern const pousse_term_facts pw_pousse_terms[POUSSE_TERMS];

pousse_weights pw_pousse_tuned_weights(void);

/* The worth of row or column number `line`, given a bit for each piece in it. */
int pw_pousse_line_value(const pousse_weights *weights, int size, int line, uint32_t mover,
                         uint32_t waiter);

static inline int pousse_clamp(int value, int bound) {
    return value > bound ? bound : value < -bound ? -bound : value;
}

/* The game's `evaluate`, with the tuned weights. */
int pw_pousse_evaluate(const pw_game *game, const void *state);

#endif
