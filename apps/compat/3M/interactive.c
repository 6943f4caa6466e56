/* -i: walking through the game, forwards and backwards. */
#include "base/text.h"
#include "common/editor.h"
#include "compat/3M/session.h"
#include "games/musketeers/musketeers.h"

#include <plywise/notation.h>
#include <stdio.h>
#include <string.h>

typedef struct walk {
    m3_session *session;
    const pw_game *game;
    pw_state state;
    bool explains; /* a script gets only the original's words */
} walk;

/* Lists moves, or with `backwards` the moves that can be taken back. */
static int list_moves(const walk *w, bool backwards, pw_move *moves) {
    return backwards ? w->game->unmoves(w->game, &w->state, moves)
                     : pw_moves(w->game, &w->state, moves);
}

static void print_moves(const walk *w, bool backwards) {
    pw_move moves[PW_MOVES_MAX];
    int count = list_moves(w, backwards, moves);
    putchar('[');
    for (int i = 0; i < count; i++) {
        char name[PW_MOVE_TEXT_MAX];
        w->game->move_name(w->game, &w->state, moves[i], name);
        printf("%s%s", i ? ", " : "", name);
    }
    puts("]");
}

static void print_position(const walk *w) {
    pw_view view;
    w->game->view(w->game, &w->state, &view);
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
    pw_result result = w->game->outcome(w->game, &w->state);
    int side = w->game->turn(w->game, &w->state) ^ (result == PW_LOSS);
    printf("%s %s\n", w->game->sides[side], result == PW_UNDECIDED ? "to move" : "won");
    print_moves(w, false);
    print_moves(w, true);
}

static void print_value(const walk *w) {
    m3_verdict verdict;
    pw_error error;
    if (m3_judge(w->session, &w->state, &verdict, &error)) {
        printf("%s can force a win in %u move%s\n", w->game->sides[verdict.winner], verdict.plies,
               verdict.plies == 1 ? "" : "s");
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

static bool read_squares(const char *text, const char *files, pw_move *move) {
    int from = read_square(&text, files);
    int to = from < 0 ? -1 : read_square(&text, files);
    if (to >= 0) {
        *move = musketeers_move(from, to);
    }
    return to >= 0;
}

/* The original passes over capitals, so they count as files only where nothing else does. */
static bool read_legal(const walk *w, const char *text, bool backwards, pw_move *move) {
    pw_move moves[PW_MOVES_MAX];
    bool read = read_squares(text, "abcde", move) || read_squares(text, "abcdeABCDE", move);
    for (int i = read ? list_moves(w, backwards, moves) : 0; i-- > 0;) {
        if (moves[i] == *move) {
            return true;
        }
    }
    return false;
}

static void step(walk *w, const char *text, bool backwards) {
    pw_move move;
    if (!read_legal(w, text, backwards, &move)) {
        fprintf(stderr, "Illegal %s: `%s\n'\n", backwards ? "undo" : "move", pw_shown(text).text);
        pw_error error;
        if (w->explains && !backwards && !pw_parse_move(w->game, &w->state, text, &move, &error)) {
            fprintf(stderr, "3M: %s\n", error.message);
        }
        return;
    }
    char name[PW_MOVE_TEXT_MAX];
    w->game->move_name(w->game, &w->state, move, name);
    fprintf(backwards ? stderr : stdout, "(%s)\n", name);
    (backwards ? w->game->unapply : w->game->apply)(w->game, &w->state, move);
}

static void obey(walk *w, const char *line) {
    pw_error error;
    if (*line == '?') {
        print_value(w);
        return;
    }
    if (*line == '<') {
        step(w, line + 1, true);
    } else if (*line != '.') {
        step(w, line, false);
    } else if (!m3_read_position(w->game, line + 1, &w->state, &error)) {
        fprintf(stderr, "3M: %s\n", error.message);
    }
    print_position(w);
}

static void offer_moves(void *context, const char *before, const char *word, app_offers *offers) {
    const walk *w = context;
    bool backwards = *word == '<' || *before == '<';
    pw_move moves[PW_MOVES_MAX];
    int count = *before && strcmp(before, "<") != 0 ? 0 : list_moves(w, backwards, moves);
    for (int i = 0; i < count; i++) {
        char name[1 + PW_MOVE_TEXT_MAX] = "<";
        w->game->move_name(w->game, &w->state, moves[i], name + (*word == '<'));
        app_offer(offers, name);
    }
}

bool m3_interact(m3_session *session, pw_error *error) {
    walk w = {.session = session, .game = session->game};
    pw_start(w.game, &w.state);
    app_editor *editor = app_editor_open(offer_moves, &w, error);
    if (!editor) {
        return false;
    }
    w.explains = app_editor_is_interactive(editor);
    print_position(&w);
    char line[M3_LINE_MAX];
    while (!ferror(stdout) && app_editor_read(editor, "> ", line, sizeof line) != APP_INPUT_END) {
        obey(&w, pw_text_make_plain(line));
    }
    app_editor_close(editor);
    return true;
}
