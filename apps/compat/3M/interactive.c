/* -i: walking through the game, forwards and backwards. */
#include "base/text.h"
#include "common/board.h"
#include "common/editor.h"
#include "compat/3M/session.h"

#include <plywise/notation.h>
#include <stdio.h>
#include <string.h>

typedef struct explorer {
    m3_session *session;
    const pw_game *game;
    pw_state state;
    bool explains; /* a script gets only the original's words */
} explorer;

/* Lists moves, or with `backwards` the moves that can be taken back. */
static int list_moves(const explorer *self, bool backwards, pw_move *moves) {
    return backwards ? self->game->unmoves(self->game, &self->state, moves)
                     : pw_moves(self->game, &self->state, moves);
}

static void print_moves(const explorer *self, bool backwards) {
    pw_move moves[PW_MOVES_MAX];
    int count = list_moves(self, backwards, moves);
    putchar('[');
    for (int i = 0; i < count; i++) {
        printf("%s%s", i ? ", " : "", app_move_text(self->game, &self->state, moves[i]).text);
    }
    puts("]");
}

static void print_position(const explorer *self) {
    pw_view view;
    self->game->view(self->game, &self->state, &view);
    puts("  a b c d e");
    for (int row = 0; row < SIDE; row++) {
        printf("%d ", row + 1);
        for (int column = 0; column < SIDE; column++) {
            char symbol = view.cells[row * SIDE + column].symbol;
            printf("%c ", symbol ? symbol : '.');
        }
        printf("%d\n", row + 1);
    }
    puts("  a b c d e");
    pw_result result = self->game->outcome(self->game, &self->state);
    int side = self->game->turn(self->game, &self->state) ^ (result == PW_LOSS);
    printf("%s %s\n", self->game->sides[side], result == PW_UNDECIDED ? "to move" : "won");
    print_moves(self, false);
    print_moves(self, true);
}

static void print_value(const explorer *self) {
    m3_verdict verdict;
    pw_error error;
    if (m3_judge(self->session, &self->state, &verdict, &error)) {
        printf("%s can force a win in %u move%s\n", self->game->sides[verdict.winner],
               verdict.plies, verdict.plies == 1 ? "" : "s");
    } else {
        fprintf(stderr, "3M: %s\n", error.message);
        puts("Position not found in database");
    }
}

/* The first file in the text and the first row after it, or −1. Steps `text` past them. */
static int read_square(const char **text, const char *files) {
    const char *file = strpbrk(*text, files);
    const char *row = file ? strpbrk(file, "12345") : NULL;
    if (!row) {
        return -1;
    }
    *text = row + 1;
    return (*row - '1') * SIDE + pw_lower(*file) - 'a';
}

static bool read_squares(const char *text, const char *files, int *from, int *to) {
    return (*from = read_square(&text, files)) >= 0 && (*to = read_square(&text, files)) >= 0;
}

/* The original passes over capitals, so they count as files only where nothing else does. */
static bool read_legal(const explorer *self, const char *text, bool backwards, pw_move *move) {
    pw_move moves[PW_MOVES_MAX];
    int from, to;
    bool read =
        read_squares(text, "abcde", &from, &to) || read_squares(text, "abcdeABCDE", &from, &to);
    for (int i = read ? list_moves(self, backwards, moves) : 0; i-- > 0;) {
        pw_move_view view = self->game->move_view(self->game, &self->state, *move = moves[i]);
        if (view.from == from && view.to == to) {
            return true;
        }
    }
    return false;
}

static void step(explorer *self, const char *text, bool backwards) {
    pw_move move;
    if (!read_legal(self, text, backwards, &move)) {
        fprintf(stderr, "Illegal %s: `%s\n'\n", backwards ? "undo" : "move", pw_shown(text).text);
        pw_error error;
        if (self->explains && !backwards &&
            !pw_parse_move(self->game, &self->state, text, &move, &error)) {
            fprintf(stderr, "3M: %s\n", error.message);
        }
        return;
    }
    fprintf(backwards ? stderr : stdout, "(%s)\n",
            app_move_text(self->game, &self->state, move).text);
    (backwards ? self->game->unapply : self->game->apply)(self->game, &self->state, move);
}

static void obey(explorer *self, const char *line) {
    pw_error error;
    if (*line == '?') {
        print_value(self);
        return;
    }
    if (*line == '<') {
        step(self, line + 1, true);
    } else if (*line != '.') {
        step(self, line, false);
    } else if (!m3_read_position(self->game, line + 1, &self->state, &error)) {
        fprintf(stderr, "3M: %s\n", error.message);
    }
    print_position(self);
}

static void offer_moves(void *context, const char *before, const char *word, app_offers *offers) {
    const explorer *self = context;
    bool backwards = *word == '<' || *before == '<';
    pw_move moves[PW_MOVES_MAX];
    int count = *before && strcmp(before, "<") != 0 ? 0 : list_moves(self, backwards, moves);
    for (int i = 0; i < count; i++) {
        char name[1 + PW_MOVE_TEXT_MAX] = "<";
        self->game->move_name(self->game, &self->state, moves[i], name + (*word == '<'));
        app_offer(offers, name);
    }
}

bool m3_interact(m3_session *session, pw_error *error) {
    explorer self = {.session = session, .game = session->game};
    pw_start(self.game, &self.state);
    app_editor *editor = app_editor_open(offer_moves, &self, error);
    if (!editor) {
        return false;
    }
    self.explains = app_editor_is_interactive(editor);
    print_position(&self);
    char line[M3_LINE_MAX];
    while (!ferror(stdout) && app_editor_read(editor, "> ", line, sizeof line) != APP_INPUT_END) {
        obey(&self, pw_text_make_plain(line));
    }
    app_editor_close(editor);
    return true;
}
