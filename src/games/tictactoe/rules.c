/* Tic-tac-toe, on the grid helpers. */
#include "base/error.h"
#include "base/i18n.h"

#include <plywise/grid.h>
#include <stdio.h>

enum { SIDE = 3 };

static bool has_line(const pw_game *game, const pw_grid *grid, uint64_t side) {
    return pw_grid_has_line(game, grid->pieces[side], SIDE);
}

static pw_result outcome(const pw_game *game, const void *state) {
    const pw_grid *grid = state;
    if (has_line(game, grid, !grid->turn)) {
        return PW_LOSS;
    }
    return pw_grid_empty(game, grid) ? PW_UNDECIDED : PW_DRAW;
}

static int list_moves(const pw_game *game, const void *state, pw_move *moves) {
    return pw_grid_placings(pw_grid_empty(game, state), moves);
}

static bool parse(const pw_game *game, const char *text, void *state, pw_error *error) {
    const pw_grid *grid = state;
    if (!pw_grid_parse(game, text, state, error)) {
        return false;
    }
    return !has_line(game, grid, grid->turn) ||
           pw_fail(error, PW_ERROR_INPUT, _("%s has three in a row, so the game ended earlier"),
                   game->sides[grid->turn]);
}

static const char *ending(const pw_game *game, const void *state) {
    return outcome(game, state) == PW_DRAW ? N_("the board is full") : N_("three in a row");
}

bool pw_tictactoe_setup(pw_game *game, const char *variant, pw_error *error) {
    (void)variant;
    if (!pw_grid_setup(game, SIDE, SIDE, "XO", PW_GRID_MIRRORS | PW_GRID_TURNS | PW_GRID_PLACES,
                       error)) {
        return false;
    }
    snprintf(game->name, sizeof game->name, "tictactoe");
    game->title = N_("Tic-tac-toe");
    game->rules = N_("X and O take turns to mark an empty square, X first. Three of your marks in "
                     "a row, a column or a diagonal win. A full board with no such line is a "
                     "draw. A move is written as its square: b2.");
    game->alternates = true;
    game->outcome = outcome;
    game->moves = list_moves;
    game->parse = parse;
    game->ending = ending;
    return true;
}
