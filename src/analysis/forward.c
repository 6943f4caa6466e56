/* Proves claims by working forward from them, on a growing graph. Its leaves have the table's
 * distances, which flatter the winner, so every distance in it is a lower bound, and a draw is
 * certain. Each round expands the leaves that a claim rests on. The claim is proven once they are
 * all too near the end to meet a barred position. */
#include "analysis/appraiser.h"

#include "analysis/position_map.h"
#include "base/error.h"

#include <stdlib.h>

enum { ROUNDS_MAX = 512 };

/* A position that the table gives to one side. */
typedef struct node {
    pw_mapped mapped;
    uint32_t plies; /* to that side's win, or PW_NEVER */
    bool winner_moves, proven;
    int round;              /* in which it was last visited */
    int count;              /* of its children; 0 for a leaf */
    struct node **children; /* by the moves that keep the table's result */
    struct node *expanded_before;
} node;

typedef struct graph {
    pw_appraiser *appraiser;
    const pw_game *game;
    pw_position_map nodes;
    node *last_expanded;
    int round;
    int64_t last_lookup;
    bool stale; /* a leaf has turned out to be slower than the table says */
    bool failed;
    pw_error *error;
} graph;

/* The node that a winning or losing move leads to; NULL on failure. */
static node *node_after(graph *self, const void *state, pw_move_value move) {
    const pw_game *game = self->game;
    pw_state child;
    pw_child(game, state, move.move, &child);
    node *found = pw_position_map_find(&self->nodes, &child);
    if (!found && (found = pw_position_map_add(&self->nodes, &child, self->error))) {
        int winner = pw_winning_side(game, state, move.value);
        bool barred = pw_history_occurrences(self->appraiser->history, &child) >= 2;
        found->plies = barred ? PW_NEVER : move.value.plies - 1;
        found->winner_moves = game->turn(game, &child) == winner;
        found->proven = barred || found->plies <= self->appraiser->nearest_barred[winner];
    }
    self->failed |= !found;
    return found;
}

/* The winner's quickest child, a proven one if it can be, or the loser's slowest. */
static node *best_child(const node *parent) {
    node *best = parent->children[0];
    for (int i = 1; i < parent->count; i++) {
        node *child = parent->children[i];
        if (child->plies == best->plies ? child->proven
                                        : (child->plies < best->plies) == parent->winner_moves) {
            best = child;
        }
    }
    return best;
}

static uint32_t plies_by_children(const node *parent) {
    uint32_t plies = best_child(parent)->plies;
    return plies == PW_NEVER ? PW_NEVER : plies + 1;
}

static void expand(graph *self, node *leaf) {
    pw_analysis analysis;
    if (!pw_appraiser_look_up(self->appraiser, leaf->mapped.state, &analysis, self->error) ||
        !(leaf->children = (node **)pw_allocate(analysis.count, sizeof(node *), self->error))) {
        self->failed = true;
        return;
    }
    leaf->expanded_before = self->last_expanded;
    self->last_expanded = leaf;
    for (int i = 0; i < analysis.count; i++) {
        pw_move_value move = analysis.moves[i];
        if (i == 0 || move.value.result == analysis.moves[0].value.result) {
            leaf->children[leaf->count++] = node_after(self, leaf->mapped.state, move);
        }
    }
    self->stale |= !self->failed && plies_by_children(leaf) != leaf->plies;
}

static bool may_go_on(const graph *self) {
    return !self->failed && self->appraiser->lookups < self->last_lookup;
}

/* Expands the leaves that a node's distance rests on, and returns whether it is proven. */
static bool deepen(graph *self, node *here) {
    if (here->proven || here->round == self->round) {
        return here->proven;
    }
    here->round = self->round;
    if (!here->children) {
        if (may_go_on(self)) {
            expand(self, here);
        }
        return false;
    }
    if (here->winner_moves) {
        return here->proven = deepen(self, best_child(here));
    }
    bool all = true;
    for (int i = 0; i < here->count; i++) {
        all &= deepen(self, here->children[i]);
    }
    return here->proven = all;
}

/* Distances fall from PW_NEVER until none does, so a win that only goes round in circles is none.
 */
static void solve(graph *self) {
    for (node *here = self->last_expanded; here; here = here->expanded_before) {
        here->plies = here->proven ? here->plies : PW_NEVER;
    }
    for (bool fell = true; fell;) {
        fell = false;
        for (node *here = self->last_expanded; here; here = here->expanded_before) {
            uint32_t plies = here->proven ? here->plies : plies_by_children(here);
            fell |= plies < here->plies;
            here->plies = plies;
        }
    }
    for (node *here = self->last_expanded; here; here = here->expanded_before) {
        here->proven |= here->plies == PW_NEVER;
    }
    self->stale = false;
}

static void check(graph *self, node *const *roots, pw_effort effort, pw_claims *claims) {
    self->last_lookup = self->appraiser->lookups + effort.lookups;
    bool busy = true;
    for (int round = 0; round < ROUNDS_MAX && busy && !self->failed; round++) {
        /* A last round, which expands nothing, gathers the proofs that the one before completed. */
        bool last = !may_go_on(self);
        self->round++;
        busy = false;
        for (int i = 0; i < claims->analysis.count; i++) {
            if (roots[i] && pw_claim_is_wanted(claims, i, effort)) {
                deepen(self, roots[i]);
                busy = !last;
            }
        }
        if (self->stale && !self->failed) {
            solve(self);
        }
        for (int i = 0; i < claims->analysis.count; i++) {
            if (roots[i]) {
                pw_value *value = &claims->analysis.moves[i].value;
                *value = pw_value_after(value->result, roots[i]->plies);
                claims->proven[i] = roots[i]->proven;
            }
        }
    }
}

bool pw_check_forward(pw_appraiser *appraiser, pw_effort effort, pw_claims *claims,
                      pw_error *error) {
    const pw_game *game = pw_history_game(appraiser->history);
    graph self = {appraiser, game, .nodes = {game->state_size, .record_size = sizeof(node)},
                  .error = error};
    node *roots[PW_MOVES_MAX] = {0};
    for (int i = 0; i < claims->analysis.count; i++) {
        if (!claims->proven[i]) {
            roots[i] =
                node_after(&self, pw_history_now(appraiser->history), claims->analysis.moves[i]);
        }
    }
    check(&self, roots, (pw_effort){effort.lookups, .best_only = true}, claims);
    if (!effort.best_only) {
        check(&self, roots, effort, claims);
    }
    for (node *here = self.last_expanded; here; here = here->expanded_before) {
        free((void *)here->children);
    }
    pw_position_map_release(&self.nodes);
    return !self.failed;
}
