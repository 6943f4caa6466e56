#include "base/error.h"
#include "base/i18n.h"
#include "base/text.h"
#include "game/words.h"

#include <plywise/notation.h>
#include <string.h>

static bool read_position(const pw_game *game, const char *text, void *state, pw_error *error) {
    if (!*text) {
        return pw_fail(error, PW_ERROR_INPUT, _("the position is empty"));
    }
    pw_state parsed = {0};
    if (pw_text_alike(text, "start")) {
        game->start(game, &parsed);
    } else if (!game->parse(game, text, &parsed, error)) {
        return false;
    }
    memcpy(state, &parsed, game->state_size);
    return true;
}

/* A game's own notation may use any character, so the text as it stands comes first. */
bool pw_parse_position(const pw_game *game, const char *text, void *state, pw_error *error) {
    char tidy[PW_POSITION_TEXT_MAX];
    if (!pw_text_copy_tidy(tidy, sizeof tidy, text)) {
        return pw_fail(error, PW_ERROR_INPUT, _("a position is at most %d bytes long"),
                       PW_POSITION_TEXT_MAX - 1);
    }
    return read_position(game, tidy, state, NULL) ||
           read_position(game, pw_drop_comments(pw_text_make_plain(tidy)), state, error);
}

static bool read_move(const pw_game *game, const void *state, const char *text, pw_move *move,
                      pw_error *error) {
    pw_move moves[PW_MOVES_MAX];
    int count = pw_moves(game, state, moves);
    if (count == 0) {
        return pw_fail(error, PW_ERROR_INPUT, _("the game is over"));
    }
    char name[PW_MOVE_TEXT_MAX];
    int alike = 0;
    for (int i = 0; i < count; i++) {
        game->move_name(game, state, moves[i], name);
        if (pw_text_alike(name, text)) {
            *move = moves[i];
            alike++;
            if (strcmp(name, text) == 0) {
                return true;
            }
        }
    }
    if (alike == 1) {
        return true;
    }
    if (game->parse_move) {
        return game->parse_move(game, state, text, move, error);
    }
    return pw_fail(error, PW_ERROR_INPUT, _("\"%s\" is not a legal move here, as %s would be"),
                   text, name);
}

bool pw_parse_move(const pw_game *game, const void *state, const char *text, pw_move *move,
                   pw_error *error) {
    enum { MOVE_MAX = 2 * PW_MOVE_TEXT_MAX, COMMENTED_MOVE_MAX = 1024 };
    char tidy[COMMENTED_MOVE_MAX];
    bool fits = pw_text_copy_tidy(tidy, sizeof tidy, text);
    if (strlen(tidy) < MOVE_MAX && read_move(game, state, tidy, move, NULL)) {
        return true;
    }
    if (!fits || strlen(pw_strip_move(tidy)) >= MOVE_MAX) {
        return pw_fail(error, PW_ERROR_INPUT, _("that is too long to be a move"));
    }
    return read_move(game, state, tidy, move, error);
}

static int position_in(const char *letters, char letter) {
    const char *found = strchr(letters, pw_upper(letter));
    return found ? (int)(found - letters) : -1;
}

/* What parts the rows of a board. Spaces do not if slashes part them all, or follow every square.
 */
static const char *row_separators(const pw_board_notation *notation, const char *board) {
    int slashes = 0;
    for (const char *c = board; *c; c++) {
        slashes += *c == '/' && c[1];
    }
    bool spaced_out = pw_is_spaced_out(board, notation->rows * notation->columns);
    return slashes >= notation->rows - 1 || spaced_out ? "/" : "/ ";
}

/* Rows need not be split at all; but if they are, cutting them anew would give another position. */
static bool check_rows(const pw_board_notation *notation, const char *board, pw_error *error) {
    board += strspn(board, "/ ");
    const char *separators = row_separators(notation, board);
    for (int row = 1; *board; row++) {
        int squares = 0;
        for (; !strchr(separators, *board); board++) {
            squares += !pw_is_space(*board);
        }
        board += strspn(board, "/ ");
        if (squares != notation->columns && (row > 1 || *board)) {
            return pw_fail(error, PW_ERROR_INPUT,
                           n_("row %d should have %d square, not %d",
                              "row %d should have %d squares, not %d", notation->columns),
                           row, notation->columns, squares);
        }
    }
    return true;
}

bool pw_parse_board(const pw_board_notation *notation, const char *text, int *side, uint8_t *cells,
                    pw_error *error) {
    int wanted = notation->columns * notation->rows;
    char letters[PW_POSITION_TEXT_MAX] = "";
    int count = 0;
    bool side_stands_apart = text[0] && (text[1] == ' ' || text[1] == '/');
    for (const char *c = text; *c && count < PW_POSITION_TEXT_MAX; c++) {
        if (!pw_is_space(*c) && *c != '/') {
            letters[count++] = *c;
        }
    }
    /* Where the side may be left out, it joins a first row only as the one letter left over. */
    bool side_left_over = count == wanted + 1 && position_in(notation->sides, letters[0]) >= 0;
    bool is_bare =
        count == wanted || (notation->side_optional && strpbrk(text, " /") && !side_left_over);
    bool has_side = side_stands_apart || !is_bare;
    *side = has_side ? position_in(notation->sides, letters[0]) : 0;
    if (count == 0 || *side < 0 || !(has_side || notation->side_optional)) {
        return pw_fail(error, PW_ERROR_INPUT,
                       _("a position begins with the side to move, %c or %c"), notation->sides[0],
                       notation->sides[1]);
    }
    const char *board = letters + has_side;
    count -= has_side;
    for (int i = 0; i < count; i++) {
        int content = position_in(notation->symbols, board[i]);
        if (content < 0) {
            return pw_fail(error, PW_ERROR_INPUT, _("'%c' is no piece; a square is one of \"%s\""),
                           board[i], notation->symbols);
        }
        if (i < wanted) {
            cells[i] = (uint8_t)content;
        }
    }
    return check_rows(notation, text + strspn(text, "/ ") + has_side, error) &&
           (count == wanted ||
            pw_fail(error, PW_ERROR_INPUT, _("the board has %d squares, not %d"), wanted, count));
}

void pw_format_board(const pw_board_notation *notation, int side, const uint8_t *cells,
                     char *text) {
    *text++ = notation->sides[side];
    for (int row = 0; row < notation->rows; row++) {
        *text++ = (char)(row == 0 ? ' ' : notation->row_separator);
        for (int column = 0; column < notation->columns; column++) {
            *text++ = notation->symbols[*cells++];
        }
    }
    *text = '\0';
}

bool pw_parse_square(const char **text, int columns, int rows, int *column, int *rank) {
    const char *next = *text;
    int file = pw_lower(*next) - 'a';
    if (file < 0 || file >= columns) {
        return false;
    }
    int number = 0;
    for (next++; pw_is_digit(*next) && number <= rows; next++) {
        number = number * 10 + *next - '0';
    }
    if (number < 1 || number > rows) {
        return false;
    }
    *column = file;
    *rank = number - 1;
    *text = next;
    return true;
}
