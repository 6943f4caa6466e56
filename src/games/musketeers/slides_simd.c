/* The enemies' moves. A slide within the half that makes a matrix's rows leads to another row. One
 * between the halves leads to a row of the next matrix, and changes a bit of the column too: if
 * that is a high bit, the columns move in a few long runs. Each slide is taken in whichever way
 * round of the matrix makes it one of these. */
#include "games/musketeers/work.h"

#include <assert.h>

enum { CROSSINGS_MAX = 8, BAND = 32 };

/* A slide between the halves goes out of the rows' half, or into it. */
enum { OUTWARD, INWARD, DIRECTIONS };

/* The slides between a square of the columns' half and its neighbours in the rows' half, of which
 * there are one or two. */
typedef struct crossing {
    unsigned neighbours[2];
    int first_piece[DIRECTIONS + 1];
} crossing;

/* The slides between the halves that are taken in one way round of a matrix. */
typedef struct slides {
    const uint32_t *row_starts;
    matrix sources[DIRECTIONS];
    crossing crossings[CROSSINGS_MAX];
    int crossing_count, piece_count;
} slides;

/* The bits, in the given half, of the free squares next to a bit's square. */
static unsigned neighbours(const work *w, int own_half, int bit, int half) {
    uint32_t square = 1U << w->placement->square_of_bit[own_half][bit];
    return musketeers_half(musketeers_halves_of(w->placement, musketeers_around(square)), half);
}

static void list_edges(work *w, int half) {
    edges *list = &w->edges[half];
    unsigned at_bit[HALF_MAX] = {0};
    int count = 0;
    for (int bit = 0; bit < w->placement->size[half]; bit++) {
        unsigned lower = neighbours(w, half, bit, half) & ((1U << bit) - 1);
        for (; lower; lower &= lower - 1, count++) {
            list->ends[count] = 1U << bit | (lower & -lower);
            at_bit[bit] |= 1U << count;
            at_bit[__builtin_ctz(lower)] |= 1U << count;
        }
    }
    fill_renaming(&list->open, at_bit);
}

/* Cuts a run of columns into pieces that are aligned in the target. */
static void add_run(musketeers_scratch *scratch, slides *plan, int from, int to, int length) {
    for (int start = to / WIDTH * WIDTH; start < to + length; start += WIDTH) {
        assert(plan->piece_count < PIECES_MAX);
        int piece = plan->piece_count++;
        scratch->pieces[piece].from = (int16_t)(from + start - to);
        scratch->pieces[piece].to = (int16_t)start;
        int first = to > start ? to - start : 0;
        int end = to + length - start < WIDTH ? to + length - start : WIDTH;
        store(scratch->masks + piece * WIDTH, (scores){0});
        memset(scratch->masks + piece * WIDTH + first, 0xff, end - first);
    }
}

/* Lists the pieces for the columns that lack a bit, or that have it if the slide is INWARD. */
static void add_pieces(const work *w, slides *plan, matrix target, int bit, int direction) {
    const musketeers_layout *layout = w->layout;
    /* A run has all the ways of filling the lower bits. */
    for (int column = 0, length; plan->sources[direction].rows && column < target.columns;
         column += length) {
        unsigned set = target.column_sets[column];
        length = (int)layout->choose[bit][layout->members[set & ((1U << bit) - 1)]];
        if ((int)(set >> bit & 1) == (direction == INWARD)) {
            add_run(w->scratch, plan, layout->rank[set ^ 1U << bit], column, length);
        }
    }
}

/* Of a slide's two squares, the one with fewer bits above it goes in the columns. */
static void list_crossings(const work *w, int row_half, matrix target, slides *plan) {
    const uint8_t *size = w->placement->size;
    for (int bit = 0; bit < size[!row_half]; bit++) {
        int lower_bits = size[row_half] - (size[!row_half] - bit) + (row_half == INNER);
        unsigned own = lower_bits > 0 ? (1U << lower_bits) - 1 : 0;
        unsigned both = neighbours(w, !row_half, bit, row_half) & own, first = both & -both;
        if (!both) {
            continue;
        }
        assert(plan->crossing_count < CROSSINGS_MAX);
        crossing *next = &plan->crossings[plan->crossing_count++];
        *next = (crossing){{first, both == first ? first : both ^ first}, {plan->piece_count}};
        for (int direction = 0; direction < DIRECTIONS; direction++) {
            add_pieces(w, plan, target, bit, direction);
            next->first_piece[direction + 1] = plan->piece_count;
        }
    }
}

/* The rows to which one row's slides within its half lead. */
typedef struct children {
    const uint8_t *scores;
    const uint32_t *row_starts;
    const edges *edges;
    unsigned set, open;
} children;

static inline __attribute__((always_inline)) void merge_vectors(uint8_t *to, children from,
                                                                size_t start, int vectors) {
    scores best[4] = {{0}};
    for (unsigned open = from.open; open; open &= open - 1) {
        unsigned child = from.set ^ from.edges->ends[__builtin_ctz(open)];
        const uint8_t *row = from.scores + start + from.row_starts[child];
        for (int v = 0; v < vectors; v++) {
            best[v] = higher(best[v], load(row + v * WIDTH));
        }
    }
    for (int v = 0; v < vectors; v++) {
        store(to + start + v * WIDTH, best[v]);
    }
}

/* Sets a padded row to the highest scores of its children. */
static inline void merge_rows(uint8_t *to, children from, size_t length) {
    size_t start = 0;
    for (; start + 4 * WIDTH <= length; start += 4 * WIDTH) {
        merge_vectors(to, from, start, 4);
    }
    if (start + 3 * WIDTH == length) {
        merge_vectors(to, from, start, 3);
    } else if (start + 2 * WIDTH == length) {
        merge_vectors(to, from, start, 2);
    } else if (start < length) {
        merge_vectors(to, from, start, 1);
    }
}

/* Where a row starts in the target, and the two that it is to be merged with in a source. */
typedef struct junction {
    uint32_t to, one, other;
} junction;

/* A piece goes through all the rows before the next, which would else wait for the last one's
 * store. */
static inline void carry(const musketeers_scratch *scratch, const int *pieces, matrix source,
                         matrix target, const junction *rows, const junction *end) {
    for (size_t piece = pieces[0], last = pieces[1]; piece < last; piece++) {
        const uint8_t *from = source.scores + scratch->pieces[piece].from;
        uint8_t *to = target.scores + scratch->pieces[piece].to;
        scores mask = load(scratch->masks + piece * WIDTH);
        for (const junction *row = rows; row < end; row++) {
            uint8_t *best = to + row->to;
            scores found = higher(load(from + row->one), load(from + row->other));
            store(best, higher(load(best), found & mask));
        }
    }
}

/* Takes a crossing in up to BAND rows. */
static inline void cross(const work *w, const slides *plan, const crossing *move, matrix target,
                         int first_row, int end_row) {
    junction outward[BAND], inward[BAND], *outward_end = outward, *inward_end = inward;
    unsigned first = move->neighbours[0], second = move->neighbours[1], both = first | second;
    for (int row = first_row; row < end_row; row++) {
        unsigned set = target.row_sets[row];
        uint32_t one = plan->row_starts[set ^ first], other = plan->row_starts[set ^ second];
        uint32_t to = (uint32_t)(row * target.stride);
        /* If just one neighbour has an enemy, that one can go out, and the other be filled. */
        *outward_end = (junction){to, set & first ? one : other, set & second ? other : one};
        *inward_end = (junction){to, set & first ? other : one, set & second ? one : other};
        outward_end += (set & both) != 0;
        inward_end += (set & both) != both;
    }
    carry(w->scratch, move->first_piece + OUTWARD, plan->sources[OUTWARD], target, outward,
          outward_end);
    carry(w->scratch, move->first_piece + INWARD, plan->sources[INWARD], target, inward,
          inward_end);
}

/* Gives the best of the slides that are taken with `row_half` making the rows. */
static matrix slide(const work *w, int inside, int row_half) {
    matrix target = matrix_in(w, w->scratch->best[row_half], inside, row_half);
    int outward = row_half == INNER ? -1 : 1;
    slides plan = {w->scratch->row_starts[row_half],
                   .sources = {solved_matrix(w, inside + outward, row_half),
                               solved_matrix(w, inside - outward, row_half)}};
    list_crossings(w, row_half, target, &plan);
    children from = {solved_matrix(w, inside, row_half).scores, plan.row_starts,
                     .edges = &w->edges[row_half]};
    for (int band = 0; band < target.rows; band += BAND) {
        int end = band + BAND < target.rows ? band + BAND : target.rows;
        for (int row = band; row < end; row++) {
            from.set = target.row_sets[row];
            from.open = renamed(&from.edges->open, from.set);
            merge_rows(row_at(target, row), from, target.stride);
        }
        for (int i = 0; i < plan.crossing_count; i++) {
            cross(w, &plan, &plan.crossings[i], target, band, end);
        }
    }
    return target;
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

/* Writes one matrix of codes, given the three solved matrices about it. */
static void solve_slides(const work *w, int inside, uint8_t *codes) {
    if (!solved_matrix(w, inside, INNER).rows) {
        return;
    }
    matrix transposed = slide(w, inside, OUTER);
    matrix target = slide(w, inside, INNER);
    sweep_unpermuted(w->scratch, transposed, target);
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

void PW_SIMD_NAME(pw_musketeers_solve_placement)(const pw_kernel_job *job, int number,
                                                 musketeers_scratch *scratch) {
    const musketeers_layout *layout = job->game->data;
    work w = {.layout = layout,
              .placement = &layout->placements[musketeers_tier_colour(job->tier)][number],
              .scratch = scratch,
              .enemies = musketeers_tier_enemies(job->tier)};
    list_edges(&w, INNER);
    list_edges(&w, OUTER);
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
