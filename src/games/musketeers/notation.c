/* Positions such as "M XXXXO XXXXX XXOXX XXXXX OXXXX", moves such as "e1-d1", and the drawing. */
#include "base/error.h"
#include "base/i18n.h"
#include "games/musketeers/musketeers.h"
#include "games/step.h"

#include <plywise/notation.h>

static const pw_board_notation notation = {SIDE, SIDE, "ME", ".OX", ' ', false};

static bool parse(const pw_game *game, const char *text, void *state, pw_error *error) {
    (void)game;
    uint8_t cells[SQUARES];
    int side;
    if (!pw_parse_board(&notation, text, &side, cells, error)) {
        return false;
    }
    musketeers *position = state;
    position->turn = (uint32_t)side;
    for (int square = 0; square < SQUARES; square++) {
        if (cells[square]) {
            position->pieces[cells[square] - 1] |= 1U << square;
        }
    }
    int count = __builtin_popcount(position->pieces[MUSKETEERS]);
    return count == 3 ||
           pw_fail(error, PW_ERROR_INPUT, _("there must be three musketeers (O), not %d"), count);
}

/* MUSKETEERS, ENEMIES or −1. */
static int owner(const musketeers *position, int square) {
    return (int)(position->pieces[MUSKETEERS] >> square & 1) +
           2 * (int)(position->pieces[ENEMIES] >> square & 1) - 1;
}

static void format(const pw_game *game, const void *state, char *text) {
    (void)game;
    const musketeers *position = state;
    uint8_t cells[SQUARES];
    for (int square = 0; square < SQUARES; square++) {
        cells[square] = (uint8_t)(1 + owner(position, square));
    }
    pw_format_board(&notation, (int)position->turn, cells, text);
}

static void move_name(const pw_game *game, const void *state, pw_move move, char *text) {
    (void)game, (void)state;
    int from = musketeers_from(move);
    int to = musketeers_to(move);
    pw_step_name((pw_step){from % SIDE, from / SIDE, to % SIDE, to / SIDE, "", ""}, text);
}

static bool parse_move(const pw_game *game, const void *state, const char *text, pw_move *move,
                       pw_error *error) {
    const musketeers *position = state;
    bool musketeers_turn = position->turn == MUSKETEERS;
    pw_step step;
    if (!pw_step_parse(game, text, &step, error)) {
        return false;
    }
    int from = step.from_rank * SIDE + step.from_file;
    int to = step.to_rank * SIDE + step.to_file;
    if (owner(position, from) != (int)position->turn) {
        return pw_fail(error, PW_ERROR_INPUT,
                       musketeers_turn ? _("the musketeers are to move, and there is none on %s")
                                       : _("the enemies are to move, and there is none on %s"),
                       step.from);
    }
    if (!(musketeers_around(1U << from) >> to & 1)) {
        return pw_fail(error, PW_ERROR_INPUT, _("a piece goes one square up, down, left or right"));
    }
    if (owner(position, to) != (musketeers_turn ? ENEMIES : -1)) {
        return pw_fail(error, PW_ERROR_INPUT,
                       musketeers_turn ? _("a musketeer must capture, and there is no enemy on %s")
                                       : _("an enemy needs an empty square, and %s is occupied"),
                       step.to);
    }
    *move = musketeers_move(from, to);
    return true;
}

static void draw(const pw_game *game, const void *state, pw_view *view) {
    (void)game;
    static const pw_piece pieces[] = {{.symbol = 'O', .side = MUSKETEERS, .name = N_("musketeer")},
                                      {.symbol = 'X', .side = ENEMIES, .name = N_("enemy")}};
    pw_view_board(view, SIDE, SIDE, true);
    for (int square = 0; square < SQUARES; square++) {
        int side = owner(state, square);
        if (side >= 0) {
            view->cells[square] = pieces[side];
        }
    }
}

static pw_move_view move_view(const pw_game *game, const void *state, pw_move move) {
    (void)game;
    const musketeers *position = state;
    return (pw_move_view){.kind = PW_STEP,
                          .from = musketeers_from(move),
                          .to = musketeers_to(move),
                          .symbol = "OX"[position->turn]};
}

void pw_musketeers_set_notation(pw_game *game) {
    game->parse = parse;
    game->format = format;
    game->move_name = move_name;
    game->parse_move = parse_move;
    game->view = draw;
    game->move_view = move_view;
}
