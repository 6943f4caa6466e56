#include "base/error.h"
#include "game/playout.h"
#include "player/kinds.h"

#include <stdlib.h>

typedef struct random_player {
    pw_player player;
    pw_random random;
} random_player;

static bool choose(pw_player *player, const pw_history *history, const pw_limits *limits,
                   pw_move *move, pw_error *error) {
    (void)limits;
    const pw_game *game = pw_history_game(history);
    return pw_random_move(game, pw_history_now(history), &((random_player *)player)->random,
                          move) ||
           pw_fail(error, PW_ERROR_GAME, "%s goes on, but has no move", game->name);
}

static void new_game(pw_player *player, uint64_t seed) {
    ((random_player *)player)->random.state = seed;
}

static void release(pw_player *player) {
    free(player);
}

pw_player *pw_random_open(const pw_player_options *options, pw_error *error) {
    random_player *self = pw_allocate(1, sizeof *self, error);
    if (self) {
        *self = (random_player){{choose, new_game, release}, {options->seed}};
    }
    return (pw_player *)self;
}
