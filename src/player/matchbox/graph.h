/* The graph of a small game: every position that can be reached, and where each move leads.
 * Boxes are listed from it, and a machine's chances are worked out on it. */
#ifndef PW_PLAYER_MATCHBOX_GRAPH_H
#define PW_PLAYER_MATCHBOX_GRAPH_H

#include "base/array.h"
#include "base/set.h"

#include <plywise/history.h>

enum { PW_GRAPH_MAX = 200000, PW_ABSENT = -1 };

/* Positions, as a machine tells them apart. A key is a state, padded to whole words, and then the
 * step if steps are apart. */
typedef struct pw_positions {
    const pw_game *game;
    bool mirrors_apart, steps_apart;
    pw_set set;
} pw_positions;

pw_positions pw_no_positions(const pw_game *game, bool mirrors_apart, bool steps_apart);
/* The number of the position or, unless mirrors are apart, of its image under `symmetry`; else
 * PW_ABSENT. */
int32_t pw_positions_find(const pw_positions *positions, const void *state, int step,
                          int *symmetry);
bool pw_positions_add(pw_positions *positions, const void *state, int step, pw_error *error);

/* Where a move leads: the number of a node, or, below 0, the end of the game. */
typedef int32_t pw_edge;

static inline pw_edge pw_edge_to_end(pw_winner winner) {
    return -1 - winner;
}

typedef struct pw_node {
    uint32_t first_edge;
    int32_t first_bead; /* of its box in the machine, or PW_ABSENT */
    uint16_t count;     /* of its edges */
    uint8_t side;
    int step, own_moves; /* on the first way here; those are the moves of `side` */
} pw_node;

/* Node 0 is the start, and nodes come in the order of the first step at which they can arise. */
typedef struct pw_graph {
    pw_positions positions;
    PW_ARRAY(pw_node) nodes;
    PW_ARRAY(pw_edge) edges;
} pw_graph;

/* Whether who can win depends on more than the graph. It does not where a repetition draws, and
 * takes all of a position. */
static inline bool pw_history_matters(const pw_game *game) {
    return !game->acyclic &&
           (game->repetition == PW_REPEATER_LOSES || game->repetition_size < game->state_size);
}

/* Tells positions apart as `like` does. NULL if there are too many, or too little memory. */
pw_graph *pw_graph_new(const pw_positions *like);
void pw_graph_free(pw_graph *graph);

/* Ties a box to its node, if it has one, and puts that node's edges in the order of `moves`. */
void pw_graph_link(pw_graph *graph, const void *state, int step, const pw_move *moves,
                   int32_t first_bead);

#endif
