#include "base/error.h"
#include "base/i18n.h"
#include "games/musketeers/layout.h"

#include <stdio.h>
#include <stdlib.h>

static void close_game(pw_game *game) {
    free(game->data);
}

bool pw_musketeers_setup(pw_game *game, const char *variant, pw_error *error) {
    (void)variant;
    if (!(game->data = pw_allocate(1, sizeof(musketeers_layout), error))) {
        return false;
    }
    game->close = close_game;
    pw_musketeers_lay_out(game->data);

    snprintf(game->name, sizeof game->name, "musketeers");
    game->columns = game->rows = SIDE;
    game->title = N_("Three Musketeers");
    game->rules =
        N_("The musketeers (O) move first. Every piece goes one square up, down, left or right: a "
           "musketeer onto an enemy (X), which it removes, and an enemy onto an empty square. The "
           "enemies win as soon as the three musketeers share a row or a column. Otherwise the "
           "musketeers win when the side to move, either side, has no move. A move is written as "
           "its two squares: e1-d1.");
    game->sides[MUSKETEERS] = N_("Musketeers");
    game->sides[ENEMIES] = N_("Enemies");
    pw_musketeers_set_rules(game);
    pw_musketeers_set_notation(game);
    pw_musketeers_set_index(game);
    pw_musketeers_set_kernel(game);
    return true;
}
