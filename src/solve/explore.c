/* For a game with no index: finds every position that can be reached. Tiers are closed from the
 * highest down, and each goes to a file once it is sorted, which frees its memory. */
#include "solve/run.h"

#include "base/error.h"
#include "base/machine.h"
#include "base/parallel.h"
#include "base/random.h"
#include "base/text.h"
#include "solve/generic/generic.h"

#include <stdlib.h>
#include <string.h>

enum { FIRST_ROOM = 256, BASKET_BYTES = 1 << 20 };

typedef struct key_set {
    unsigned char *keys;
    uint64_t count, room;
    pw_finder finder;
} key_set;

/* The children that one thread has found, each as its tier and then its key. */
typedef struct basket {
    _Alignas(64) unsigned char *bytes;
    size_t used;
    uint64_t next, end; /* the keys that it has still to expand */
} basket;

typedef struct explorer {
    pw_run *run;
    const pw_game *game;
    key_set *sets; /* for each tier */
    uint32_t tier;
    basket *baskets;
    uint64_t bytes, found, written;
} explorer;

static uint64_t set_bytes(const explorer *self, uint64_t room) {
    return room ? pw_held_bytes(room, 0, self->game->state_size, 0) : 0;
}

static void free_set(explorer *self, key_set *set) {
    pw_pages_free(set->keys, set->room * self->game->state_size);
    pw_finder_free(&set->finder);
    self->bytes -= set_bytes(self, set->room);
    *set = (key_set){0};
}

static bool grow(explorer *self, key_set *set, pw_error *error) {
    size_t size = self->game->state_size;
    uint64_t room = set->room ? set->room + set->room / 2 : FIRST_ROOM;
    if (self->found + room - set->room > PW_FINDER_MAX) {
        return pw_fail(error, PW_ERROR_TOO_BIG, "%s has too many positions to solve with no index",
                       self->game->name);
    }
    uint64_t bytes = self->bytes + set_bytes(self, room) - set_bytes(self, set->room);
    if (bytes + set->count * size > pw_run_budget(self->run)) {
        return pw_run_refuse_memory(self->run, bytes + set->count * size, true, error);
    }
    key_set grown = {pw_pages_allocate(room * size, error), set->count, room, {0}};
    if (!grown.keys) {
        return false;
    }
    if (set->count) {
        memcpy(grown.keys, set->keys, set->count * size);
    }
    free_set(self, set);
    *set = grown;
    self->bytes = bytes;
    return pw_finder_build(&set->finder, set->keys, size, set->count, room, error);
}

static bool insert(explorer *self, uint32_t tier, const void *key, pw_error *error) {
    size_t size = self->game->state_size;
    key_set *set = &self->sets[tier];
    if (set->count == set->room && !grow(self, set, error)) {
        return false;
    }
    uint32_t *cell = pw_finder_cell(&set->finder, set->keys, size, key);
    if (!*cell) {
        memcpy(set->keys + set->count * size, key, size);
        *cell = (uint32_t)++set->count;
        self->found++;
    }
    return true;
}

/* Positions with a shortcut are listed too: play goes on through them. */
static bool expand(const explorer *self, const void *key, basket *into, pw_error *error) {
    const pw_game *game = self->game;
    size_t size = game->state_size;
    pw_state state, child, canonical;
    pw_move moves[PW_MOVES_MAX];
    memcpy(&state, key, size);
    for (int i = game->moves(game, &state, moves); i-- > 0;) {
        pw_child(game, &state, moves[i], &child);
        if (game->outcome(game, &child) != PW_UNDECIDED) {
            continue;
        }
        uint32_t tier = game->tier(game, &child);
        if (tier > self->tier) {
            return pw_generic_blame(game, &state, "a move leads to a higher tier", error);
        }
        pw_canonical(game, &child, &canonical);
        const key_set *set = &self->sets[tier];
        if (!set->count || !*pw_finder_cell(&set->finder, set->keys, size, &canonical)) {
            memcpy(into->bytes + into->used, &tier, sizeof tier);
            memcpy(into->bytes + into->used + sizeof tier, &canonical, size);
            into->used += sizeof tier + size;
        }
    }
    return true;
}

static bool fill_basket(void *context, int thread, uint64_t item, pw_error *error) {
    (void)thread;
    const explorer *self = context;
    basket *mine = &self->baskets[item];
    size_t size = self->game->state_size, most = PW_MOVES_MAX * (sizeof(uint32_t) + size);
    for (; mine->next < mine->end && mine->used + most <= BASKET_BYTES; mine->next++) {
        if (!expand(self, self->sets[self->tier].keys + mine->next * size, mine, error)) {
            return false;
        }
    }
    return true;
}

static bool empty_basket(explorer *self, basket *full, pw_error *error) {
    for (size_t at = 0; at < full->used; at += sizeof(uint32_t) + self->game->state_size) {
        uint32_t tier;
        memcpy(&tier, full->bytes + at, sizeof tier);
        if (!insert(self, tier, full->bytes + at + sizeof tier, error)) {
            return false;
        }
    }
    full->used = 0;
    return true;
}

static bool report(const explorer *self, pw_error *error) {
    char stage[80];
    snprintf(stage, sizeof stage, "listing positions: %s", pw_count_text(self->found).text);
    return pw_run_check_time(self->run, self->found, true, error) &&
           pw_report(&self->run->options.progress, stage, -1, error);
}

/* Threads expand keys while the sets stand still; then one thread adds what they found. */
static bool close_tier(explorer *self, pw_error *error) {
    enum { SHARE = 4096 };
    const key_set *set = &self->sets[self->tier];
    int threads = self->run->options.threads;
    for (uint64_t dealt = 0;;) {
        uint64_t busy = 0;
        for (int i = 0; i < threads; i++) {
            basket *mine = &self->baskets[i];
            if (mine->next == mine->end) {
                mine->next = dealt;
                mine->end = dealt = set->count - dealt > SHARE ? dealt + SHARE : set->count;
            }
            busy = mine->next < mine->end ? (uint64_t)i + 1 : busy;
        }
        if (!busy) {
            return true;
        }
        pw_loop loop = {.step = fill_basket, .context = self, .items = busy, .threads = threads};
        bool ok = report(self, error) && pw_loop_run(&loop, error);
        for (uint64_t i = 0; ok && i < busy; i++) {
            ok = empty_basket(self, &self->baskets[i], error);
        }
        if (!ok) {
            return false;
        }
    }
}

static void swap_keys(unsigned char *a, unsigned char *b, size_t size) {
    pw_state held;
    memcpy(&held, a, size);
    memmove(a, b, size);
    memcpy(b, &held, size);
}

/* Distinct keys, by quicksort: the C library's sort would take as much memory again. */
// NOLINTNEXTLINE(misc-no-recursion): into the smaller part only
static void sort_keys(unsigned char *keys, uint64_t count, size_t size, pw_random *random) {
    while (count > 1) {
        swap_keys(keys, keys + pw_random_below(random, count) * size, size);
        uint64_t low = 1, high = count - 1;
        while (low <= high) {
            if (memcmp(keys + low * size, keys, size) < 0) {
                low++;
            } else if (memcmp(keys + high * size, keys, size) > 0) {
                high--;
            } else {
                swap_keys(keys + low++ * size, keys + high-- * size, size);
            }
        }
        swap_keys(keys, keys + high * size, size);
        if (high < count - low) {
            sort_keys(keys, high, size, random);
            keys += low * size;
            count -= low;
        } else {
            sort_keys(keys + low * size, count - low, size, random);
            count = high;
        }
    }
}

static bool put_away(explorer *self, pw_error *error) {
    pw_run *run = self->run;
    key_set *set = &self->sets[self->tier];
    size_t size = self->game->state_size;
    sort_keys(set->keys, set->count, size, &(pw_random){0});
    run->plan.count[self->tier] = set->count;
    run->key_offset[self->tier] = self->written;
    self->written += set->count * size;
    bool ok = pw_draft_write(&run->keys, set->keys, set->count * size, error);
    free_set(self, set);
    return ok;
}

static bool explore(explorer *self, pw_error *error) {
    const pw_game *game = self->game;
    pw_state start, canonical;
    pw_start(game, &start);
    if (game->outcome(game, &start) != PW_UNDECIDED) {
        return true;
    }
    uint32_t top = game->tier(game, &start);
    if (top >= game->tiers) {
        return pw_generic_blame(game, &start, "the tier is not below `tiers`", error);
    }
    pw_canonical(game, &start, &canonical);
    bool ok = insert(self, top, &canonical, error);
    for (self->tier = top + 1; ok && self->tier-- > 0;) {
        ok = !self->sets[self->tier].count || (close_tier(self, error) && put_away(self, error));
    }
    return ok;
}

bool pw_run_explore(pw_run *run, pw_error *error) {
    const pw_game *game = run->game;
    size_t threads = (size_t)run->options.threads;
    basket baskets[PW_THREADS_MAX] = {0};
    explorer self = {.run = run, .game = game, .baskets = baskets};
    unsigned char *bytes = pw_pages_allocate(threads * BASKET_BYTES, error);
    for (size_t i = 0; bytes && i < threads; i++) {
        baskets[i].bytes = bytes + i * BASKET_BYTES;
    }
    char path[PW_PATH_MAX];
    bool ok = bytes && (self.sets = pw_allocate(game->tiers, sizeof *self.sets, error)) &&
              (run->key_offset = pw_allocate(game->tiers, sizeof *run->key_offset, error)) &&
              pw_path_format(path, error, "%s/positions", run->checkpoint.folder.path) &&
              pw_draft_open(&run->keys, path, error) && explore(&self, error);
    for (uint32_t tier = 0; self.sets && tier < game->tiers; tier++) {
        free_set(&self, &self.sets[tier]);
    }
    free(self.sets);
    pw_pages_free(bytes, threads * BASKET_BYTES);
    return ok;
}
