/* Threads find children while the sets stand still; then one thread adds those that are new. */
#include "game/walk.h"

#include "base/array.h"
#include "base/error.h"
#include "base/parallel.h"

#include <stdlib.h>
#include <string.h>

enum { SHARES_A_THREAD = 8, SHARE_BYTES = 2048 };

typedef struct found_child {
    pw_set *set;
    uint32_t parent;
    uint64_t key[];
} found_child;

/* The children of a run of parents, as found_child after found_child. */
typedef PW_ARRAY(uint64_t) share;

typedef struct batch {
    pw_walk *walk;
    size_t child_words;
    uint32_t share_parents, first, end;
    share *shares;
} batch;

static found_child *child_at(const share *found, size_t word) {
    return (found_child *)(found->at + word);
}

static bool find_children(const batch *self, uint32_t parent, share *found, pw_error *error) {
    const pw_walk *walk = self->walk;
    pw_move moves[PW_MOVES_MAX];
    pw_walk_key state, child;
    memcpy(&state, pw_set_key(walk->set, parent), walk->set->key_size);
    int count = pw_moves(walk->game, &state, moves);
    if (!pw_array_reserve(found, (size_t)count * self->child_words, error)) {
        return false;
    }
    size_t end = found->count;
    for (int i = 0; i < count; i++) {
        walk->game->apply(walk->game, memcpy(&child, &state, walk->set->key_size), moves[i]);
        found_child *next = child_at(found, end);
        if ((next->set = walk->place(walk, &child))) {
            next->parent = parent;
            memcpy(next->key, &child, walk->set->key_size);
            end += self->child_words;
            if (walk->offers_known_keys) {
                found->count = end;
            } else {
                pw_set_prefetch(next->set, next->key);
            }
        }
    }
    for (size_t word = found->count; word < end; word += self->child_words) {
        const found_child *next = child_at(found, word);
        if (pw_set_find(next->set, next->key) == PW_NOT_IN_SET) {
            memmove(child_at(found, found->count), next, self->child_words * sizeof *found->at);
            found->count += self->child_words;
        }
    }
    return true;
}

static bool fill_share(void *context, int thread, uint64_t number, pw_error *error) {
    (void)thread;
    const batch *self = context;
    share found = self->shares[number]; /* a copy, for neighbours share a cache line */
    uint64_t parent = self->first + number * self->share_parents,
             end = parent + self->share_parents;
    bool ok = true;
    for (found.count = 0; ok && parent < end && parent < self->end; parent++) {
        ok = find_children(self, (uint32_t)parent, &found, error);
    }
    self->shares[number] = found;
    return ok;
}

static bool run_batch(batch *self, pw_error *error) {
    pw_walk *walk = self->walk;
    uint32_t shares = (self->end - self->first - 1) / self->share_parents + 1;
    pw_loop loop = {fill_share, self, shares, .threads = walk->threads};
    bool ok = (!walk->report || walk->report(walk, error)) && pw_loop_run_light(&loop, 1, error);
    for (const share *found = self->shares; ok && found < self->shares + shares; found++) {
        for (size_t word = 0; ok && word < found->count; word += self->child_words) {
            const found_child *child = child_at(found, word);
            ok = walk->add(walk, child->set, child->key, child->parent, error);
        }
    }
    return ok;
}

bool pw_walk_run(pw_walk *walk, pw_error *error) {
    size_t key_size = walk->set->key_size;
    uint32_t shares = SHARES_A_THREAD * (uint32_t)(walk->threads > 1 ? walk->threads : 1);
    batch self = {walk, (sizeof(found_child) + key_size + 7) / 8,
                  (uint32_t)(SHARE_BYTES / (key_size + 8)),
                  .shares = pw_allocate(shares, sizeof(share), error)};
    uint32_t most = shares * self.share_parents, ply_end = 0;
    bool ok = self.shares != NULL;
    for (walk->ply = 0; ok && self.first < walk->set->count; self.first = self.end) {
        if (self.first == ply_end) {
            ply_end = walk->set->count;
            walk->ply++;
        }
        self.end = ply_end - self.first > most ? self.first + most : ply_end;
        ok = run_batch(&self, error);
    }
    for (uint32_t i = 0; self.shares && i < shares; i++) {
        free(self.shares[i].at);
    }
    free(self.shares);
    return ok;
}
