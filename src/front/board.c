#include "front/board.h"

#include "base/i18n.h"

#include <stdlib.h>
#include <string.h>
#include <unistd.h>

bool front_colour(FILE *out) {
    const char *no_colour = getenv("NO_COLOR");
    const char *terminal = getenv("TERM");
    return isatty(fileno(out)) && !(no_colour && *no_colour) &&
           !(terminal && strcmp(terminal, "dumb") == 0);
}

static void draw_piece(FILE *out, pw_piece piece, bool colour) {
    if (piece.symbol && colour) {
        fprintf(out, " \033[1;%dm%c\033[0m", piece.side ? 31 : 36, piece.symbol);
    } else {
        fprintf(out, " %c", piece.symbol ? piece.symbol : '.');
    }
}

static void draw_hand(FILE *out, const pw_game *game, const pw_view *view, int side, bool colour) {
    fputs("   ", out);
    fprintf(out, _("%s holds:"), _(game->sides[side]));
    for (int i = 0; i < view->hand_sizes[side]; i++) {
        draw_piece(out, view->hands[side][i], colour);
    }
    fputs(view->hand_sizes[side] ? "" : " -", out);
}

static void draw_edge(FILE *out, const pw_view *view, int gap) {
    fputs("    +", out);
    for (int i = 0; i < view->columns * (2 + gap) + 1; i++) {
        fputc('-', out);
    }
    fputs("+\n", out);
}

void front_draw_board(FILE *out, const pw_game *game, const void *state) {
    if (!game->view) {
        char position[PW_POSITION_TEXT_MAX];
        game->format(game, state, position);
        fprintf(out, "%s\n", position);
        return;
    }
    pw_view view;
    game->view(game, state, &view);
    bool colour = front_colour(out);
    int gap = strlen(view.column_labels[view.columns - 1]) > 1;
    fputs("     ", out);
    for (int column = 0; column < view.columns; column++) {
        fprintf(out, "%*s", 2 + gap, view.column_labels[column]);
    }
    fputc('\n', out);
    draw_edge(out, &view, gap);
    for (int row = 0; row < view.rows; row++) {
        fprintf(out, "%3s |", view.row_labels[row]);
        for (int column = 0; column < view.columns; column++) {
            fprintf(out, "%*s", gap, "");
            draw_piece(out, view.cells[row * view.columns + column], colour);
        }
        fputs(" |", out);
        if (view.has_hands && row == 0) {
            draw_hand(out, game, &view, 1, colour);
        }
        if (view.has_hands && row == view.rows - 1) {
            draw_hand(out, game, &view, 0, colour);
        }
        fputc('\n', out);
    }
    draw_edge(out, &view, gap);
}

front_value_words front_value_text(pw_value value) {
    front_value_words words;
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

void front_print_analysis(FILE *out, const pw_game *game, const void *state,
                          const pw_analysis *analysis) {
    if (game->view) {
        char position[PW_POSITION_TEXT_MAX];
        game->format(game, state, position);
        fprintf(out, "%s\n", position);
    }
    front_draw_board(out, game, state);
    fprintf(out, _("%s to move: %s\n"), _(game->sides[game->turn(game, state)]),
            front_value_text(analysis->value).text);
    if (analysis->count == 0 && game->ending) {
        fprintf(out, _("The game is over: %s.\n"), _(game->ending(game, state)));
    }
    for (int i = 0; i < analysis->count; i++) {
        char name[PW_MOVE_TEXT_MAX];
        game->move_name(game, state, analysis->moves[i].move, name);
        fprintf(out, "  %-10s %s\n", name, front_value_text(analysis->moves[i].value).text);
    }
}
