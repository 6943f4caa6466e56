/* What can happen to one side of a machine, worked out exactly on the game's graph. */
#ifndef PW_PLAYER_MATCHBOX_ODDS_H
#define PW_PLAYER_MATCHBOX_ODDS_H

#include "player/matchbox/graph.h"

typedef struct pw_odds {
    bool can_lose, can_draw;
    double loss_to_random, loss_to_best; /* NaN if repetition makes them depend on the history */
} pw_odds;

/* Memory to work in, and what is remembered from one question to the next. */
typedef struct pw_odds_solver pw_odds_solver;

/* For the caller to free; NULL if memory runs out. The graph must outlive it. */
pw_odds_solver *pw_odds_solver_new(const pw_graph *graph);

/* `beads` is what the nodes' `first_bead` points into. A node with no box plays any move. */
pw_odds pw_odds_of(pw_odds_solver *solver, const uint32_t *beads, int side);
/* The same as its `can_lose`, but quick enough to ask after every game. */
bool pw_odds_can_lose(pw_odds_solver *solver, const uint32_t *beads, int side);

#endif
