/* Proves claims by working forward from them, on a growing graph. Its leaves have the table's
 * distances, which flatter the winner, so every distance in it is a lower bound, and a draw is
 * certain. Each round expands the leaves that a claim rests on. The claim is proven once they are
 * all too near the end to meet a barred position. */
#include "analysis/appraiser.h"

#include "base/array.h"
#include "base/set.h"

#include <stdlib.h>
#include <string.h>

enum { ROUNDS_MAX = 512 };

/* A position that the table gives to one side. */
typedef struct node {
    uint32_t plies; /* to that side's win, or PW_NEVER */
    bool winner_moves, proven;
    int round;           /* in which it was last visited */
    uint32_t first, end; /* of its edges: the moves that keep the table's result. A leaf has none */
} node;

typedef struct graph {
    pw_appraiser *appraiser;
    const pw_game *game;
    pw_set positions;
    PW_ARRAY(node) nodes; /* by the position's number */
    PW_ARRAY(uint32_t) edges, expanded;
    int round;
    int64_t last_lookup;
    bool stale; /* a leaf has turned out to be slower than the table says */
    bool failed;
    pw_error *error;
} graph;

/* The number of the node that a winning or losing move leads to, unless it fails. */
static uint32_t node_after(graph *self, const void *state, pw_move_value move) {
    const pw_game *game = self->game;
    pw_state child;
    pw_child(game, state, move.move, &child);
    uint32_t number = pw_set_add(&self->positions, &child, self->error);
    self->failed |= number == PW_NOT_IN_SET || !pw_array_reserve(&self->nodes, 1, self->error);
    if (!self->failed && number == self->nodes.count) {
        int winner = pw_winning_side(game, state, move.value);
        bool barred = pw_history_occurrences(self->appraiser->history, &child) >= 2;
        uint32_t plies = barred ? PW_NEVER : move.value.plies - 1;
        self->nodes.at[self->nodes.count++] =
            (node){plies, game->turn(game, &child) == winner,
                   .proven = barred || plies <= self->appraiser->nearest_barred[winner]};
    }
    return number;
}

/* The winner's quickest child, a proven one if it can be, or the loser's slowest. */
static uint32_t best_child(const graph *self, const node *parent) {
    const node *best = &self->nodes.at[self->edges.at[parent->first]];
    for (uint32_t edge = parent->first + 1; edge < parent->end; edge++) {
        const node *child = &self->nodes.at[self->edges.at[edge]];
        if (child->plies == best->plies ? child->proven
                                        : (child->plies < best->plies) == parent->winner_moves) {
            best = child;
        }
    }
    return (uint32_t)(best - self->nodes.at);
}

static uint32_t plies_by_children(const graph *self, const node *parent) {
    uint32_t plies = self->nodes.at[best_child(self, parent)].plies;
    return plies == PW_NEVER ? PW_NEVER : plies + 1;
}

static void expand(graph *self, uint32_t number) {
    pw_state state;
    pw_analysis analysis;
    uint32_t first = (uint32_t)self->edges.count;
    memcpy(&state, pw_set_key(&self->positions, number), self->game->state_size);
    self->failed = !pw_appraiser_look_up(self->appraiser, &state, &analysis, self->error) ||
                   !pw_array_reserve(&self->edges, (size_t)analysis.count, self->error) ||
                   !pw_array_reserve(&self->expanded, 1, self->error);
    for (int i = 0; !self->failed && i < analysis.count; i++) {
        if (analysis.moves[i].value.result == analysis.moves[0].value.result) {
            self->edges.at[self->edges.count++] = node_after(self, &state, analysis.moves[i]);
        }
    }
    if (!self->failed) {
        node *leaf = &self->nodes.at[number];
        leaf->first = first;
        leaf->end = (uint32_t)self->edges.count;
        self->expanded.at[self->expanded.count++] = number;
        self->stale |= plies_by_children(self, leaf) != leaf->plies;
    }
}

static bool may_go_on(const graph *self) {
    return !self->failed && pw_appraiser_may_look(self->appraiser, self->last_lookup);
}

/* Expands the leaves that a node's distance rests on, and returns whether it is proven. */
static bool deepen(graph *self, uint32_t number) {
    node here = self->nodes.at[number]; /* a copy, for the nodes move as they grow */
    if (here.proven || here.round == self->round) {
        return here.proven;
    }
    self->nodes.at[number].round = self->round;
    if (here.first == here.end) {
        if (may_go_on(self)) {
            expand(self, number);
        }
        return false;
    }
    bool proven = !here.winner_moves || deepen(self, best_child(self, &here));
    for (uint32_t edge = here.first; !here.winner_moves && edge < here.end; edge++) {
        proven &= deepen(self, self->edges.at[edge]);
    }
    return self->nodes.at[number].proven = proven;
}

/* Distances fall from PW_NEVER until none does, so a win that only goes in circles is none. */
static void solve(graph *self) {
    for (size_t i = 0; i < self->expanded.count; i++) {
        node *here = &self->nodes.at[self->expanded.at[i]];
        here->plies = here->proven ? here->plies : PW_NEVER;
    }
    for (bool fell = true; fell;) {
        fell = false;
        for (size_t i = self->expanded.count; i-- > 0;) {
            node *here = &self->nodes.at[self->expanded.at[i]];
            uint32_t plies = here->proven ? here->plies : plies_by_children(self, here);
            fell |= plies < here->plies;
            here->plies = plies;
        }
    }
    for (size_t i = 0; i < self->expanded.count; i++) {
        node *here = &self->nodes.at[self->expanded.at[i]];
        here->proven |= here->plies == PW_NEVER;
    }
    self->stale = false;
}

static void check(graph *self, const uint32_t *roots, pw_effort effort, pw_appraisal *claims) {
    self->last_lookup = self->appraiser->lookups + effort.lookups;
    bool busy = true;
    for (int round = 0; round < ROUNDS_MAX && busy && !self->failed; round++) {
        /* A last round, which expands nothing, gathers the proofs that the one before completed. */
        bool last = !may_go_on(self);
        self->round++;
        busy = false;
        for (int i = 0; i < claims->analysis.count; i++) {
            if (pw_claim_is_wanted(claims, i, effort)) {
                deepen(self, roots[i]);
                busy = !last;
            }
        }
        if (self->stale && !self->failed) {
            solve(self);
        }
        for (int i = 0; i < claims->analysis.count; i++) {
            if (!claims->move_proven[i]) {
                pw_value *value = &claims->analysis.moves[i].value;
                *value = pw_value_after(value->result, self->nodes.at[roots[i]].plies);
                claims->move_proven[i] = self->nodes.at[roots[i]].proven;
            }
        }
    }
}

bool pw_check_forward(pw_appraiser *appraiser, pw_effort effort, pw_appraisal *claims,
                      pw_error *error) {
    const pw_game *game = pw_history_game(appraiser->history);
    graph self = {appraiser, game, .positions.key_size = game->state_size, .error = error};
    uint32_t roots[PW_MOVES_MAX] = {0};
    if (!pw_array_reserve(&self.nodes, PW_MOVES_MAX, error)) {
        return false;
    }
    for (int i = 0; i < claims->analysis.count; i++) {
        if (!claims->move_proven[i]) {
            roots[i] =
                node_after(&self, pw_history_now(appraiser->history), claims->analysis.moves[i]);
        }
    }
    check(&self, roots, (pw_effort){effort.lookups, .best_only = true}, claims);
    if (!effort.best_only) {
        check(&self, roots, effort, claims);
    }
    pw_set_release(&self.positions);
    free(self.nodes.at);
    free(self.edges.at);
    free(self.expanded.at);
    return !self.failed;
}
