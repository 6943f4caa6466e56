#include "base/error.h"
#include "base/i18n.h"
#include "base/text.h"

#include <plywise/notation.h>
#include <string.h>

bool pw_parse_position(const pw_game *game, const char *text, void *state, pw_error *error) {
    char tidy[PW_POSITION_TEXT_MAX];
    if (!pw_text_copy_tidy(tidy, sizeof tidy, text)) {
        return pw_fail(error, PW_ERROR_INPUT, _("a position is at most %d bytes long"),
                       PW_POSITION_TEXT_MAX - 1);
    }
    if (!*tidy) {
        return pw_fail(error, PW_ERROR_INPUT, _("the position is empty"));
    }
    pw_state parsed = {0};
    if (pw_text_alike(tidy, "start")) {
        game->start(game, &parsed);
    } else if (!game->parse(game, tidy, &parsed, error)) {
        return false;
    }
    memcpy(state, &parsed, game->state_size);
    return true;
}

bool pw_parse_move(const pw_game *game, const void *state, const char *text, pw_move *move,
                   pw_error *error) {
    char tidy[2 * PW_MOVE_TEXT_MAX];
    if (!pw_text_copy_tidy(tidy, sizeof tidy, text)) {
        return pw_fail(error, PW_ERROR_INPUT, _("that is too long to be a move"));
    }
    pw_move moves[PW_MOVES_MAX];
    int count = pw_moves(game, state, moves);
    if (count == 0) {
        return pw_fail(error, PW_ERROR_INPUT, _("the game is over"));
    }
    char name[PW_MOVE_TEXT_MAX];
    int alike = 0;
    for (int i = 0; i < count; i++) {
        game->move_name(game, state, moves[i], name);
        if (pw_text_alike(name, tidy)) {
            *move = moves[i];
            alike++;
            if (strcmp(name, tidy) == 0) {
                return true;
            }
        }
    }
    if (alike == 1) {
        return true;
    }
    if (game->parse_move) {
        return game->parse_move(game, state, tidy, move, error);
    }
    return pw_fail(error, PW_ERROR_INPUT, _("\"%s\" is not a legal move here, as %s would be"),
                   tidy, name);
}

static int position_in(const char *letters, char letter) {
    const char *found = strchr(letters, pw_upper(letter));
    return found ? (int)(found - letters) : -1;
}

bool pw_parse_board(const pw_board_notation *notation, const char *text, int *side, uint8_t *cells,
                    pw_error *error) {
    int wanted = notation->columns * notation->rows;
    char letters[PW_POSITION_TEXT_MAX] = "";
    int count = 0;
    bool side_stands_apart = text[0] && (text[1] == ' ' || text[1] == '/');
    for (; *text && count < PW_POSITION_TEXT_MAX; text++) {
        if (!pw_is_space(*text) && *text != '/') {
            letters[count++] = *text;
        }
    }
    bool has_side = count != wanted || side_stands_apart;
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
    return count == wanted ||
           pw_fail(error, PW_ERROR_INPUT, _("the board has %d squares, not %d"), wanted, count);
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
