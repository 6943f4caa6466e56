/* Games for testing solvers: a token on a graph, whose values are worked out the slow, plain way.
 * Each room has a mirror image. A state is a room's number, times two, plus one for the image. */
#ifndef TESTS_MAZE_H
#define TESTS_MAZE_H

#include <plywise/game.h>

/* What the game tells the solver, beyond its rules. */
enum {
    MAZE_INDEX = 1,
    MAZE_FOLDED = 2, /* mirror images share a slot */
    MAZE_SYMMETRY = 4,
    MAZE_TIERS = 8,
    MAZE_UNMOVES = 16,
    MAZE_SHORTCUTS = 32,
    MAZE_ACYCLIC = 64, /* the graph is made so, too */
    MAZE_ALL_HINTS = 127,
    /* What the graph is like. */
    MAZE_EXTRA_TURNS = 128,
    MAZE_CORRIDORS = 256, /* distances outgrow a byte */
    MAZE_GAPS = 512,      /* some rooms that cannot be reached have no slot */
    MAZE_ALL_KINDS = 1023,
};

/* Seeded. Games end in wins, losses and draws, and may go on for ever. */
pw_game *maze_random(uint32_t rooms, unsigned hints, uint64_t seed);
/* The start is `rooms` − 1 plies from the end. Unless it is acyclic, the winner may step back. */
pw_game *maze_ladder(uint32_t rooms, unsigned hints);

uint32_t maze_rooms(const pw_game *game);
pw_value maze_value(const pw_game *game, uint32_t room);
bool maze_is_reachable(const pw_game *game, uint32_t room);

#endif
