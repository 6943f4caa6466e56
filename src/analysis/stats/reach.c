/* The walk from the start. It folds only the symmetries that leave the start as it is: under the
 * others, the image of a position that can be reached need not be one. */
#include "analysis/stats/census.h"

#include "base/error.h"
#include "base/parallel.h"
#include "game/walk.h"

#include <stdlib.h>
#include <string.h>

enum { BATCH = 1024, SHARE = 32, SHORT_STATE = 32 };

typedef struct reach {
    pw_table *table;
    const pw_game *game;
    const pw_stats_options *options;
    pw_stats *stats;
    pw_set found; /* of states, padded with zeros to a number of words */
    int fold_count;
    int *folds;
    /* The batch of them that is being counted. */
    uint32_t first;
    pw_census_entry entries[BATCH];
    bool first_of_kind[BATCH];
} reach;

/* By the word, for most states are so short that a call of memcmp costs more than the comparing. */
static inline int compare(const reach *self, const void *a, const void *b) {
    for (size_t offset = 0; offset < self->found.key_size; offset += sizeof(uint64_t)) {
        uint64_t words[2];
        memcpy(&words[0], (const char *)a + offset, sizeof *words);
        memcpy(&words[1], (const char *)b + offset, sizeof *words);
        if (words[0] != words[1]) {
            return words[0] < words[1] ? -1 : 1;
        }
    }
    return 0;
}

static inline void transform(const reach *self, const void *state, int symmetry, pw_state *image) {
    if (self->found.key_size <= SHORT_STATE) {
        memset(image, 0, SHORT_STATE);
    } else {
        memset(image, 0, self->found.key_size);
    }
    self->game->transform(self->game, state, symmetry, image);
}

/* Makes a state the least of its images under the folded symmetries, and counts those images. */
static uint32_t fold(const reach *self, void *state) {
    pw_state images[2];
    pw_state *spare = images;
    const void *least = state;
    int unchanged = 1;
    for (int i = 0; i < self->fold_count; i++) {
        transform(self, state, self->folds[i], spare);
        int order = compare(self, spare, least);
        unchanged = order < 0 ? 1 : unchanged + (order == 0);
        least = order < 0 ? spare : least;
        spare = least == images ? images + 1 : images;
    }
    if (least != state) {
        memcpy(state, least, self->found.key_size);
    }
    return (uint32_t)((self->fold_count + 1) / unchanged);
}

static pw_set *place(const pw_walk *walk, pw_walk_key *child) {
    reach *self = walk->context;
    fold(self, child);
    return &self->found;
}

static bool add(pw_walk *walk, pw_set *found, const void *key, uint32_t parent, pw_error *error) {
    (void)parent;
    reach *self = walk->context;
    uint32_t count = found->count;
    if (count == self->options->reach) {
        return self->stats->walked = pw_set_find(found, key) != PW_NOT_IN_SET;
    }
    uint32_t number = pw_set_add(found, key, error);
    if (number == count) {
        self->stats->within_plies = walk->ply;
    }
    return number != PW_NOT_IN_SET;
}

static bool report(const pw_walk *walk, pw_error *error) {
    const reach *self = walk->context;
    return pw_report(&self->options->progress, "walking from the start", -1, error);
}

static bool walk_from_start(reach *self, pw_error *error) {
    const pw_game *game = self->game;
    const pw_state *start = &self->stats->start;
    for (int symmetry = 1; symmetry < game->symmetries; symmetry++) {
        pw_state image;
        transform(self, start, symmetry, &image);
        if (compare(self, &image, start) == 0) {
            self->folds[self->fold_count++] = symmetry;
        }
    }
    pw_walk walk = {
        game, &self->found, place, add, report, self, .threads = self->options->threads};
    self->stats->walked = true; /* until `add` gives up, which is no failure */
    return (add(&walk, &self->found, start, 0, error) && pw_walk_run(&walk, error)) ||
           !self->stats->walked;
}

/* Of the states that are images of each other under any symmetry, picks out one. */
static bool is_first_of_its_kind(const reach *self, uint32_t number) {
    int symmetries = self->game->symmetries;
    for (int symmetry = 1; symmetry < symmetries && self->fold_count + 1 < symmetries; symmetry++) {
        pw_state image;
        transform(self, pw_set_key(&self->found, number), symmetry, &image);
        fold(self, &image);
        if (pw_set_find(&self->found, &image) < number) {
            return false;
        }
    }
    return true;
}

static bool fill_entry(void *context, int thread, uint64_t i, pw_error *error) {
    (void)thread;
    reach *self = context;
    void *state = pw_set_key(&self->found, self->first + (uint32_t)i);
    pw_value value;
    if (!pw_table_value(self->table, state, &value, error)) {
        return false;
    }
    self->entries[i] = pw_census_entry_of(self->game, state, value, fold(self, state));
    self->first_of_kind[i] = is_first_of_its_kind(self, self->first + (uint32_t)i);
    return true;
}

static bool count_batch(reach *self, pw_error *error) {
    uint32_t left = self->found.count - self->first;
    pw_loop loop = {fill_entry, self, left < BATCH ? left : BATCH,
                    .threads = self->options->threads};
    bool ok = pw_loop_run_light(&loop, SHARE, error);
    for (uint32_t i = 0; i < loop.items && ok; i++, self->first++) {
        self->stats->up_to_symmetry += self->first_of_kind[i];
        pw_census_offer(self->stats, self->game, pw_set_key(&self->found, self->first),
                        self->entries[i].value);
        ok = pw_census_add(self->stats, self->entries[i], error);
    }
    return ok && pw_report(&self->options->progress, "counting",
                           (double)self->first / self->found.count, error);
}

bool pw_count_reachable(pw_table *table, const pw_stats_options *options, pw_stats *stats,
                        pw_error *error) {
    const pw_game *game = pw_table_game(table);
    reach self = {table,
                  game,
                  options,
                  stats,
                  {.key_size = (game->state_size + 7) / 8 * 8},
                  .folds = pw_allocate(game->symmetries, sizeof *self.folds, error)};
    bool ok = self.folds && walk_from_start(&self, error);
    while (ok && stats->walked && self.first < self.found.count) {
        ok = count_batch(&self, error);
    }
    stats->reachable = stats->positions;
    for (uint32_t number = 0; !stats->walked && number < self.found.count; number++) {
        stats->reachable += fold(&self, pw_set_key(&self.found, number));
    }
    pw_set_release(&self.found);
    free(self.folds);
    return ok;
}
