/* Tic-tac-toe as a plug-in.
 *
 *     cc -O2 -shared -fPIC tictactoe.c -o tictactoe.so
 *     plywise play ./tictactoe.so
 */
#include <plywise/plugin.h>

/* The result for the side to move. Only the side that has just moved can have a line. */
static pw_result outcome(const pw_game *game, const void *state) {
    const pw_grid *grid = state;
    if (pw_grid_has_line(game, grid->pieces[!grid->turn], 3)) {
        return PW_LOSS;
    }
    return pw_grid_empty(game, grid) ? PW_UNDECIDED : PW_DRAW;
}

static int list_moves(const pw_game *game, const void *state, pw_move *moves) {
    return pw_grid_placings(pw_grid_empty(game, state), moves);
}

static bool setup(pw_game *game, const char *variant, pw_error *error) {
    if (*variant) {
        return pw_fail(error, PW_ERROR_INPUT, "tic-tac-toe comes in one size only");
    }
    game->title = "Tic-tac-toe";
    game->rules = "Take turns to mark an empty square, such as b2. Three in a row wins.";
    game->outcome = outcome;
    game->moves = list_moves;
    return pw_grid_setup(game, 3, 3, "XO", PW_GRID_MIRRORS | PW_GRID_TURNS | PW_GRID_PLACES, error);
}

PW_PLUGIN(setup);
