/* Positions such as "W WWW/.../BBB", moves such as "a1-a2", and the drawing. */
#include "base/error.h"
#include "base/i18n.h"
#include "games/hexapawn/hexapawn.h"
#include "games/step.h"

#include <plywise/notation.h>
#include <stdlib.h>

enum { CELLS_MAX = HEXAPAWN_SIDE_MAX * HEXAPAWN_SIDE_MAX };

static pw_board_notation notation_of(const pw_game *game) {
    return (pw_board_notation){game->columns, game->rows, "WB", ".WB", '/', true};
}

/* The text runs rank by rank, and the bits file by file. */
static int square_of_letter(const pw_game *game, int letter) {
    return letter % game->columns * game->rows + letter / game->columns;
}

static bool check_possible(const pw_game *game, const hexapawn *position, pw_error *error) {
    const hexapawn_board *board = game->data;
    for (int side = 0; side < 2; side++) {
        int count = hexapawn_count(position->pawns[side]);
        if (count > game->columns) {
            return pw_fail(error, PW_ERROR_INPUT, _("%s has %d pawns, but starts with only %d"),
                           _(game->sides[side]), count, game->columns);
        }
        if (hexapawn_count(position->pawns[side] & board->goals[side]) >
            (side != (int)position->turn)) {
            return pw_fail(error, PW_ERROR_INPUT,
                           _("the game would have ended earlier, when %s reached the far rank"),
                           _(game->sides[side]));
        }
    }
    return position->pawns[!position->turn] ||
           pw_fail(error, PW_ERROR_INPUT, _("%s has no pawn, so cannot have moved last"),
                   _(game->sides[!position->turn]));
}

static bool parse(const pw_game *game, const char *text, void *state, pw_error *error) {
    pw_board_notation notation = notation_of(game);
    uint8_t cells[CELLS_MAX];
    int side;
    if (!pw_parse_board(&notation, text, &side, cells, error)) {
        return false;
    }
    hexapawn *position = state;
    position->turn = side;
    for (int letter = 0; letter < game->columns * game->rows; letter++) {
        if (cells[letter]) {
            position->pawns[cells[letter] - 1] |= hexapawn_square(square_of_letter(game, letter));
        }
    }
    return check_possible(game, position, error);
}

/* WHITE, BLACK or −1. */
static int owner(const hexapawn *position, int square) {
    return (int)(position->pawns[WHITE] >> square & 1) +
           2 * (int)(position->pawns[BLACK] >> square & 1) - 1;
}

static void format(const pw_game *game, const void *state, char *text) {
    const hexapawn *position = state;
    pw_board_notation notation = notation_of(game);
    uint8_t cells[CELLS_MAX] = {0};
    for (int letter = 0; letter < game->columns * game->rows; letter++) {
        cells[letter] = (uint8_t)(1 + owner(position, square_of_letter(game, letter)));
    }
    pw_format_board(&notation, (int)position->turn, cells, text);
}

static void move_name(const pw_game *game, const void *state, pw_move move, char *text) {
    (void)state;
    div_t from = div(hexapawn_from(move), game->rows);
    div_t to = div(hexapawn_to(move), game->rows);
    pw_step_name((pw_step){from.quot, from.rem, to.quot, to.rem, "", ""}, text);
}

static bool parse_move(const pw_game *game, const void *state, const char *text, pw_move *move,
                       pw_error *error) {
    const hexapawn *position = state;
    int side = (int)position->turn;
    pw_step step;
    if (!pw_step_parse(game, text, &step, error)) {
        return false;
    }
    int from = step.from_file * game->rows + step.from_rank;
    int to = step.to_file * game->rows + step.to_rank;
    int sideways = abs(step.to_file - step.from_file);
    if (owner(position, from) != side) {
        return pw_fail(error, PW_ERROR_INPUT, _("%s has no pawn on %s"), _(game->sides[side]),
                       step.from);
    }
    if (step.to_rank - step.from_rank != (side == WHITE ? 1 : -1) || sideways > 1) {
        return pw_fail(error, PW_ERROR_INPUT,
                       _("a pawn goes one square forward, or diagonally forward to capture"));
    }
    if (!sideways && owner(position, to) >= 0) {
        return pw_fail(error, PW_ERROR_INPUT, _("%s is occupied, and pawns capture diagonally"),
                       step.to);
    }
    if (sideways && owner(position, to) != !side) {
        return pw_fail(error, PW_ERROR_INPUT, _("there is nothing to capture on %s"), step.to);
    }
    *move = hexapawn_move(from, to);
    return true;
}

/* White is drawn at the bottom, as in chess. */
static int cell_of(const pw_game *game, int square) {
    return (game->rows - 1 - square % game->rows) * game->columns + square / game->rows;
}

static void draw(const pw_game *game, const void *state, pw_view *view) {
    pw_view_board(view, game->columns, game->rows, false);
    for (int square = 0; square < game->columns * game->rows; square++) {
        int side = owner(state, square);
        if (side >= 0) {
            view->cells[cell_of(game, square)] =
                (pw_piece){.symbol = "WB"[side], .side = (uint8_t)side, .name = N_("pawn")};
        }
    }
}

static pw_move_view move_view(const pw_game *game, const void *state, pw_move move) {
    const hexapawn *position = state;
    return (pw_move_view){.kind = PW_STEP,
                          .from = cell_of(game, hexapawn_from(move)),
                          .to = cell_of(game, hexapawn_to(move)),
                          .symbol = "WB"[position->turn]};
}

void pw_hexapawn_set_notation(pw_game *game) {
    game->parse = parse;
    game->format = format;
    game->move_name = move_name;
    game->parse_move = parse_move;
    game->view = draw;
    game->move_view = move_view;
}
