/* Where the third occurrence draws, the quickest win never comes to a position twice. So a position
 * is worth what it is in the game whose barred positions are draws, whatever the way to it.
 *
 * That game is solved on a growing graph. Its leaves have the table's distances, which flatter the
 * winner, so every distance in it is a lower bound, and a draw is certain. Each round expands the
 * leaves that a claim rests on. It is proven once they are all too near the end to be barred. */
#include "analysis/appraiser.h"

#include "base/error.h"

#include <stdlib.h>
#include <string.h>
#include <xxhash.h>

enum { ROUNDS_MAX = 512, BUCKETS = 1 << 13, NONE = 0 };
#define NEVER UINT32_MAX

/* A position that the table gives to one side. Nodes are numbered from 1. */
typedef struct node {
    uint32_t plies; /* to that side's win, or NEVER */
    int winner;
    bool winner_moves, proven;
    int round;             /* in which it was last visited */
    int first_edge, edges; /* the moves that keep the table's result; none for a leaf */
    int next_in_bucket;
} node;

typedef struct graph {
    pw_appraiser *appraiser;
    const pw_game *game;
    node *nodes;
    uint64_t *states; /* of the nodes */
    size_t state_words;
    int *edges, *buckets;
    int node_count, edge_count;
    int round;
    int64_t last_lookup;
    bool stale; /* a leaf has turned out to be slower than the table says */
    bool failed;
    pw_error *error;
} graph;

static void *state_of(const graph *self, int number) {
    return self->states + (size_t)number * self->state_words;
}

/* The node that a winning or losing move leads to. */
static int node_after(graph *self, const void *state, pw_move_value move) {
    const pw_game *game = self->game;
    pw_state child;
    pw_child(game, state, move.move, &child);
    int *bucket = &self->buckets[XXH3_64bits(&child, game->state_size) % BUCKETS];
    for (int known = *bucket; known != NONE; known = self->nodes[known].next_in_bucket) {
        if (memcmp(state_of(self, known), &child, game->state_size) == 0) {
            return known;
        }
    }
    int winner = pw_winning_side(game, state, move.value);
    uint32_t plies = move.value.plies - 1;
    bool barred = plies > 0 && pw_history_occurrences(self->appraiser->history, &child) >= 2;
    int number = ++self->node_count;
    memcpy(state_of(self, number), &child, game->state_size);
    self->nodes[number] = (node){
        .plies = barred ? NEVER : plies,
        .winner = winner,
        .winner_moves = game->turn(game, &child) == winner,
        .proven = barred || plies <= self->appraiser->nearest_barred[winner],
        .next_in_bucket = *bucket,
    };
    return *bucket = number;
}

/* The winner's quickest child, a proven one if it can be, or the loser's slowest. */
static int best_child(const graph *self, const node *parent) {
    int best = self->edges[parent->first_edge];
    for (int i = 1; i < parent->edges; i++) {
        int number = self->edges[parent->first_edge + i];
        const node *child = &self->nodes[number];
        if (child->plies == self->nodes[best].plies
                ? child->proven
                : (child->plies < self->nodes[best].plies) == parent->winner_moves) {
            best = number;
        }
    }
    return best;
}

static uint32_t plies_by_children(const graph *self, const node *parent) {
    uint32_t plies = self->nodes[best_child(self, parent)].plies;
    return plies == NEVER ? NEVER : plies + 1;
}

static void expand(graph *self, int number) {
    pw_analysis analysis;
    if (!pw_appraiser_look_up(self->appraiser, state_of(self, number), &analysis, self->error)) {
        self->failed = true;
        return;
    }
    node *leaf = &self->nodes[number];
    leaf->first_edge = self->edge_count;
    for (int i = 0; i < analysis.count; i++) {
        if (analysis.moves[i].value.result == (leaf->winner_moves ? PW_WIN : PW_LOSS)) {
            self->edges[self->edge_count++] =
                node_after(self, state_of(self, number), analysis.moves[i]);
            leaf->edges++;
        }
    }
    self->stale |= leaf->edges > 0 && plies_by_children(self, leaf) != leaf->plies;
}

static bool may_go_on(const graph *self) {
    return !self->failed && self->appraiser->lookups < self->last_lookup;
}

/* Expands the leaves that a node's distance rests on, and returns whether it is proven. */
static bool deepen(graph *self, int number) {
    node *here = &self->nodes[number];
    if (here->proven || here->round == self->round) {
        return here->proven;
    }
    here->round = self->round;
    if (here->edges == 0) {
        if (may_go_on(self)) {
            expand(self, number);
        }
        return false;
    }
    if (here->winner_moves) {
        return here->proven = deepen(self, best_child(self, here));
    }
    bool all = true;
    for (int i = 0; i < here->edges; i++) {
        all &= deepen(self, self->edges[here->first_edge + i]);
    }
    return here->proven = all;
}

static bool is_open(const node *here) {
    return here->edges > 0 && !here->proven;
}

/* Distances fall from NEVER until none does, so a win that only goes round in circles is none. */
static void solve(graph *self) {
    for (node *here = self->nodes + self->node_count; here > self->nodes; here--) {
        here->plies = is_open(here) ? NEVER : here->plies;
    }
    for (bool fell = true; fell;) {
        fell = false;
        for (node *here = self->nodes + self->node_count; here > self->nodes; here--) {
            uint32_t plies = is_open(here) ? plies_by_children(self, here) : here->plies;
            fell |= plies < here->plies;
            here->plies = plies;
        }
    }
    for (node *here = self->nodes + self->node_count; here > self->nodes; here--) {
        here->proven |= here->plies == NEVER;
    }
    self->stale = false;
}

static void read_claims(const graph *self, const int *roots, pw_claims *claims) {
    for (int i = 0; i < claims->analysis.count; i++) {
        if (!claims->proven[i]) {
            const node *root = &self->nodes[roots[i]];
            pw_value *value = &claims->analysis.moves[i].value;
            *value = root->plies == NEVER ? (pw_value){PW_DRAW, 0}
                                          : (pw_value){value->result, root->plies + 1};
            claims->proven[i] = root->proven;
        }
    }
}

static void check(graph *self, const int *roots, pw_effort effort, pw_claims *claims) {
    self->last_lookup = self->appraiser->lookups + effort.lookups;
    bool busy = true;
    for (int round = 0; round < ROUNDS_MAX && busy; round++) {
        /* A last round, which expands nothing, gathers the proofs that the one before completed. */
        bool last = !may_go_on(self);
        self->round++;
        busy = false;
        for (int i = 0; i < claims->analysis.count; i++) {
            if (!claims->proven[i] && (!effort.best_only || pw_claim_may_be_best(claims, i))) {
                deepen(self, roots[i]);
                busy = !last;
            }
        }
        if (self->stale) {
            solve(self);
        }
        read_claims(self, roots, claims);
    }
}

bool pw_check_by_graph(pw_appraiser *appraiser, pw_effort effort, pw_claims *claims,
                       pw_error *error) {
    const pw_game *game = pw_history_game(appraiser->history);
    /* A look-up makes at most one node and one edge, and each pass may overrun by a position. */
    size_t room = 2 * (size_t)effort.lookups + 3 * (size_t)PW_MOVES_MAX + 1;
    graph self = {appraiser, game, .state_words = (game->state_size + 7) / 8, .error = error};
    self.failed = !(self.nodes = pw_allocate(room, sizeof *self.nodes, error)) ||
                  !(self.states = pw_allocate(room, 8 * self.state_words, error)) ||
                  !(self.edges = pw_allocate(room, sizeof *self.edges, error)) ||
                  !(self.buckets = pw_allocate(BUCKETS, sizeof *self.buckets, error));
    if (!self.failed) {
        int roots[PW_MOVES_MAX] = {0};
        for (int i = 0; i < claims->analysis.count; i++) {
            if (!claims->proven[i]) {
                roots[i] = node_after(&self, pw_history_now(appraiser->history),
                                      claims->analysis.moves[i]);
            }
        }
        check(&self, roots, (pw_effort){effort.lookups, true}, claims);
        if (!effort.best_only) {
            check(&self, roots, effort, claims);
        }
    }
    free(self.nodes);
    free(self.states);
    free(self.edges);
    free(self.buckets);
    return !self.failed;
}
