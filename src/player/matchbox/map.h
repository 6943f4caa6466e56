/* A small game laid out whole: every position that can be reached, and where each move leads.
 * Boxes are listed from it, and a machine's chances are worked out on it. */
#ifndef PW_PLAYER_MATCHBOX_MAP_H
#define PW_PLAYER_MATCHBOX_MAP_H

#include "player/matchbox/positions.h"

#include <plywise/history.h>

enum { PW_MAP_MAX = 200000 };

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
} pw_node;

/* Node 0 is the start, and nodes come in the order of the first step at which they can arise. */
typedef struct pw_map {
    pw_positions positions;
    PW_ARRAY(pw_node) nodes;
    PW_ARRAY(pw_edge) edges;
    /* For each position, how many moves side 0 has made on the first way there. */
    PW_ARRAY(int32_t) first_side_moves;
} pw_map;

/* How many moves the side to move has made on the first way to a node. */
int pw_map_own_moves(const pw_map *map, int32_t node);

/* Whether who can win depends on more than the map. A whole position that draws by coming again
 * does not change that. */
static inline bool pw_history_matters(const pw_game *game) {
    return !game->acyclic &&
           (game->repetition == PW_REPEATER_LOSES || game->repetition_size < game->state_size);
}

/* Tells positions apart as `like` does. NULL if there are too many of them, or too little memory.
 */
pw_map *pw_map_new(const pw_positions *like);
void pw_map_free(pw_map *map);

/* Ties a box to its node, if it has one, and puts that node's edges in the order of `moves`. */
void pw_map_link(pw_map *map, const void *state, int step, const pw_move *moves,
                 int32_t first_bead);

#endif
