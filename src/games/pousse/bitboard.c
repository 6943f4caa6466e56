#include "games/pousse/bitboard.h"

#include "base/error.h"

/* A line's content after `side` has pushed into it, from its top bit if `backward`. */
static unsigned pushed(int size, unsigned content, int side, bool backward) {
    unsigned square = 1 | 1U << size; /* both of a square's bits */
    unsigned moving = 1U << side * size;
    for (int i = 0; i < size && moving; i++) {
        int place = backward ? size - 1 - i : i;
        unsigned displaced = content >> place & square;
        content ^= (displaced ^ moving) << place;
        moving = displaced;
    }
    return content;
}

static int line_value(const pousse_weights *weights, int size, int line, unsigned mover,
                      unsigned waiter) {
    unsigned all = (1U << size) - 1;
    if (mover == all || waiter == all) {
        return mover == all ? POUSSE_FULL_LINE : -POUSSE_FULL_LINE;
    }
    return pw_pousse_line_value(weights, size, line, mover, waiter);
}

/* Each side has these tables by content: changes forward and backward, then values from the rim to
 * the middle. Lines that mirror each other share theirs. */
static int tables_per_side(int size) {
    return 2 + (size + 1) / 2;
}

static uint16_t *table_at(pousse_tables *tables, int side, int number) {
    return tables->storage + ((side * tables_per_side(tables->size) + number) << 2 * tables->size);
}

static void tabulate(pousse_tables *tables, const pousse_weights *weights, const unsigned *pieces) {
    int size = tables->size;
    unsigned content = pieces[0] | pieces[1] << size;
    for (int side = 0; side < 2; side++) {
        for (int backward = 0; backward < 2; backward++) {
            table_at(tables, side, backward)[content] =
                (uint16_t)(content ^ pushed(size, content, side, backward));
        }
        for (int line = 0; 2 * line < size; line++) {
            table_at(tables, side, 2 + line)[content] =
                (uint16_t)line_value(weights, size, line, pieces[side], pieces[!side]);
        }
    }
}

static void describe_moves(pousse_tables *tables) {
    for (int move = 0; move < tables->move_count; move++) {
        pousse_edge edge = move / tables->size;
        pousse_push *push = &tables->pushes[move];
        push->axis = edge == POUSSE_TOP || edge == POUSSE_BOTTOM;
        push->line = move % tables->size;
        push->only_line[push->line] = UINT16_MAX;
        for (int side = 0; side < 2; side++) {
            push->changes[side] =
                table_at(tables, side, edge == POUSSE_BOTTOM || edge == POUSSE_RIGHT);
        }
    }
}

pousse_tables *pw_pousse_tables_new(int size, const pousse_weights *weights, pw_error *error) {
    size_t entries = (size_t)(2 * tables_per_side(size)) << 2 * size;
    pousse_tables *tables = pw_allocate(1, sizeof *tables + entries * sizeof(uint16_t), error);
    if (!tables) {
        return NULL;
    }
    tables->size = size;
    tables->move_count = POUSSE_EDGES * size;
    tables->line_mask = (1U << size) - 1;
    describe_moves(tables);
    for (unsigned x = 0; x <= tables->line_mask; x++) {
        for (unsigned o = 0; o <= tables->line_mask; o++) {
            if (!(x & o)) {
                tabulate(tables, weights, (const unsigned[]){x, o});
            }
        }
        for (int line = 0; line < size; line++) {
            tables->spread[x][line] = x >> line & 1;
        }
    }
    for (int side = 0; side < 2; side++) {
        for (int line = 0; 2 * line < size; line++) {
            tables->values[side][line] = tables->values[side][size - 1 - line] =
                (const int16_t *)table_at(tables, side, 2 + line);
        }
    }
    return tables;
}

pousse_bitboard pw_pousse_bitboard_of(const pw_game *game, const void *state) {
    const uint8_t *cells = state;
    int size = game->columns;
    pousse_bitboard board = {.words = {0}};
    for (int cell = 0; cell < size * size; cell++) {
        if (cells[cell] != POUSSE_EMPTY) {
            int first = (cells[cell] - POUSSE_X) * size;
            board.lines[0][cell / size] |= 1 << (first + cell % size);
            board.lines[1][cell % size] |= 1 << (first + cell / size);
        }
    }
    return board;
}
