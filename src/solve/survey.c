#include "solve/survey.h"

#include "base/error.h"
#include "base/random.h"

#include <math.h>
#include <stdlib.h>
#include <xxhash.h>

enum {
    WALK_MAX = 256,
    FIRST_SAMPLE = 1 << 10,
    LAST_SAMPLE = 1 << 19,
    ENOUGH_MEETINGS = 100,
    BRANCHING_SAMPLE = 256,
};

/* Random games, one after another. */
typedef struct walker {
    const pw_game *game;
    pw_random random;
    pw_state state;
    uint32_t walk, ply;
    int moves; /* of the position before */
} walker;

/* Moves on to another position that goes on, or to the start of the next game. */
static void walk_on(walker *self) {
    const pw_game *game = self->game;
    pw_move moves[PW_MOVES_MAX];
    self->moves = pw_moves(game, &self->state, moves);
    if (self->moves > 0) {
        game->apply(game, &self->state, moves[pw_random_below(&self->random, self->moves)]);
    }
    if (++self->ply == WALK_MAX || game->outcome(game, &self->state) != PW_UNDECIDED) {
        pw_start(game, &self->state);
        self->walk++;
        self->ply = 0;
    }
}

typedef struct sighting {
    uint64_t hash;
    uint32_t walk, ply;
} sighting;

static int by_hash_and_walk(const void *a, const void *b) {
    const sighting *x = a, *y = b;
    if (x->hash != y->hash) {
        return x->hash < y->hash ? -1 : 1;
    }
    return (x->walk > y->walk) - (x->walk < y->walk);
}

/* The birthday bound: where two draws are alike with chance p, there are at least 1/p things to
 * draw. It is taken over the sorted sightings from ply `from` on, as early positions are few and
 * common. `sure` says whether enough games met for a larger sample to tell no more. */
static double birthday_bound(const sighting *seen, uint32_t count, uint32_t from, bool *sure) {
    double draws = 0, meetings = 0, alike = 0;
    const sighting *before = NULL;
    for (const sighting *s = seen; s < seen + count; s++) {
        if (s->ply < from || (before && s->hash == before->hash && s->walk == before->walk)) {
            continue;
        }
        alike = before && s->hash == before->hash ? alike + 1 : 0;
        meetings += alike;
        draws++;
        before = s;
    }
    *sure = meetings >= ENOUGH_MEETINGS;
    /* Meetings come in runs, so allow for many more than were seen. */
    return draws * draws / 2 / (meetings + 6 * sqrt(meetings) + 6);
}

static double best_bound(const sighting *seen, uint32_t count, bool *sure) {
    double best = 0;
    for (uint32_t from = 0; from < WALK_MAX; from += from / 2 + 1) {
        bool this_sure;
        double bound = birthday_bound(seen, count, from, &this_sure);
        if (bound > best) {
            best = bound;
            *sure = this_sure;
        }
    }
    return best;
}

bool pw_survey_positions(const pw_game *game, uint64_t *least, pw_error *error) {
    sighting *seen = pw_allocate(LAST_SAMPLE, sizeof *seen, error);
    if (!seen) {
        return false;
    }
    walker self = {.game = game};
    pw_start(game, &self.state);
    bool sure = false;
    for (uint32_t count = 0, wanted = FIRST_SAMPLE; !sure && wanted <= LAST_SAMPLE; wanted *= 8) {
        for (; count < wanted; count++, walk_on(&self)) {
            uint64_t hash = XXH3_64bits(&self.state, game->state_size);
            seen[count] = (sighting){hash, self.walk, self.ply};
        }
        qsort(seen, count, sizeof *seen, by_hash_and_walk);
        *least = (uint64_t)(best_bound(seen, count, &sure) / game->symmetries);
    }
    free(seen);
    return true;
}

double pw_survey_slot_seconds(const pw_game *game) {
    walker self = {.game = game};
    pw_start(game, &self.state);
    double moves = 0;
    for (int i = 0; i < BRANCHING_SAMPLE; i++) {
        walk_on(&self);
        moves += (double)self.moves / BRANCHING_SAMPLE;
    }
    /* Typical costs of a move, so that a refusal does not depend on the machine's load. */
    double nanoseconds = game->index ? 60 : 200 + 30 * game->symmetries;
    if (!game->acyclic && !game->unmoves) {
        nanoseconds *= 2;
    }
    return (moves + 1) * nanoseconds * 1e-9;
}
