#include "solve/survey.h"

#include "base/error.h"
#include "base/random.h"
#include "game/slot.h"
#include "solve/room.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>
#include <xxhash.h>

enum {
    WALK_MAX = 256,
    FIRST_SAMPLE = 1 << 10,
    LAST_SAMPLE = 1 << 19,
    ENOUGH_MEETINGS = 100,
    TIMED_SAMPLE = 4096,
};

/* What it costs beside the game's own functions to find a child's value, by index and by key. */
static const double READ_SECONDS = 5e-9, SEARCH_SECONDS = 200e-9;
/* The solver runs with warm caches, and makes each child once. */
static const double COLD_TO_WARM = 0.75;

/* Random games, one after another. */
typedef struct walker {
    const pw_game *game;
    pw_random random;
    pw_state state;
    uint32_t walk, ply;
} walker;

/* Moves on to another position that goes on, or to the start of the next game. */
static void walk_on(walker *self) {
    const pw_game *game = self->game;
    pw_move moves[PW_MOVES_MAX];
    int count = pw_moves(game, &self->state, moves);
    if (count > 0) {
        game->apply(game, &self->state, moves[pw_random_below(&self->random, count)]);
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
 * draw. It is taken over the sorted sightings from ply `from` to before `to`, as early and late
 * positions are few and common. `sure` says whether enough games met for a larger sample to tell no
 * more. */
static double birthday_bound(const sighting *seen, uint32_t count, uint32_t from, uint32_t to,
                             bool *sure) {
    double draws = 0, meetings = 0, alike = 0;
    const sighting *before = NULL;
    for (const sighting *s = seen; s < seen + count; s++) {
        if (s->ply < from || s->ply >= to ||
            (before && s->hash == before->hash && s->walk == before->walk)) {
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
        const uint32_t ends[] = {2 * from + 1, WALK_MAX};
        for (size_t i = 0; i < sizeof ends / sizeof *ends; i++) {
            bool this_sure;
            double bound = birthday_bound(seen, count, from, ends[i], &this_sure);
            if (bound > best) {
                best = bound;
                *sure = this_sure;
            }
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

/* The time that this thread has had, so that an estimate does not depend on the machine's load. */
static double thread_seconds(void) {
    struct timespec now;
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &now);
    return (double)now.tv_sec + (double)now.tv_nsec * 1e-9;
}

typedef struct rehearsal {
    uint64_t tried;       /* slots, or positions if there is no index */
    double reads, inside; /* children whose values would be read; those of them in the same tier */
} rehearsal;

/* Asks the game about what the solver's first pass asks. */
static void rehearse(const pw_game *game, const pw_state *state, rehearsal *done) {
    pw_move moves[PW_MOVES_MAX];
    for (int i = pw_wins_at_once(game, state) ? 0 : pw_moves(game, state, moves); i-- > 0;) {
        pw_state child, canonical;
        pw_child(game, state, moves[i], &child);
        if (pw_needs_slot(game, &child)) {
            (void)(game->index ? game->index(game, &child)
                               : (uint64_t)pw_canonical(game, &child, &canonical));
            done->inside += game->tier(game, &child) == game->tier(game, state);
            done->reads++;
        }
    }
}

/* Whether the solver works on this position, rather than copy the value of a symmetric one. */
static bool is_first_image(const pw_game *game, const pw_state *state, uint64_t slot) {
    for (int symmetry = 1; symmetry < game->symmetries; symmetry++) {
        pw_state image;
        game->transform(game, state, symmetry, memset(&image, 0, game->state_size));
        if (game->index(game, &image) < slot) {
            return false;
        }
    }
    return true;
}

static void rehearse_slots(const pw_game *game, const pw_plan *plan, rehearsal *done) {
    pw_random random = {0};
    uint64_t longest_stride = 2 * (plan->slots / TIMED_SAMPLE) + 1, slot = 0;
    for (uint32_t tier = 0; tier < game->tiers; slot -= plan->count[tier++]) {
        for (; slot < plan->count[tier]; done->tried++) {
            pw_state state;
            if (game->position_at(game, tier, slot, memset(&state, 0, game->state_size)) &&
                pw_needs_slot(game, &state) && is_first_image(game, &state, slot)) {
                rehearse(game, &state, done);
            }
            slot = pw_sum(slot, 1 + pw_random_below(&random, longest_stride));
        }
    }
}

static void rehearse_games(const pw_game *game, rehearsal *done) {
    walker self = {.game = game};
    pw_start(game, &self.state);
    for (; done->tried < TIMED_SAMPLE; done->tried++, walk_on(&self)) {
        rehearse(game, &self.state, done);
    }
}

double pw_survey_slot_seconds(const pw_game *game, const pw_plan *plan) {
    rehearsal done = {0};
    double start = thread_seconds();
    if (game->index) {
        rehearse_slots(game, plan, &done);
    } else {
        rehearse_games(game, &done);
    }
    double pass = COLD_TO_WARM * (thread_seconds() - start) +
                  done.reads * (game->index ? READ_SECONDS : SEARCH_SECONDS);
    /* Keys are listed first. Moves within a tier are gone over backwards too, or else listed. */
    double again = game->acyclic ? 0 : (game->unmoves ? 1 : 2) * done.inside / (done.reads + 1);
    return done.tried ? (1 + !game->index + again) * pass / (double)done.tried : 0;
}
