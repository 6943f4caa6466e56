/* The musketeers' moves. Each is one sweep from a matrix of the tier below. */
#include "games/musketeers/work.h"

/* The bit in `other` of a square's image, or none if a musketeer stands there. */
static unsigned image_bit(const musketeers_placement *other, int square, int symmetry) {
    musketeers_halves bit =
        musketeers_halves_of(other, pw_musketeers_image(1U << square, symmetry));
    return musketeers_half(bit, INNER) | musketeers_half(bit, OUTER);
}

/* Fills in how the inner half maps to that of `child`, and how the child's outer half maps back. */
static void relate(const musketeers_placement *parent, const musketeers_placement *child,
                   int symmetry, capture *move) {
    unsigned there[HALF_MAX] = {0};
    unsigned back[HALF_MAX] = {0};
    for (int bit = 0; bit < parent->size[INNER]; bit++) {
        there[bit] = image_bit(child, parent->square_of_bit[INNER][bit], symmetry);
    }
    for (int bit = 0; bit < parent->size[OUTER]; bit++) {
        unsigned image = image_bit(child, parent->square_of_bit[OUTER][bit], symmetry);
        if (image) {
            back[__builtin_ctz(image)] = 1U << bit;
        }
    }
    fill_renaming(&move->inner_to_child, there);
    fill_renaming(&move->outer_from_child, back);
}

static void add_capture(work *w, const uint8_t *below, uint32_t from, uint32_t to) {
    const musketeers_layout *layout = w->layout;
    uint32_t after = w->placement->squares ^ from ^ to;
    musketeers_triple triple = layout->triples[musketeers_triple_number(layout, after)];
    /* A symmetric child has only some of its rows, so each of its symmetries brings a share. */
    for (unsigned rest = triple.symmetries; rest; rest &= rest - 1) {
        capture *move = &w->captures[w->capture_count++];
        move->half = (to & OUTER_SQUARES) != 0;
        move->victim = musketeers_half(musketeers_halves_of(w->placement, to), move->half);
        move->child = &layout->placements[triple.colour][triple.number];
        move->codes = below + triple.number * layout->choose[ENEMIES_MAX][w->enemies - 1];
        relate(w->placement, move->child, __builtin_ctz(rest), move);
    }
}

void list_captures(work *w, const uint8_t *below) {
    uint32_t squares = w->placement->squares;
    for (uint32_t from = squares; from; from &= from - 1) {
        for (uint32_t to = musketeers_around(from & -from) & ~squares; to; to &= to - 1) {
            add_capture(w, below, from & -from, to & -to);
        }
    }
}

/* The matrix of the tier below to which a capture leads. It may be empty. */
static span source_of(const work *w, const capture *move, int inside) {
    int child_inside = inside - (move->half == INNER);
    if (child_inside < 0 || child_inside > HALF_MAX) {
        return (span){0};
    }
    const uint32_t *start =
        musketeers_matrix_starts(w->layout, move->child, w->enemies - 1) + child_inside;
    return (span){move->codes + start[0], start[1] - start[0]};
}

static void sweep_capture(const work *w, int number, int inside, matrix target) {
    const capture *move = &w->captures[number];
    span source = source_of(w, move, inside);
    if (!source.size) {
        return;
    }
    const musketeers_layout *layout = w->layout;
    musketeers_scratch *scratch = w->scratch;
    unsigned inner_victim = move->half == INNER ? move->victim : 0;
    unsigned outer_victim = move->victim ^ inner_victim;
    int child_outside = w->enemies - inside - (move->half == OUTER);
    int length = musketeers_subset_count(layout, move->child, OUTER, child_outside);
    for (int column = 0; column < target.columns; column++) {
        unsigned set = target.column_sets[column];
        const uint8_t *row =
            source.codes + layout->rank[renamed(&move->inner_to_child, set)] * length;
        scratch->from[column] = inner_victim & ~set ? scratch->zeros : row;
    }
    for (int i = 0; i < length; i++) {
        /* An enemy where the musketeer came from has no name here, and leaves the set short. */
        unsigned set = renamed(&move->outer_from_child, layout->subsets[child_outside][i]);
        bool all_kept = layout->members[set] == child_outside;
        scratch->to[i] =
            all_kept ? row_at(target, layout->rank[set | outer_victim]) : sink_of(scratch, i);
    }
    span ahead = number + 1 < w->capture_count ? source_of(w, move + 1, inside)
                                               : source_of(w, w->captures, inside + 1);
    run_sweep(scratch, length, target.columns, ahead);
}

static void note_row_starts(uint32_t *starts, matrix solved) {
    for (int row = 0; row < solved.rows; row++) {
        starts[solved.row_sets[row]] = (uint32_t)(row * solved.stride);
    }
}

void solve_captures(const work *w, int inside) {
    matrix target = solved_matrix(w, inside, OUTER);
    if (!target.rows) {
        return;
    }
    /* Any capture is at least as good as one that lines the musketeers up. */
    musketeers_halves victims =
        musketeers_halves_of(w->placement, musketeers_around(w->placement->squares));
    uint8_t inner_only[ROW_MAX] = {0};
    for (int column = 0; column < target.columns; column++) {
        inner_only[column] = target.column_sets[column] & victims ? LOST : NO_SCORE;
    }
    for (int row = 0; row < target.rows; row++) {
        uint8_t least = target.row_sets[row] & musketeers_half(victims, OUTER) ? LOST : NO_SCORE;
        for (size_t column = 0; column < target.stride; column += WIDTH) {
            store(row_at(target, row) + column, load(inner_only + column) | least);
        }
    }
    for (int i = 0; i < w->capture_count; i++) {
        sweep_capture(w, i, inside, target);
    }
    for (size_t i = 0; i < target.rows * target.stride; i += WIDTH) {
        store(target.scores + i, before(load(target.scores + i), LOST));
    }
    matrix upright = solved_matrix(w, inside, INNER);
    memset(upright.scores, NO_SCORE, upright.rows * upright.stride);
    sweep_unpermuted(w->scratch, target, upright);
    note_row_starts(w->scratch->row_starts[OUTER], target);
    note_row_starts(w->scratch->row_starts[INNER], upright);
}
