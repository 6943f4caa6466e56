#include "base/error.h"
#include "base/i18n.h"
#include "base/text.h"
#include "games/hexapawn/hexapawn.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static bool read_side(const char **text, int *side) {
    *text += strspn(*text, " ");
    *side = **text - '0';
    if (*side < HEXAPAWN_SIDE_MIN || *side > HEXAPAWN_SIDE_MAX) {
        return false;
    }
    *text += 1 + strspn(*text + 1, " ");
    return true;
}

/* "4x3", "4" for a square board, or "" for the usual one. */
static bool read_size(const char *text, int *columns, int *rows) {
    *columns = HEXAPAWN_SIDE_MIN;
    if (*text && !read_side(&text, columns)) {
        return false;
    }
    *rows = *columns;
    if (!*text) {
        return true;
    }
    size_t sign = strncmp(text, "×", strlen("×")) == 0 ? strlen("×") : pw_lower(*text) == 'x';
    text += sign;
    return sign && read_side(&text, rows) && !*text;
}

static void close_game(pw_game *game) {
    hexapawn_board *board = game->data;
    pw_hexapawn_index_free(board->index);
    free(board);
}

bool pw_hexapawn_setup(pw_game *game, const char *variant, pw_error *error) {
    if (!read_size(variant, &game->columns, &game->rows)) {
        return pw_fail(error, PW_ERROR_INPUT,
                       "hexapawn has %d to %d columns and rows, as in hexapawn:4x3, not \"%.40s\"",
                       HEXAPAWN_SIDE_MIN, HEXAPAWN_SIDE_MAX, variant);
    }
    hexapawn_board *board = pw_allocate(1, sizeof *board, error);
    if (!board) {
        return false;
    }
    for (int file = 0; file < game->columns; file++) {
        board->goals[BLACK] |= hexapawn_square(file * game->rows);
    }
    board->goals[WHITE] = board->goals[BLACK] << (game->rows - 1);
    game->data = board;
    game->close = close_game;

    snprintf(game->name, sizeof game->name, "hexapawn:%dx%d", game->columns, game->rows);
    game->title = N_("Hexapawn");
    game->rules = N_("White moves first. A pawn steps forward to an empty square, or captures one "
                     "square diagonally forward. Reaching the far rank wins. A side with no move, "
                     "or no pawn, loses. A move is written as its two squares: a1-a2.");
    game->sides[WHITE] = N_("White");
    game->sides[BLACK] = N_("Black");
    pw_hexapawn_set_rules(game);
    pw_hexapawn_set_notation(game);
    if (!pw_hexapawn_set_index(game, error)) {
        close_game(game);
        return false;
    }
    return true;
}
