/* Boards up to 8×8 as bits, for the engine.
 *
 * The board is held twice, by rows and by columns, so that every line is one 16-bit word:
 *
 *     bit   2n−1 … n   n−1 … 0       bit 0 is the left or the top end
 *           O's pieces X's pieces
 *
 * A push looks up how its own line changes, and spreads that over the lines that cross it. The
 * evaluation is a look-up for each line. */
#ifndef PW_GAMES_POUSSE_BITBOARD_H
#define PW_GAMES_POUSSE_BITBOARD_H

#include "games/pousse/evaluation.h"

enum {
    POUSSE_BITBOARD_MAX = 8,
    POUSSE_BITBOARD_MOVES_MAX = POUSSE_EDGES * POUSSE_BITBOARD_MAX,
    /* What a full line is worth: over twice as much as all other lines can be. */
    POUSSE_FULL_LINE = 32000,
};

typedef uint16_t pousse_lines __attribute__((vector_size(16)));

typedef union pousse_bitboard {
    pousse_lines axes[2];                   /* the rows, then the columns */
    uint16_t lines[2][POUSSE_BITBOARD_MAX]; /* the same, one by one */
    uint64_t words[4];                      /* the first two tell boards apart */
} pousse_bitboard;

typedef struct pousse_push {
    pousse_lines only_line;     /* all ones for its line, and else zeros */
    const uint16_t *changes[2]; /* for each side: the bits that flip, by the line's content */
    int axis, line;
} pousse_push;

/* The look-up tables for one size and one set of weights. */
typedef struct pousse_tables {
    int size, move_count;
    unsigned line_mask; /* `size` ones */
    pousse_push pushes[POUSSE_BITBOARD_MOVES_MAX];
    pousse_lines spread[1 << POUSSE_BITBOARD_MAX]; /* bit i, moved to the bottom of line i */
    const int16_t *values[2][POUSSE_BITBOARD_MAX]; /* by side to move, line number and content */
    uint16_t storage[];
} pousse_tables;

/* The caller frees them. */
pousse_tables *pw_pousse_tables_new(int size, const pousse_weights *weights, pw_error *error);

pousse_bitboard pw_pousse_bitboard_of(const pw_game *game, const void *state);

/* Makes a move of `side`, and tells whether it filled a square. */
static inline bool pousse_make(const pousse_tables *tables, const pousse_bitboard *board, int side,
                               int move, pousse_bitboard *child) {
    const pousse_push *push = &tables->pushes[move];
    int size = tables->size;
    unsigned content = board->lines[push->axis][push->line];
    uint16_t change = push->changes[side][content];
    pousse_lines across = tables->spread[change & tables->line_mask];
    across |= tables->spread[change >> size] << size;
    child->axes[push->axis] = board->axes[push->axis] ^ (push->only_line & change);
    child->axes[!push->axis] = board->axes[!push->axis] ^ across << push->line;
    return (~(content | content >> size) & tables->line_mask) != 0;
}

/* The evaluation for `side` to move. Beyond ±POUSSE_FULL_LINE / 2, the game is won or lost. */
static inline int pousse_assess(const pousse_tables *tables, const pousse_bitboard *board,
                                int side) {
    int sum = 0;
    for (int line = 0; line < tables->size; line++) {
        const int16_t *values = tables->values[side][line];
        sum += values[board->lines[0][line]] + values[board->lines[1][line]];
    }
    return sum;
}

#endif
