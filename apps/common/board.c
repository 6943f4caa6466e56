#include "common/board.h"

#include "base/i18n.h"

#include <string.h>

/* A taller board has no lines between its squares, so that it fits on the screen. */
enum { RULED_ROWS_MAX = 6, RULED_COLUMNS_MAX = 12, KINDS_MAX = 16 };

/* The pieces of a line across the board. */
typedef struct rule {
    const char *left, *stroke, *joint, *right;
} rule;

typedef struct look {
    rule top, middle, bottom; /* without `middle`, nothing stands between the squares */
    const char *side, *empty;
} look;

static const look plain = {{"+", "-", "", "+"}, {0}, {"+", "-", "", "+"}, "|", "."};
static const look framed = {{"┌", "─", "", "┐"}, {0}, {"└", "─", "", "┘"}, "│", "·"};
static const look ruled = {
    {"┌", "─", "┬", "┐"}, {"├", "─", "┼", "┤"}, {"└", "─", "┴", "┘"}, "│", " "};

typedef struct drawing {
    FILE *out;
    const pw_game *game;
    pw_view view;
    const look *look;
    int cell_width;
    pw_move_view last; /* its cells are PW_NO_CELL if no move is to be shown */
    /* The kinds of piece of the side to move whose steps are explained beside the board. */
    int kind_count;
    pw_piece kinds[KINDS_MAX];
} drawing;

static void draw_piece(FILE *out, pw_piece piece) {
    app_paint(out, piece.side ? APP_SECOND_SIDE : APP_FIRST_SIDE, (char[]){piece.symbol, 0});
}

static void note_kind(drawing *board, pw_piece piece, int side) {
    for (int i = 0; i < board->kind_count; i++) {
        if (board->kinds[i].symbol == piece.symbol) {
            return;
        }
    }
    if (piece.symbol && piece.side == side && piece.steps && piece.name &&
        board->kind_count < KINDS_MAX) {
        int place = board->kind_count++;
        for (; place > 0 && board->kinds[place - 1].symbol > piece.symbol; place--) {
            board->kinds[place] = board->kinds[place - 1];
        }
        board->kinds[place] = piece;
    }
}

static void draw_kind(const drawing *board, int number) {
    static const char *const arrows[] = {"↑", "↗", "→", "↘", "↓", "↙", "←", "↖"};
    int width = 0;
    for (int i = 0; i < board->kind_count; i++) {
        int name_width = app_text_width(_(board->kinds[i].name));
        width = name_width > width ? name_width : width;
    }
    pw_piece kind = board->kinds[number];
    fputs("     ", board->out);
    draw_piece(board->out, kind);
    fputc(' ', board->out);
    app_print_padded(board->out, _(kind.name), width);
    /* Clockwise from the left, so that the forward steps read as they lie. */
    for (int i = 0; i < 8; i++) {
        int direction = (PW_LEFT + i) % 8;
        if (kind.steps >> direction & 1) {
            fprintf(board->out, " %s", arrows[direction]);
        }
    }
}

static void draw_hand(const drawing *board, int side) {
    fputs("   ", board->out);
    fprintf(board->out, _("%s holds:"), _(board->game->sides[side]));
    for (int i = 0; i < board->view.hand_sizes[side]; i++) {
        fputc(' ', board->out);
        draw_piece(board->out, board->view.hands[side][i]);
    }
    fputs(board->view.hand_sizes[side] ? "" : " -", board->out);
}

/* Ends a line inside the frame with what stands beside it. Row r is line 2r. */
static void draw_margin(const drawing *board, int line) {
    int last_line = 2 * (board->view.rows - 1);
    if (board->view.has_hands && line == 0) {
        draw_hand(board, 1);
    }
    if (board->view.has_hands && line == last_line) {
        draw_hand(board, 0);
    }
    if (line > 0 && line < last_line && line <= board->kind_count) {
        draw_kind(board, line - 1);
    }
    fputc('\n', board->out);
}

static void draw_rule(const drawing *board, rule parts) {
    char line[PW_SIDE_MAX * 16 + 16];
    char *end = stpcpy(line, parts.left);
    for (int column = 0; column < board->view.columns; column++) {
        end = stpcpy(end, column ? parts.joint : "");
        for (int i = 0; i < board->cell_width; i++) {
            end = stpcpy(end, parts.stroke);
        }
    }
    stpcpy(stpcpy(end, board->look == &ruled ? "" : parts.stroke), parts.right);
    fputs("    ", board->out);
    app_paint(board->out, APP_FAINT, line);
}

/* What stands before a cell of a row, or after the last: brackets mark where the last move went. */
static char gap_at(const drawing *board, int row, int column) {
    int cell = row * board->view.columns + column;
    if (column < board->view.columns && cell == board->last.to) {
        return '[';
    }
    return column > 0 && cell - 1 == board->last.to ? ']' : ' ';
}

static void draw_content(const drawing *board, int cell) {
    if (board->view.cells[cell].symbol) {
        draw_piece(board->out, board->view.cells[cell]);
    } else {
        app_paint(board->out, APP_FAINT, cell == board->last.from ? "∘" : board->look->empty);
    }
}

static void draw_row(const drawing *board, int row) {
    FILE *out = board->out;
    int columns = board->view.columns;
    fprintf(out, "%3s ", board->view.row_labels[row]);
    app_paint(out, APP_FAINT, board->look->side);
    for (int column = 0; column < columns; column++) {
        int cell = row * columns + column;
        bool moved = cell == board->last.to;
        if (board->look == &ruled) {
            fputc(moved ? '[' : ' ', out);
            draw_content(board, cell);
            fputc(moved ? ']' : ' ', out);
            app_paint(out, APP_FAINT, board->look->side);
            continue;
        }
        char gap = gap_at(board, row, column);
        fprintf(out, gap == ']' ? "%-*c" : "%*c", board->cell_width - 1, gap);
        draw_content(board, cell);
    }
    if (board->look != &ruled) {
        fputc(gap_at(board, row, columns), out);
        app_paint(out, APP_FAINT, board->look->side);
    }
}

static void draw_view(const drawing *board) {
    const pw_view *view = &board->view;
    bool is_ruled = board->look == &ruled;
    fputs(is_ruled ? "   " : "     ", board->out);
    for (int column = 0; column < view->columns; column++) {
        fprintf(board->out, "%*s", board->cell_width + is_ruled, view->column_labels[column]);
    }
    fputc('\n', board->out);
    draw_rule(board, board->look->top);
    fputc('\n', board->out);
    for (int row = 0; row < view->rows; row++) {
        draw_row(board, row);
        draw_margin(board, 2 * row);
        if (is_ruled && row + 1 < view->rows) {
            draw_rule(board, board->look->middle);
            draw_margin(board, 2 * row + 1);
        }
    }
    draw_rule(board, board->look->bottom);
    fputc('\n', board->out);
}

static void draw(FILE *out, const pw_game *game, const void *state, const pw_move_view *last) {
    if (!game->view) {
        fprintf(out, "%s\n", app_position_text(game, state).text);
        return;
    }
    drawing board = {out, game, .look = &plain, .last = {.from = PW_NO_CELL, .to = PW_NO_CELL}};
    const pw_view *view = &board.view;
    game->view(game, state, &board.view);
    board.cell_width = strlen(view->column_labels[view->columns - 1]) > 1 ? 3 : 2;
    if (app_unicode(out)) {
        board.look = &framed;
        board.last = last ? *last : board.last;
    }
    if (board.look == &framed && view->rows <= RULED_ROWS_MAX &&
        view->columns <= RULED_COLUMNS_MAX) {
        board.look = &ruled;
        board.cell_width = 3;
        int side = game->turn(game, state);
        for (int cell = 0; cell < view->columns * view->rows; cell++) {
            note_kind(&board, view->cells[cell], side);
        }
        for (int i = 0; view->has_hands && i < view->hand_sizes[side]; i++) {
            note_kind(&board, view->hands[side][i], side);
        }
    }
    draw_view(&board);
}

void app_draw_board(FILE *out, const pw_game *game, const void *state) {
    draw(out, game, state, NULL);
}

void app_draw_game(FILE *out, const pw_history *history) {
    const pw_game *game = pw_history_game(history);
    int ply = pw_history_plies(history) - 1;
    if (ply < 0 || !game->move_view) {
        draw(out, game, pw_history_now(history), NULL);
        return;
    }
    pw_move_view last =
        game->move_view(game, pw_history_state(history, ply), pw_history_move(history, ply));
    last.from = last.kind == PW_STEP ? last.from : PW_NO_CELL;
    draw(out, game, pw_history_now(history), &last);
}

app_value_words app_value_text(pw_value value) {
    app_value_words words;
    unsigned plies = value.plies;
    if (value.result == PW_WIN) {
        snprintf(words.text, sizeof words.text, n_("win in %u ply", "win in %u plies", plies),
                 plies);
    } else if (value.result == PW_LOSS) {
        snprintf(words.text, sizeof words.text, n_("loss in %u ply", "loss in %u plies", plies),
                 plies);
    } else {
        snprintf(words.text, sizeof words.text, "%s",
                 value.result == PW_DRAW ? _("draw") : _("undecided"));
    }
    return words;
}

app_value_words app_appraised_text(pw_value value, bool proven) {
    app_value_words words = app_value_text(value);
    size_t length = strlen(words.text);
    snprintf(words.text + length, sizeof words.text - length, "%s", proven ? "" : _(", unproven"));
    return words;
}

void app_paint_value(FILE *out, pw_value value, bool proven) {
    app_style style = value.result == PW_WIN ? APP_GOOD : APP_BAD;
    app_paint(out, pw_value_is_decisive(value) ? style : APP_DOUBTFUL,
              app_appraised_text(value, proven).text);
}

app_position_words app_position_text(const pw_game *game, const void *state) {
    app_position_words words;
    game->format(game, state, words.text);
    return words;
}

app_move_name app_move_text(const pw_game *game, const void *state, pw_move move) {
    app_move_name name;
    game->move_name(game, state, move, name.text);
    return name;
}

app_move_name app_played_text(const pw_history *history, int ply) {
    return app_move_text(pw_history_game(history), pw_history_state(history, ply),
                         pw_history_move(history, ply));
}

int app_side_at(const pw_history *history, int ply) {
    const pw_game *game = pw_history_game(history);
    return game->turn(game, pw_history_state(history, ply));
}

int app_mover(const pw_history *history) {
    return app_side_at(history, pw_history_plies(history));
}

static bool moves_again(const pw_game *game, const void *state, pw_move move) {
    pw_state child;
    pw_child(game, state, move, &child);
    return pw_is_extra_turn(game, state, &child) && game->outcome(game, &child) == PW_UNDECIDED;
}

void app_print_analysis(FILE *out, const pw_game *game, const void *state,
                        const pw_analysis *analysis) {
    if (game->view) {
        fprintf(out, "%s\n", app_position_text(game, state).text);
    }
    app_draw_board(out, game, state);
    fprintf(out, _("%s to move: %s\n"), _(game->sides[game->turn(game, state)]),
            app_value_text(analysis->value).text);
    if (analysis->count == 0 && game->ending) {
        fprintf(out, _("The game is over: %s.\n"), _(game->ending(game, state)));
    }
    for (int i = 0; i < analysis->count; i++) {
        fprintf(out, "  %-10s ", app_move_text(game, state, analysis->moves[i].move).text);
        app_paint_value(out, analysis->moves[i].value, true);
        fprintf(out, "%s\n",
                moves_again(game, state, analysis->moves[i].move) ? _(" (moves again)") : "");
    }
}
