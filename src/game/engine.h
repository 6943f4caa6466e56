/* A game's tuned search, which the `search` player takes in place of the generic one. */
#ifndef PW_GAME_ENGINE_H
#define PW_GAME_ENGINE_H

#include <plywise/player.h>

typedef struct pw_engine {
    /* A player that searches to exactly the depth, nodes and move_ms of the limits it is given,
     * heeding `stop` and `think`; the caller has already turned clocks and defaults into those.
     * `settings` holds the spec's other "name=value" pairs, split by commas, or "". */
    pw_player *(*open)(const pw_game *game, const char *settings, const pw_player_options *options,
                       pw_error *error);
} pw_engine;

#endif
