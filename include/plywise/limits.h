/* How far a search may go, and what it tells on the way. */
#ifndef PLYWISE_LIMITS_H
#define PLYWISE_LIMITS_H

#include <plywise/game.h>

enum { PW_LINE_MAX = 128, PW_SCORE_WIN = 30000, PW_SCORE_PROVEN = 20000 };

/* What a search has found so far. */
typedef struct pw_thought {
    int depth;
    int score; /* for the mover; past ±PW_SCORE_PROVEN it is ±(PW_SCORE_WIN − plies to the end) */
    uint64_t nodes;
    double seconds;
    int length;
    pw_move line[PW_LINE_MAX];
} pw_thought;

/* Bounds on one choice, on top of the player's own. Zero means none. */
typedef struct pw_limits {
    int depth;
    uint64_t nodes;
    int move_ms;
    int clock_ms, increment_ms; /* the mover's time for the rest of the game */
    int other_clock_ms;         /* the opponent's, to pass on to an outside engine */
    bool infinite;              /* drop the player's own bounds: search until `stop` says so */
    /* Polled while searching; on true the best move so far is chosen. */
    bool (*stop)(void *context);
    /* Told of each finished depth. */
    void (*think)(void *context, const pw_thought *thought);
    void *context;
} pw_limits;

#endif
