/* Players: anything that chooses moves. */
#ifndef PLYWISE_PLAYER_H
#define PLYWISE_PLAYER_H

#include <plywise/history.h>
#include <plywise/table.h>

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

#define PW_RESIGN UINT32_MAX

typedef struct pw_player_options {
    pw_table *table; /* NULL if there is none; else it must outlive the player */
    uint64_t seed;   /* the same seed gives the same choices, unless time limits them */
    int threads;     /* for a search; default 1 */
    int timeout_ms;  /* how long an outside engine may keep silent past its time; default 10,000 */
} pw_player_options;

/* Belongs to one thread at a time. To make a kind of your own, put one first in a struct. */
typedef struct pw_player pw_player;
struct pw_player {
    /* Sets `move` to a legal move or PW_RESIGN. The game is not over; `limits` is not NULL. */
    bool (*choose)(pw_player *player, const pw_history *history, const pw_limits *limits,
                   pw_move *move, pw_error *error);
    /* Optional: forgets the last game, and draws the next one's chances from `seed`. */
    void (*new_game)(pw_player *player, uint64_t seed);
    void (*free)(pw_player *player);
};

/* Whether the player that `spec` names plays from the game's table. */
PW_API bool pw_player_needs_table(const char *spec);

/* `spec` is "random", "perfect", "tricky", "strength:S", "search", "search:depth=D",
 * "search:time=MS", "matchbox:FILE" or "ugi:COMMAND". The last two read a file and run a command,
 * so do not pass on a spec from someone you do not trust. */
PW_API pw_player *pw_player_open(const pw_game *game, const char *spec,
                                 const pw_player_options *options, pw_error *error);
PW_API void pw_player_close(pw_player *player);
PW_API void pw_player_new_game(pw_player *player, uint64_t seed);

/* Chooses a move, or PW_RESIGN. `limits` may be NULL. Fails with PW_ERROR_INPUT if the game is
 * over, or if an outside engine crashes, hangs, floods its output or gives an illegal move; the
 * engine is then started anew for the next choice. */
PW_API bool pw_player_choose(pw_player *player, const pw_history *history, const pw_limits *limits,
                             pw_move *move, pw_error *error);

#endif
