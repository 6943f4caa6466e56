/* A position's children: those whose values are known, and those that share its tier. */
#include "solve/generic/work.h"

#include <stdlib.h>

static size_t next_cell(const tier_work *work, uint32_t tier) {
    size_t cell = (tier * 0x9e3779b1U >> 16) % NEXT_CELLS;
    while (work->next[cell] && work->next[cell]->number != tier) {
        cell = (cell + 1) % NEXT_CELLS;
    }
    return cell;
}

void pw_index_next_tiers(tier_work *work) {
    uint32_t next[PW_NEXT_TIERS_MAX];
    for (int i = work->game->next_tiers(work->game, work->tier->number, next); i-- > 0;) {
        work->next[next_cell(work, next[i])] = work->job->cache->tiers[next[i]];
    }
}

/* One position's children while they are looked at. They lie in the worker's `children`. */
typedef struct expansion {
    worker *self;
    const void *parent;
    int mover;          /* NO_MOVER where no move keeps the turn */
    int64_t least_rank; /* of the values that are known, for the mover's opponent */
    bool any_unknown;
    int outside;
    struct {
        const void *state;
        uint32_t tier;
    } outside_children[PW_MOVES_MAX];
} expansion;

static const int64_t NO_RANK = INT64_MAX, RANK_OF_ENDED = (int64_t)1 << 32;

enum { NO_MOVER = -1 };

static inline bool keeps_turn(const expansion *all, const void *child) {
    const pw_game *game = all->self->work->game;
    return all->mover != NO_MOVER && game->turn(game, child) == all->mover;
}

static inline void consider(expansion *all, const void *child, pw_value value) {
    int64_t rank = pw_value_rank(value);
    /* Whose turn it is there matters only if the value could be the best for either side. */
    if (-llabs(rank) < all->least_rank) {
        rank = rank && keeps_turn(all, child) ? -rank : rank;
        all->least_rank = rank < all->least_rank ? rank : all->least_rank;
    }
}

/* Any value will do for now: gaps.c withdraws whatever rests on it. */
static void consider_unknown(expansion *all) {
    all->any_unknown = all->self->saw_gap = true;
    consider(all, NULL, (pw_value){PW_DRAW, 0});
}

static bool begin(expansion *all, worker *self, const void *state, pw_move *moves, int *count) {
    const pw_game *game = self->work->game;
    all->self = self;
    all->parent = state;
    all->mover = game->alternates ? NO_MOVER : game->turn(game, state);
    all->least_rank = NO_RANK;
    all->any_unknown = false;
    all->outside = 0;
    *count = game->moves(game, state, moves);
    return *count > 0 ||
           pw_generic_blame(game, state, "the game goes on but has no move", self->error);
}

static inline void *child_at(const worker *self, int place) {
    return self->children + (size_t)place * self->work->stride;
}

/* Returns whether the child stays in the tier, and else lists it. */
static inline bool stays_inside(expansion *all, const void *child) {
    const tier_work *work = all->self->work;
    uint32_t tier = work->game->tier(work->game, child);
    bool inside = tier == work->tier->number;
    all->outside_children[all->outside].state = child;
    all->outside_children[all->outside].tier = tier;
    all->outside += !inside;
    return inside;
}

static bool blame_slot(const expansion *all, const pw_cached_tier *cached, const void *child) {
    const pw_game *game = all->self->work->game;
    pw_error *error = all->self->error;
    return cached ? pw_generic_blame(game, child, "the index is not below tier_size", error)
                  : pw_generic_blame(game, all->parent,
                                     "a move leads to a tier that next_tiers leaves out", error);
}

/* Reads the values in lower tiers, starting all the reads before waiting for any. */
static bool read_outside_children(expansion *all) {
    const tier_work *work = all->self->work;
    const pw_game *game = work->game;
    const pw_tier *tiers[PW_MOVES_MAX];
    uint64_t slots[PW_MOVES_MAX];
    for (int i = 0; i < all->outside; i++) {
        const void *child = all->outside_children[i].state;
        const pw_cached_tier *cached = work->next[next_cell(work, all->outside_children[i].tier)];
        slots[i] = cached || game->index ? slot_in(game, cached, child) : 0;
        tiers[i] = cached && slots[i] < cached->tier.count ? &cached->tier : NULL;
        if (tiers[i]) {
            __builtin_prefetch((char *)tiers[i]->codes + slots[i] * (size_t)tiers[i]->code_bytes);
        } else if (slots[i] != PW_NO_INDEX) {
            return blame_slot(all, cached, child);
        }
    }
    for (int i = 0; i < all->outside; i++) {
        pw_value value = tiers[i] ? pw_tier_value(tiers[i], slots[i]) : value_of(CODE_UNKNOWN);
        if (value.result == PW_UNDECIDED) {
            consider_unknown(all);
        } else {
            consider(all, all->outside_children[i].state, value);
        }
    }
    return true;
}

static bool conclude(expansion *all, children *found) {
    if (!read_outside_children(all)) {
        return false;
    }
    int64_t rank = all->least_rank;
    found->any_outside = rank != NO_RANK;
    found->any_unknown = all->any_unknown;
    found->best = (pw_value){PW_DRAW, 0};
    if (found->any_outside && rank != 0) {
        /* Past the limit the distance stands still, and widening the codes then fails. */
        int64_t plies = RANK_OF_ENDED - (rank < 0 ? -rank : rank);
        found->best = (pw_value){rank < 0 ? PW_WIN : PW_LOSS,
                                 (uint32_t)(plies < PLIES_MAX ? plies : PLIES_MAX) + 1};
    }
    return true;
}

/* Makes the children and keeps those that have slots. None matters beside a win on the spot. */
static int make_children(expansion *all, const pw_move *moves, int count) {
    const worker *self = all->self;
    const tier_work *work = self->work;
    const pw_game *game = work->game;
    int kept = 0;
    for (int i = 0; i < count; i++) {
        void *child = child_at(self, kept);
        pw_value value;
        copy_state(work, child, all->parent);
        game->apply(game, child, moves[i]);
        if (!pw_plain_value(game, child, &value)) {
            kept++;
            continue;
        }
        consider(all, child, value);
        if (all->least_rank == -RANK_OF_ENDED) {
            return 0;
        }
    }
    return kept;
}

bool pw_expand(worker *self, const void *state, bool want_slots, children *found) {
    const tier_work *work = self->work;
    expansion all;
    pw_move moves[PW_MOVES_MAX];
    int count;
    if (!begin(&all, self, state, moves, &count)) {
        return false;
    }
    count = make_children(&all, moves, count);
    found->inside = 0;
    for (int i = 0; i < count; i++) {
        const void *child = child_at(self, i);
        if (!stays_inside(&all, child)) {
            continue;
        }
        bool extra_turn = keeps_turn(&all, child);
        uint64_t slot = want_slots ? slot_in(work->game, work->job->cached, child) : 0;
        self->saw_extra_turn |= extra_turn;
        if (slot < work->tier->count) {
            found->slots[found->inside] = slot;
            found->extra_turns[found->inside++] = extra_turn;
        } else if (slot == PW_NO_INDEX) {
            consider_unknown(&all);
        } else {
            return blame_slot(&all, work->job->cached, child);
        }
    }
    return conclude(&all, found);
}

bool pw_all_inside_lose(worker *self, const void *state, uint32_t ply, bool *all_lose,
                        children *found) {
    const tier_work *work = self->work;
    const pw_game *game = work->game;
    expansion all;
    pw_move moves[PW_MOVES_MAX];
    int count;
    *all_lose = false;
    if (!begin(&all, self, state, moves, &count)) {
        return false;
    }
    for (int i = 0; i < count; i++) {
        void *child = child_at(self, i);
        pw_value value;
        copy_state(work, child, state);
        game->apply(game, child, moves[i]);
        if (pw_plain_value(game, child, &value)) {
            consider(&all, child, value);
        } else if (stays_inside(&all, child)) {
            uint64_t slot = slot_in(game, work->job->cached, child);
            uint32_t code = slot < work->tier->count ? load_code(work->tier, slot) : CODE_UNKNOWN;
            if (!is_final_win(for_opponent(code, work->extra_turns && keeps_turn(&all, child)),
                              ply)) {
                return true;
            }
        }
    }
    *all_lose = true;
    return conclude(&all, found);
}
