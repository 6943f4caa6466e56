/* A position's children, sorted into those whose values are known and those that share its tier. */
#include "solve/generic/work.h"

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
        work->next[next_cell(work, next[i])] = work->job->shelf->held[next[i]];
    }
}

/* The child that is worst for the side that moves there. */
typedef struct worst_child {
    int64_t rank;
    pw_value value;
} worst_child;

static inline void consider(worst_child *worst, pw_value value) {
    int64_t rank = pw_value_rank(value);
    if (rank < worst->rank) {
        *worst = (worst_child){rank, value};
    }
}

/* Makes the children and keeps those that have slots. None matters beside a win on the spot. */
static int make_children(const worker *self, const void *state, const pw_move *moves, int count,
                         worst_child *worst) {
    const tier_work *work = self->work;
    const pw_game *game = work->game;
    int kept = 0;
    for (int i = 0; i < count; i++) {
        void *child = self->children + (size_t)kept * work->stride;
        pw_value value;
        copy_state(work, child, state);
        game->apply(game, child, moves[i]);
        if (!plain_value(game, child, &value)) {
            kept++;
            continue;
        }
        consider(worst, value);
        if (value.result == PW_LOSS && value.plies == 0) {
            return 0;
        }
    }
    return kept;
}

/* A child with no slot cannot be reached, so neither can its parent, and any value will do. */
static const pw_value UNREACHABLE = {PW_DRAW, 0};

bool pw_sort_children(worker *self, const void *state, bool want_slots, children *found) {
    const tier_work *work = self->work;
    const pw_game *game = work->game;
    pw_move moves[PW_MOVES_MAX];
    int count = game->moves(game, state, moves);
    if (count < 1) {
        return pw_generic_blame(game, state, "the game goes on but has no move", self->error);
    }
    worst_child worst = {INT64_MAX, UNREACHABLE};
    count = make_children(self, state, moves, count, &worst);

    /* All the reads are started before any is waited for. */
    struct {
        const pw_tier *tier;
        uint64_t slot;
    } lower[PW_MOVES_MAX];
    int lower_count = 0;
    found->inside = 0;
    for (int i = 0; i < count; i++) {
        const void *child = self->children + (size_t)i * work->stride;
        uint32_t tier = game->tier(game, child);
        bool inside = tier == work->tier->number;
        if (inside && !want_slots) {
            found->inside++;
            continue;
        }
        const pw_held *held = inside ? work->job->held : work->next[next_cell(work, tier)];
        uint64_t slot = held || game->index ? slot_in(game, held, child) : 0;
        if (slot == PW_NO_INDEX) {
            consider(&worst, UNREACHABLE);
        } else if (!held) {
            return pw_generic_blame(
                game, state, "a move leads to a tier that next_tiers leaves out", self->error);
        } else if (slot >= held->tier.count) {
            return pw_generic_blame(game, child, "the index is not below tier_size", self->error);
        } else if (inside) {
            found->slots[found->inside++] = slot;
        } else {
            __builtin_prefetch((char *)held->tier.codes + slot * (size_t)held->tier.code_bytes);
            lower[lower_count].tier = &held->tier;
            lower[lower_count++].slot = slot;
        }
    }
    for (int i = 0; i < lower_count; i++) {
        consider(&worst, pw_tier_value(lower[i].tier, lower[i].slot));
    }
    found->any_outside = worst.rank != INT64_MAX;
    /* Past the limit the distance stands still, and widening the codes then fails. */
    worst.value.plies = worst.value.plies < PLIES_MAX ? worst.value.plies : PLIES_MAX;
    found->best = pw_value_before(worst.value);
    return true;
}
