/* The one engine behind every protocol: a game in progress, and a player that thinks about it. */
#ifndef PROTOCOL_ENGINE_H
#define PROTOCOL_ENGINE_H

#include "common/players.h"

#include <plywise/match.h>
#include <pthread.h>
#include <semaphore.h>
#include <stdatomic.h>

typedef struct app_engine app_engine;

/* What a protocol hears of a search, on the search's thread. */
typedef struct engine_listener {
    void (*thought)(const app_engine *engine, const pw_thought *thought);
    void (*failed)(const pw_error *fault);
    /* Comes last: with a move or PW_RESIGN, or with NULL after a failure. */
    void (*chosen)(const app_engine *engine, const pw_move *move);
} engine_listener;

/* Begins zeroed but for the first group. */
struct app_engine {
    app_players players; /* the game, and its table */
    const char *spec;
    uint64_t seed;
    int threads; /* of a search */

    pw_player *player;
    pw_record record; /* moves go through the referee; there may be no history */

    bool thinking; /* until engine_wait; meanwhile nothing above may change */
    pw_limits limits;
    engine_listener listener;
    pthread_t thinker;
    atomic_bool stopping;
    sem_t stopped;
};

/* Opens the player, or another in its place. A table may have to be built first. */
bool engine_open_player(app_engine *engine, pw_error *error);
void engine_close(app_engine *engine);

/* Drops the game, and leaves no position. */
void engine_clear(app_engine *engine);
/* Begins at `start`, or at the game's own start if that is NULL. */
bool engine_set_position(app_engine *engine, const void *start, pw_error *error);
/* Goes to the start, and has the open player forget the last game. */
bool engine_new_game(app_engine *engine, uint64_t seed, pw_error *error);

int engine_mover(const app_engine *engine);
bool engine_is_over(const app_engine *engine);
/* How many moves the mover makes until a proven end. */
int engine_moves_to_end(const app_engine *engine, const pw_thought *thought);

/* Starts a search on a thread of its own. An infinite one is not heard to choose until it is
 * stopped. The callbacks in `limits` are not used. */
bool engine_think(app_engine *engine, const pw_limits *limits, engine_listener listener,
                  pw_error *error);
/* Waits for any search to end. One that never would is stopped in any case. */
void engine_wait(app_engine *engine, bool stop);

/* The protocols that speak on stdin and stdout, until their input ends. */

bool ugi_speak(app_engine *engine, pw_error *error);
/* If the size of the board was named, the input must agree. */
bool icfp_speak(const app_engine *engine, bool size_was_named, pw_error *error);

#endif
