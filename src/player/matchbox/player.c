/* The machine as a player. */
#include "player/matchbox/machine.h"

#include "base/error.h"
#include "base/random.h"
#include "base/sized.h"

#include <stdlib.h>

typedef struct matchbox_player {
    pw_player player;
    pw_matchbox *machine;
    pw_random random;
} matchbox_player;

static bool player_choose(pw_player *player, const pw_history *history, const pw_limits *limits,
                          pw_move *move, pw_error *error) {
    (void)limits;
    matchbox_player *self = (matchbox_player *)player;
    return pw_machine_choose(self->machine, history, pw_random_next(&self->random), move, error);
}

static void player_new_game(pw_player *player, uint64_t seed) {
    ((matchbox_player *)player)->random.state = seed;
}

static void player_free(pw_player *player) {
    pw_matchbox_free(((matchbox_player *)player)->machine);
    free(player);
}

pw_player *pw_matchbox_player_open_sized(size_t options_size, const pw_game *game, const char *path,
                                         const pw_player_options *options, pw_error *error) {
    pw_player_options ours;
    pw_matchbox *machine = pw_sized_take(&ours, options, options_size, error)
                               ? pw_matchbox_load(game, path, error)
                               : NULL;
    matchbox_player *self = machine ? pw_allocate(1, sizeof *self, error) : NULL;
    if (!self) {
        pw_matchbox_free(machine);
        return NULL;
    }
    *self = (matchbox_player){{player_choose, player_new_game, player_free}, machine, {ours.seed}};
    return &self->player;
}

pw_player *(pw_matchbox_player_open)(const pw_game *game, const char *path,
                                     const pw_player_options *options, pw_error *error) {
    return pw_matchbox_player_open_sized(PW_SIZE_UP_TO(pw_player_options, timeout_ms), game, path,
                                         options, error);
}
