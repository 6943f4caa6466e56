#include "games/pousse/evaluation.h"

#include <assert.h>

/* The weights come from bench/pousse_tune.c. */
const pousse_term_facts pw_pousse_terms[POUSSE_TERMS] = {
    [POUSSE_PIECE] = {"piece", 77, 10},
    [POUSSE_INNER] = {"inner", 15, 7},
    [POUSSE_CENTRE] = {"centre", 9, 7},
    [POUSSE_CORE] = {"core", 2, 8},
    [POUSSE_PAIR] = {"pair", 20, 4},
    [POUSSE_COUNT] = {"count", 7, 2},
    [POUSSE_LEAD] = {"lead", 8, 3},
    [POUSSE_RIM_LEAD] = {"rim-lead", 4, 3},
    [POUSSE_MOVER + POUSSE_TWO_SHORT] = {"mover-two-short", 29, 15},
    [POUSSE_MOVER + POUSSE_ONE_SHORT] = {"mover-one-short", 78, 50},
    [POUSSE_MOVER + POUSSE_ONE_PUSH] = {"mover-one-push", 1000, 0},
    [POUSSE_MOVER + POUSSE_PREY] = {"mover-prey", 86, 15},
    [POUSSE_MOVER + POUSSE_MORE_PREY] = {"mover-more-prey", 48, 20},
    [POUSSE_MOVER + POUSSE_NEXT_PREY] = {"mover-next-prey", 47, 15},
    [POUSSE_MOVER + POUSSE_SOON_PREY] = {"mover-soon-prey", 19, 10},
    [POUSSE_WAITER + POUSSE_TWO_SHORT] = {"waiter-two-short", 17, 15},
    [POUSSE_WAITER + POUSSE_ONE_SHORT] = {"waiter-one-short", -15, 35},
    [POUSSE_WAITER + POUSSE_ONE_PUSH] = {"waiter-one-push", 118, 35},
    [POUSSE_WAITER + POUSSE_PREY] = {"waiter-prey", 62, 15},
    [POUSSE_WAITER + POUSSE_MORE_PREY] = {"waiter-more-prey", 63, 20},
    [POUSSE_WAITER + POUSSE_NEXT_PREY] = {"waiter-next-prey", 6, 15},
    [POUSSE_WAITER + POUSSE_SOON_PREY] = {"waiter-soon-prey", 11, 10},
    [POUSSE_TEMPO] = {"tempo", 16, 3},
};

pousse_weights pw_pousse_tuned_weights(void) {
    pousse_weights weights;
    for (int term = 0; term < POUSSE_TERMS; term++) {
        weights.of[term] = pw_pousse_terms[term].weight;
    }
    return weights;
}

/* Terms are summed in parts of a point, and rounded once. */
enum { PARTS = 60 };

/* From 0 at the rim to PARTS in the middle. */
static int centrality(int size, int place) {
    int depth = place < size - 1 - place ? place : size - 1 - place;
    return depth * PARTS / ((size - 1) / 2);
}

/* A row or a column, as one side sees it. */
typedef struct line_view {
    int size, number;
    bool rim;
    uint32_t own, other;
    int own_count, other_count;
} line_view;

static int shared_terms(const int *weight, const line_view *line) {
    int size = line->size;
    int count = line->own_count;
    int central = 0;
    for (uint32_t rest = line->own; rest; rest &= rest - 1) {
        central += centrality(size, __builtin_ctz(rest));
    }
    int inner = count - (int)(line->own & 1) - (int)(line->own >> (size - 1));
    int linear = weight[POUSSE_PIECE] * count + weight[POUSSE_INNER] * inner +
                 weight[POUSSE_PAIR] * __builtin_popcount(line->own & line->own >> 1);
    int lead = count > line->other_count ? count - line->other_count : 0;
    int squares = weight[POUSSE_COUNT] * count * count +
                  (weight[POUSSE_LEAD] + line->rim * weight[POUSSE_RIM_LEAD]) * lead * lead;
    return linear * PARTS + squares * PARTS * POUSSE_SIZE_USUAL / size +
           weight[POUSSE_CENTRE] * central +
           weight[POUSSE_CORE] * central * centrality(size, line->number) / PARTS;
}

static int sided_terms(const int *weight, const line_view *line) {
    int size = line->size;
    int value = 0;
    if (line->own_count == size - 2) {
        value += weight[POUSSE_TWO_SHORT];
    } else if (line->own_count == size - 1) {
        /* A gap closes, a piece at the end falls off, and any square of the rim can be entered. */
        uint32_t inner = (1U << (size - 1)) - 2;
        value += weight[line->rim || !(line->other & inner) ? POUSSE_ONE_PUSH : POUSSE_ONE_SHORT];
    }
    int gaps = size - line->own_count - line->other_count;
    int prey = (int)((line->other & 1) + (line->other >> (size - 1)));
    if (gaps == 0 && prey) {
        bool next = (line->other & 3) == 3 || line->other >> (size - 2) == 3;
        value += weight[POUSSE_PREY] + (prey == 2) * weight[POUSSE_MORE_PREY] +
                 next * weight[POUSSE_NEXT_PREY];
    } else if (gaps == 1 && prey) {
        value += weight[POUSSE_SOON_PREY];
    }
    return value * PARTS;
}

int pw_pousse_line_value(const pousse_weights *weights, int size, int line, uint32_t mover,
                         uint32_t waiter) {
    assert(size >= POUSSE_SIZE_MIN);
    const int *weight = weights->of;
    bool rim = line == 0 || line == size - 1;
    int movers = __builtin_popcount(mover);
    int waiters = __builtin_popcount(waiter);
    line_view ours = {size, line, rim, mover, waiter, movers, waiters};
    line_view theirs = {size, line, rim, waiter, mover, waiters, movers};
    int value = weight[POUSSE_TEMPO] * PARTS + shared_terms(weight, &ours) -
                shared_terms(weight, &theirs) + sided_terms(weight + POUSSE_MOVER, &ours) -
                sided_terms(weight + POUSSE_WAITER, &theirs);
    /* Longer lines hold more pieces, and must fit the same bounds. */
    int length = size > POUSSE_SIZE_USUAL ? size : POUSSE_SIZE_USUAL;
    return pousse_clamp(value * POUSSE_SIZE_USUAL / (PARTS * length), POUSSE_LINE_VALUE_MAX);
}

int pw_pousse_evaluate(const pw_game *game, const void *state) {
    const uint8_t *cells = state;
    int size = game->columns;
    int turn = pousse_turn(game, state);
    uint32_t pieces[2][POUSSE_SIZE_MAX][2] = {0}; /* by axis and line: the mover's, the waiter's */
    for (int row = 0; row < size; row++) {
        for (int column = 0; column < size; column++, cells++) {
            if (*cells != POUSSE_EMPTY) {
                int waits = *cells != POUSSE_X + turn;
                pieces[0][row][waits] |= 1U << column;
                pieces[1][column][waits] |= 1U << row;
            }
        }
    }
    pousse_weights weights = pw_pousse_tuned_weights();
    /* Most lines of a large board are empty, and those are all worth the same. */
    int empty = pw_pousse_line_value(&weights, size, 0, 0, 0);
    uint32_t all = (1U << size) - 1;
    int value = 0;
    for (int axis = 0; axis < 2; axis++) {
        for (int line = 0; line < size; line++) {
            uint32_t mover = pieces[axis][line][0];
            uint32_t waiter = pieces[axis][line][1];
            if (!(mover | waiter)) {
                value += empty;
            } else if (mover != all && waiter != all) { /* full lines cancel out */
                value += pw_pousse_line_value(&weights, size, line, mover, waiter);
            }
        }
    }
    return pousse_clamp(value, POUSSE_VALUE_MAX);
}
