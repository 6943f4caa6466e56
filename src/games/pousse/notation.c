/* Positions and moves as text, and as a picture. */
#include "games/pousse/pousse.h"

#include "base/error.h"
#include "base/i18n.h"
#include "base/text.h"

#include <plywise/notation.h>
#include <stdio.h>
#include <string.h>
#include <strings.h>

static const char symbols[] = ".XO";
static const char *const edge_names[POUSSE_EDGES] = {"top", "bottom", "left", "right"};

static pw_board_notation notation_of(const pw_game *game) {
    return (pw_board_notation){game->columns, game->rows, "XO", symbols, '/', false};
}

static bool parse(const pw_game *game, const char *text, void *state, pw_error *error) {
    pw_board_notation notation = notation_of(game);
    uint8_t *cells = state;
    int side;
    if (!pw_parse_board(&notation, text, &side, cells, error)) {
        return false;
    }
    cells[pousse_cells(game)] = (uint8_t)side;
    return true;
}

static void format(const pw_game *game, const void *state, char *text) {
    pw_board_notation notation = notation_of(game);
    pw_format_board(&notation, pousse_turn(game, state), state, text);
}

static void move_name(const pw_game *game, const void *state, pw_move move, char *text) {
    (void)state;
    snprintf(text, PW_MOVE_TEXT_MAX, "%s%d", edge_names[(int)move / game->columns],
             (int)move % game->columns);
}

/* The edge that a word names in full or by its initial, or POUSSE_EDGES. */
static int find_edge(const char *word, size_t length) {
    int edge = 0;
    while (edge < POUSSE_EDGES && !((length == 1 || length == strlen(edge_names[edge])) &&
                                    strncasecmp(word, edge_names[edge], length) == 0)) {
        edge++;
    }
    return edge;
}

/* Reads "top 0" and, numbered from 1 as at the ICFP contest, "T1". */
static bool parse_move(const pw_game *game, const void *state, const char *text, pw_move *move,
                       pw_error *error) {
    (void)state;
    int size = game->columns;
    size_t length = strcspn(text, " 0123456789");
    int edge = find_edge(text, length);
    const char *digits = text + length + (text[length] == ' ');
    uint64_t number;
    if (edge == POUSSE_EDGES || !pw_parse_number(digits, "", 0, UINT32_MAX, &number, NULL)) {
        return pw_fail(error, PW_ERROR_INPUT,
                       _("\"%s\" is not a move: give top, bottom, left or right and a line from 0 "
                         "to %d, as in \"top 0\""),
                       text, size - 1);
    }
    int first = length == 1;
    int64_t line = (int64_t)number - first;
    if (line < 0 || line >= size) {
        return pw_fail(error, PW_ERROR_INPUT,
                       _("\"%s\" is off the board: after \"%.*s\" come lines %d to %d"), text,
                       (int)length, text, first, first + size - 1);
    }
    *move = (pw_move)(edge * size + line);
    return true;
}

static void view(const pw_game *game, const void *state, pw_view *picture) {
    const uint8_t *cells = state;
    pw_view_board(picture, game->columns, game->rows, true);
    for (uint8_t line = 0; line < game->columns; line++) {
        snprintf(picture->column_labels[line], sizeof *picture->column_labels, "%d", line);
        snprintf(picture->row_labels[line], sizeof *picture->row_labels, "%d", line);
    }
    for (int cell = 0; cell < pousse_cells(game); cell++) {
        if (cells[cell] != POUSSE_EMPTY) {
            picture->cells[cell] =
                (pw_piece){.symbol = symbols[cells[cell]], .side = cells[cell] - POUSSE_X};
        }
    }
}

static pw_move_view move_view(const pw_game *game, const void *state, pw_move move) {
    static const pw_direction directions[POUSSE_EDGES] = {PW_DOWN, PW_UP, PW_RIGHT, PW_LEFT};
    return (pw_move_view){
        .kind = PW_PUSH,
        .from = PW_NO_CELL,
        .to = pousse_lane_of(game->columns, move).first,
        .symbol = symbols[POUSSE_X + pousse_turn(game, state)],
        .direction = directions[(int)move / game->columns],
    };
}

void pw_pousse_add_notation(pw_game *game) {
    game->parse = parse;
    game->format = format;
    game->move_name = move_name;
    game->parse_move = parse_move;
    game->view = view;
    game->move_view = move_view;
}
