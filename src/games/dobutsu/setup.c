#include "base/error.h"
#include "base/i18n.h"
#include "games/dobutsu/dobutsu.h"

#include <stdlib.h>
#include <string.h>

static void close_game(pw_game *game) {
    dobutsu_data *data = game->data;
    pw_game_close(data->model);
    free(data);
}

bool pw_dobutsu_setup(pw_game *game, const char *variant, pw_error *error) {
    (void)variant;
    if (!(game->data = pw_allocate(1, sizeof(dobutsu_data), error))) {
        return false;
    }
    stpcpy(game->name, "dobutsu");
    game->close = close_game;
    game->revision = 2;
    game->columns = DOBUTSU_FILES;
    game->rows = DOBUTSU_RANKS;
    game->title = N_("Dōbutsu shōgi");
    game->rules = N_(
        "Sente moves first. Each piece steps one square and captures as "
        "it moves: the lion (L) any way, the giraffe (G) straight, the elephant (E) diagonally, "
        "the chick (C) forward. A chick that steps onto the far rank becomes a rooster (R), which "
        "steps any way but diagonally back. A captured piece goes to your hand, a rooster as a "
        "chick, and instead of moving you may drop it on any empty square. You win by taking the "
        "lion, or by stepping your own onto a square of the far rank that is not attacked. The "
        "third time that a position stands, the game is drawn. A step is written b3b2, a drop "
        "C*a3.");
    game->sides[SENTE] = N_("Sente");
    game->sides[GOTE] = N_("Gote");
    game->alternates = true;
    pw_dobutsu_set_rules(game);
    pw_dobutsu_set_positions(game);
    pw_dobutsu_set_moves(game);
    pw_dobutsu_set_view(game);
    pw_dobutsu_set_unmoves(game);
    if (!pw_dobutsu_set_table(game, error)) {
        close_game(game);
        return false;
    }
    pw_dobutsu_set_slots(game);
    return true;
}
