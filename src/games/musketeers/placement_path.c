/* Solves one placement with one number of enemies, a matrix at a time: first with the musketeers to
 * move, from the tier below, and from that with the enemies to move. */
#include "games/musketeers/sweep.h"

#include <assert.h>

enum { CAPTURES_MAX = 12 * SYMMETRIES, EDGES_MAX = 16, LOW_BITS = 7 };

/* Takes a subset of a half to a subset of another placement's half, a few bits at a time. */
typedef struct renaming {
    uint16_t low[1 << LOW_BITS], high[1 << (HALF_MAX - LOW_BITS)];
} renaming;

/* A musketeer's move that does not end the game, and a symmetry that leads on to a placement. */
typedef struct capture {
    int half;        /* of the victim */
    unsigned victim; /* its bit */
    const musketeers_placement *child;
    const uint8_t *codes;          /* the child's */
    renaming to_child, from_child; /* for the inner half and the outer half */
} capture;

typedef struct work {
    const musketeers_layout *layout;
    const musketeers_placement *placement;
    musketeers_scratch *scratch;
    int enemies;
    int capture_count;
    capture captures[CAPTURES_MAX];
} work;

/* A matrix in the scratch. */
typedef struct matrix {
    uint8_t *scores;
    int rows, columns;
    size_t stride;
    const uint16_t *row_sets, *column_sets;
} matrix;

static uint8_t *row_at(matrix m, size_t row) {
    return m.scores + row * m.stride;
}

/* The matrix with so many enemies `inside` the inner half, whose rows are subsets of `row_half`. */
static matrix matrix_in(const work *w, uint8_t *memory, int inside, int row_half) {
    int members[2] = {inside, w->enemies - inside};
    int rows = musketeers_subset_count(w->layout, w->placement, row_half, members[row_half]);
    int columns = musketeers_subset_count(w->layout, w->placement, !row_half, members[!row_half]);
    if (!rows || !columns) {
        return (matrix){0};
    }
    assert(rows * padded(columns) <= MATRIX_BYTES);
    return (matrix){memory,
                    rows,
                    columns,
                    padded(columns),
                    w->layout->subsets[members[row_half]],
                    w->layout->subsets[members[!row_half]]};
}

static matrix captures_matrix(const work *w, int inside) {
    return matrix_in(w, w->scratch->captures[(inside + 3) % 3], inside, OUTER);
}

static void fill_renaming(renaming *names, const unsigned *image_of_bit) {
    names->low[0] = names->high[0] = 0;
    for (unsigned bits = 1; bits < 1 << LOW_BITS; bits++) {
        names->low[bits] = names->low[bits & (bits - 1)] | image_of_bit[__builtin_ctz(bits)];
    }
    for (unsigned bits = 1; bits < 1 << (HALF_MAX - LOW_BITS); bits++) {
        names->high[bits] =
            names->high[bits & (bits - 1)] | image_of_bit[LOW_BITS + __builtin_ctz(bits)];
    }
}

static unsigned renamed(const renaming *names, unsigned subset) {
    return names->low[subset % (1 << LOW_BITS)] | names->high[subset >> LOW_BITS];
}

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
    fill_renaming(&move->to_child, there);
    fill_renaming(&move->from_child, back);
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

static void list_captures(work *w, const uint8_t *below) {
    uint32_t squares = w->placement->squares;
    for (uint32_t from = squares; from; from &= from - 1) {
        for (uint32_t to = musketeers_around(from & -from) & ~squares; to; to &= to - 1) {
            add_capture(w, below, from & -from, to & -to);
        }
    }
}

static void sweep_capture(const work *w, const capture *move, int inside, matrix target) {
    const musketeers_layout *layout = w->layout;
    musketeers_scratch *scratch = w->scratch;
    unsigned inner_victim = move->half == INNER ? move->victim : 0;
    unsigned outer_victim = move->victim ^ inner_victim;
    int child_inside = inside - (move->half == INNER);
    int child_outside = w->enemies - 1 - child_inside;
    int length = musketeers_subset_count(layout, move->child, OUTER, child_outside);
    if (!length || !musketeers_subset_count(layout, move->child, INNER, child_inside)) {
        return;
    }
    const uint8_t *codes =
        move->codes + musketeers_matrix_starts(layout, move->child, w->enemies - 1)[child_inside];
    for (int column = 0; column < target.columns; column++) {
        unsigned set = target.column_sets[column];
        const uint8_t *row = codes + layout->rank[renamed(&move->to_child, set)] * length;
        scratch->sweep.from[0][column] = inner_victim & ~set ? scratch->zeros : row;
    }
    for (int i = 0; i < length; i++) {
        /* An enemy where the musketeer came from has no name here, and leaves the set short. */
        unsigned set = renamed(&move->from_child, layout->subsets[child_outside][i]);
        bool whole = layout->members[set] == child_outside;
        scratch->sweep.to[i] =
            whole ? row_at(target, layout->rank[set | outer_victim]) : sink_of(scratch, i);
    }
    run_sweep(scratch, length, target.columns, 1);
}

/* Leaves in captures_matrix the enemies' scores with the musketeers to move. */
static void solve_captures(const work *w, int inside) {
    matrix target = captures_matrix(w, inside);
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
        sweep_capture(w, &w->captures[i], inside, target);
    }
    for (size_t i = 0; i < target.rows * target.stride; i += WIDTH) {
        store(target.scores + i, before(load(target.scores + i), LOST));
    }
}

/* The bits, in the given half, of the free squares next to a bit's square. */
static unsigned neighbours(const work *w, int own_half, int bit, int half) {
    uint32_t square = 1U << w->placement->square_of_bit[own_half][bit];
    return musketeers_half(musketeers_halves_of(w->placement, musketeers_around(square)), half);
}

/* Sets each row of `target` to the best of the rows of `source` that a slide within their half
 * leads to. */
static void slide_within(const work *w, int half, matrix source, matrix target) {
    unsigned edges[EDGES_MAX];
    int edge_count = 0;
    for (int bit = 0; bit < w->placement->size[half]; bit++) {
        unsigned lower = neighbours(w, half, bit, half) & ((1U << bit) - 1);
        for (; lower; lower &= lower - 1) {
            edges[edge_count++] = 1U << bit | (lower & -lower);
        }
    }
    for (int row = 0; row < target.rows; row++) {
        unsigned set = target.row_sets[row];
        const uint8_t *children[EDGES_MAX + 1];
        int count = 0;
        for (int i = 0; i < edge_count; i++) {
            children[count] = row_at(source, w->layout->rank[set ^ edges[i]]);
            count += __builtin_parity(set & edges[i]);
        }
        merge_rows(row_at(target, row), children, count, target.stride);
    }
}

static void sweep_whole(const work *w, matrix source, matrix target) {
    for (int row = 0; row < source.rows; row++) {
        w->scratch->sweep.from[0][row] = row_at(source, row);
    }
    for (int row = 0; row < target.rows; row++) {
        w->scratch->sweep.to[row] = row_at(target, row);
    }
    run_sweep(w->scratch, target.rows, target.columns, 1);
}

/* Slides between one inner square and its outer neighbours, of which there are at most two. */
static void slide_across(const work *w, int bit, bool outwards, int inside, matrix target) {
    musketeers_scratch *scratch = w->scratch;
    const uint16_t *rank = w->layout->rank;
    matrix source = captures_matrix(w, outwards ? inside - 1 : inside + 1);
    unsigned flip = outwards ? ~0U : 0;
    unsigned rest = source.rows ? neighbours(w, INNER, bit, OUTER) : 0;
    int sources = 0;
    for (; rest; rest &= rest - 1, sources++) {
        unsigned outer = rest & -rest;
        for (int column = 0; column < target.columns; column++) {
            unsigned set = target.column_sets[column];
            const uint8_t *row = row_at(source, rank[set ^ outer]);
            scratch->sweep.from[sources][column] = (set ^ flip) & outer ? row : scratch->zeros;
        }
    }
    if (!sources) {
        return;
    }
    for (int column = 0; column < source.columns; column++) {
        unsigned set = source.column_sets[column];
        uint8_t *row = row_at(target, rank[set ^ 1U << bit]);
        scratch->sweep.to[column] = (set ^ flip) >> bit & 1 ? row : sink_of(scratch, column);
    }
    run_sweep(scratch, source.columns, target.columns, sources);
}

/* Whether a symmetry of the placement takes a row to an earlier one. */
static bool is_mirrored_row(const musketeers_placement *placement, unsigned set) {
    for (unsigned rest = placement->symmetries & ~1U; rest; rest &= rest - 1) {
        uint32_t squares = musketeers_squares_of(placement, INNER, set);
        uint32_t image = pw_musketeers_image(squares, __builtin_ctz(rest));
        if (musketeers_halves_of(placement, image) < set) {
            return true;
        }
    }
    return false;
}

/* Writes one matrix of codes, given the three captures matrices about it. */
static void solve_slides(const work *w, int inside, uint8_t *codes) {
    matrix target = matrix_in(w, w->scratch->slides, inside, INNER);
    if (!target.rows) {
        return;
    }
    matrix source = captures_matrix(w, inside);
    matrix upright = matrix_in(w, w->scratch->spare, inside, INNER);
    memset(upright.scores, NO_SCORE, upright.rows * upright.stride);
    sweep_whole(w, source, upright);
    slide_within(w, INNER, upright, target);

    matrix outer_slides = matrix_in(w, w->scratch->spare, inside, OUTER);
    slide_within(w, OUTER, source, outer_slides);
    sweep_whole(w, outer_slides, target);

    for (int outwards = 0; outwards < 2; outwards++) {
        for (int bit = 0; bit < w->placement->size[INNER]; bit++) {
            slide_across(w, bit, outwards, inside, target);
        }
    }
    for (int row = 0; row < target.rows; row++, codes += target.columns) {
        /* No position has its slot in a mirrored row, and a blank one compresses to nothing. */
        if (is_mirrored_row(w->placement, target.row_sets[row])) {
            memset(codes, NO_SCORE, target.columns);
            continue;
        }
        uint8_t *best = row_at(target, row);
        for (size_t column = 0; column < target.stride; column += WIDTH) {
            store(best + column, before(load(best + column), WON));
        }
        memcpy(codes, best, target.columns);
    }
}

void PW_ON_THIS_PATH(pw_musketeers_solve_placement)(const pw_kernel_job *job, int number,
                                                    musketeers_scratch *scratch) {
    const musketeers_layout *layout = job->game->data;
    work w = {.layout = layout,
              .placement = &layout->placements[musketeers_tier_colour(job->tier)][number],
              .scratch = scratch,
              .enemies = musketeers_tier_enemies(job->tier)};
    if (w.enemies > 0) {
        list_captures(&w, job->next[0]);
    }
    uint8_t *codes = job->codes + number * layout->choose[ENEMIES_MAX][w.enemies];
    const uint32_t *starts = musketeers_matrix_starts(layout, w.placement, w.enemies);
    solve_captures(&w, 0);
    for (int inside = 0; inside <= w.placement->size[INNER]; inside++) {
        solve_captures(&w, inside + 1);
        solve_slides(&w, inside, codes + starts[inside]);
    }
}
