/* The walk from the start. It folds only the symmetries that leave the start as it is: under the
 * others, the image of a position that can be reached need not be one. */
#include "analysis/stats/stats.h"

#include "base/error.h"
#include "base/machine.h"
#include "base/parallel.h"

#include <stdlib.h>
#include <string.h>

enum { BATCH = 1024, SHARE = 32, FIRST_BUCKETS = 1 << 12, SHORT_STATE = 32 };

typedef struct walk {
    const pw_game *game;
    const pw_stats_options *options;
    size_t size; /* of a state, rounded up to whole words */
    int fold_count;
    int *folds;

    /* The states in the order of finding, and a hash table of their places plus 1. */
    uint32_t count, limit;
    unsigned char *states;
    uint32_t *buckets;
    uint64_t bucket_count;

    /* For each state of the batch that begins at `first`, those of its children that looked new. */
    uint32_t first;
    unsigned char *fresh;
    int fresh_counts[BATCH];
} walk;

static unsigned char *state_at(const walk *found, uint64_t place) {
    return found->states + place * found->size;
}

static unsigned char *fresh_at(const walk *found, uint64_t parent, int number) {
    return found->fresh + (parent * PW_MOVES_MAX + (size_t)number) * found->size;
}

/* States are padded with zeros to whole words, and handled by the word: most are so short that a
 * call of memcmp costs more than the comparing. */
static uint64_t word_at(const void *state, size_t offset) {
    uint64_t word;
    memcpy(&word, (const char *)state + offset, sizeof word);
    return word;
}

static inline int compare(const walk *found, const void *a, const void *b) {
    for (size_t offset = 0; offset < found->size; offset += sizeof(uint64_t)) {
        if (word_at(a, offset) != word_at(b, offset)) {
            return word_at(a, offset) < word_at(b, offset) ? -1 : 1;
        }
    }
    return 0;
}

static uint64_t home_of(const walk *found, const void *state) {
    uint64_t hash = 0;
    for (size_t offset = 0; offset < found->size; offset += sizeof hash) {
        hash = pw_mix(hash + word_at(state, offset));
    }
    return hash & (found->bucket_count - 1);
}

/* The bucket that holds the state, or the empty one where it belongs. */
static uint32_t *bucket_of(const walk *found, const void *state, uint64_t home) {
    while (found->buckets[home] &&
           compare(found, state_at(found, found->buckets[home] - 1), state)) {
        home = (home + 1) & (found->bucket_count - 1);
    }
    return &found->buckets[home];
}

static inline void transform(const walk *found, const void *state, int symmetry, pw_state *image) {
    if (found->size <= SHORT_STATE) {
        memset(image, 0, SHORT_STATE);
    } else {
        memset(image, 0, found->size);
    }
    found->game->transform(found->game, state, symmetry, image);
}

/* Writes the least image under the folded symmetries, and returns how many images there are. */
static uint32_t fold(const walk *found, const void *state, void *folded) {
    pw_state images[2];
    pw_state *spare = images;
    const void *least = state;
    int unchanged = 1;
    for (int i = 0; i < found->fold_count; i++) {
        transform(found, state, found->folds[i], spare);
        int order = compare(found, spare, least);
        unchanged = order < 0 ? 1 : unchanged + (order == 0);
        least = order < 0 ? spare : least;
        spare = least == images ? images + 1 : images;
    }
    memcpy(folded, least, found->size);
    return (uint32_t)((found->fold_count + 1) / unchanged);
}

static bool rehash(walk *found, uint64_t bucket_count, pw_error *error) {
    pw_pages_free(found->buckets, found->bucket_count * sizeof *found->buckets);
    found->bucket_count = bucket_count;
    if (!(found->buckets = pw_pages_allocate(bucket_count * sizeof *found->buckets, error))) {
        return false;
    }
    for (uint32_t place = 0; place < found->count; place++) {
        const void *state = state_at(found, place);
        *bucket_of(found, state, home_of(found, state)) = place + 1;
    }
    return true;
}

static bool list_fresh_children(void *context, int thread, uint64_t parent, pw_error *error) {
    (void)thread, (void)error;
    walk *found = context;
    const void *state = state_at(found, found->first + parent);
    pw_move moves[PW_MOVES_MAX];
    uint64_t homes[PW_MOVES_MAX];
    int count = pw_moves(found->game, state, moves);
    for (int i = 0; i < count; i++) {
        pw_state child;
        found->game->apply(found->game, memcpy(&child, state, found->size), moves[i]);
        fold(found, &child, fresh_at(found, parent, i));
        homes[i] = home_of(found, fresh_at(found, parent, i));
        __builtin_prefetch(&found->buckets[homes[i]]);
    }
    for (int i = 0; i < count; i++) {
        uint32_t held = found->buckets[homes[i]];
        __builtin_prefetch(state_at(found, held ? held - 1 : 0));
    }
    int fresh = 0;
    for (int i = 0; i < count; i++) {
        if (!*bucket_of(found, fresh_at(found, parent, i), homes[i])) {
            memmove(fresh_at(found, parent, fresh++), fresh_at(found, parent, i), found->size);
        }
    }
    found->fresh_counts[parent] = fresh;
    return true;
}

/* Clears `complete` if there is no room. */
static bool add(walk *found, const void *state, pw_reach *reach, pw_error *error) {
    uint32_t *bucket = bucket_of(found, state, home_of(found, state));
    if (*bucket) {
        return true;
    }
    if (found->count == found->limit) {
        reach->complete = false;
        return true;
    }
    reach->positions += fold(found, state, state_at(found, found->count));
    *bucket = ++found->count;
    return found->count < found->bucket_count / 2 || rehash(found, 2 * found->bucket_count, error);
}

/* Threads only look; states are then added in order, so that the result never varies. */
static bool expand(walk *found, uint32_t first, int count, pw_reach *reach, pw_error *error) {
    found->first = first;
    pw_loop loop = {list_fresh_children, found, count, .threads = found->options->threads};
    if (!pw_loop_run_light(&loop, SHARE, error)) {
        return false;
    }
    for (int i = 0; i < count; i++) {
        for (int j = 0; j < found->fresh_counts[i]; j++) {
            if (!add(found, fresh_at(found, i, j), reach, error)) {
                return false;
            }
        }
    }
    return pw_report(&found->options->progress, "walking from the start", -1, error);
}

static bool walk_all(walk *found, pw_reach *reach, pw_error *error) {
    const pw_game *game = found->game;
    pw_state start = {0};
    pw_start(game, &start);
    for (int symmetry = 1; symmetry < game->symmetries; symmetry++) {
        pw_state image;
        transform(found, &start, symmetry, &image);
        if (compare(found, &image, &start) == 0) {
            found->folds[found->fold_count++] = symmetry;
        }
    }
    bool ok = add(found, &start, reach, error);
    for (uint32_t next = 0; ok && reach->complete && next < found->count;) {
        uint32_t end = found->count;
        while (ok && reach->complete && next < end) {
            int count = end - next < BATCH ? (int)(end - next) : BATCH;
            ok = expand(found, next, count, reach, error);
            next += (uint32_t)count;
        }
        reach->plies += found->count > end;
    }
    return ok;
}

/* Of the states that are images of each other under any symmetry, picks out one. */
static bool is_first_of_its_kind(const walk *found, uint32_t place) {
    const pw_game *game = found->game;
    for (int symmetry = 1; symmetry < game->symmetries && found->fold_count + 1 < game->symmetries;
         symmetry++) {
        pw_state image;
        pw_state least;
        transform(found, state_at(found, place), symmetry, &image);
        fold(found, &image, &least);
        uint32_t held = *bucket_of(found, &least, home_of(found, &least));
        if (held && held <= place) {
            return false;
        }
    }
    return true;
}

typedef struct valued_batch {
    const walk *found;
    pw_table *table;
    uint32_t first;
    pw_census_entry entries[BATCH];
    bool first_of_kind[BATCH];
} valued_batch;

static bool value_state(void *context, int thread, uint64_t i, pw_error *error) {
    (void)thread;
    valued_batch *batch = context;
    const walk *found = batch->found;
    const void *state = state_at(found, batch->first + i);
    pw_state least;
    pw_value value;
    if (!pw_table_value(batch->table, state, &value, error)) {
        return false;
    }
    batch->entries[i] = pw_census_entry_of(found->game, state, value, fold(found, state, &least));
    batch->first_of_kind[i] = is_first_of_its_kind(found, batch->first + (uint32_t)i);
    return true;
}

static bool count_batch(const walk *found, pw_table *table, uint32_t first, int count,
                        pw_reach *reach, pw_census *census, pw_error *error) {
    valued_batch batch = {found, table, .first = first};
    pw_loop loop = {value_state, &batch, count, .threads = found->options->threads};
    bool ok = pw_loop_run_light(&loop, SHARE, error);
    for (int i = 0; i < count && ok; i++) {
        reach->up_to_symmetry += batch.first_of_kind[i];
        pw_census_offer(census, found->game, state_at(found, first + i), batch.entries[i].value);
        ok = pw_census_add(census, batch.entries[i], error);
    }
    return ok &&
           pw_report(&found->options->progress, "counting", (double)first / found->count, error);
}

bool pw_count_reachable(pw_table *table, uint32_t limit, const pw_stats_options *options,
                        pw_reach *reach, pw_census *census, pw_error *error) {
    const pw_game *game = pw_table_game(table);
    walk found = {.game = game, .options = options, .limit = limit};
    found.size = (game->state_size + 7) & ~(size_t)7;
    uint64_t states_bytes = ((uint64_t)limit + 1) * found.size;
    *reach = (pw_reach){.complete = true};
    bool ok = (found.folds = pw_allocate(game->symmetries, sizeof *found.folds, error)) &&
              (found.fresh = pw_allocate((size_t)BATCH * PW_MOVES_MAX, found.size, error)) &&
              (found.states = pw_pages_allocate(states_bytes, error)) &&
              rehash(&found, FIRST_BUCKETS, error) && walk_all(&found, reach, error);
    for (uint64_t first = 0; ok && reach->complete && first < found.count; first += BATCH) {
        int count = found.count - first < BATCH ? (int)(found.count - first) : BATCH;
        ok = count_batch(&found, table, (uint32_t)first, count, reach, census, error);
    }
    pw_pages_free(found.buckets, found.bucket_count * sizeof *found.buckets);
    pw_pages_free(found.states, states_bytes);
    free(found.fresh);
    free(found.folds);
    return ok;
}
