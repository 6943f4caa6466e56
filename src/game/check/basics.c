/* The promises that every game makes, and those of its view. */
#include "game/check/checker.h"

#include "base/text.h"

#include <plywise/notation.h>
#include <stdlib.h>

enum { EVALUATION_MAX = 10000 };

static bool is_tidy_line(const char *text) {
    char copy[PW_POSITION_TEXT_MAX];
    pw_text_copy_tidy(copy, sizeof copy, text);
    pw_text_make_printable(copy);
    return *text && strcmp(copy, text) == 0;
}

/* People mistype, so `parse` must stand text that is cut short, and say what is wrong with it. */
static void check_cut_text(pw_checker *checker) {
    pw_check_text cut = pw_check_position_text(checker, &checker->state);
    cut.text[1 + pw_random_below(&checker->random, strlen(cut.text))] = '\0';
    pw_state state;
    pw_error refusal = {0};
    EXPECT(pw_parse_position(&checker->game, cut.text, &state, &refusal) || *refusal.message,
           "`parse` refuses \"%s\" and gives no reason: use pw_fail", cut.text);
}

void pw_check_notation(pw_checker *checker) {
    const pw_game *game = &checker->game;
    const char *text = checker->report->position;
    EXPECT(is_tidy_line(text), "`format` must write one line of printable text, with single "
                               "spaces and none at either end");
    pw_state parsed;
    pw_error refusal = {0};
    if (!pw_parse_position(game, text, &parsed, &refusal)) {
        EXPECT(!checker->reachable, "`parse` refuses what `format` wrote: %s", refusal.message);
        return;
    }
    pw_check_text again = pw_check_position_text(checker, &parsed);
    EXPECT(strcmp(again.text, text) == 0, "`parse` reads this position as %s", again.text);
    for (size_t i = 0; i < game->state_size; i++) {
        EXPECT(parsed.bytes[i] == checker->state.bytes[i],
               "byte %zu of the state is %d, but %d after `format` and `parse`: equal positions "
               "must have equal bytes, padding included",
               i, checker->state.bytes[i], parsed.bytes[i]);
    }
    check_cut_text(checker);
}

static void check_repeatable(pw_checker *checker, pw_result result) {
    const pw_game *game = &checker->game;
    pw_move moves[PW_MOVES_MAX];
    EXPECT(game->outcome(game, &checker->state) == result,
           "`outcome` gives another answer when asked again");
    EXPECT(pw_moves(game, &checker->state, moves) == checker->count &&
               memcmp(moves, checker->moves, checker->count * sizeof *moves) == 0,
           "`moves` gives another list when asked again");
    for (int i = 0; i < checker->count; i++) {
        pw_state child;
        pw_child(game, &checker->state, moves[i], &child);
        EXPECT(pw_check_same(game, &child, &checker->children[i]),
               "%s leads to another position when played again",
               pw_check_move_text(checker, i).text);
    }
}

void pw_check_rules(pw_checker *checker) {
    const pw_game *game = &checker->game;
    const pw_state *state = &checker->state;
    int side = game->turn(game, state);
    pw_result result = game->outcome(game, state);
    checker->count = 0;
    if (result != PW_UNDECIDED) {
        EXPECT(!game->ending || game->ending(game, state), "`ending` gives no words");
    } else {
        checker->count = game->moves(game, state, checker->moves);
        EXPECT(checker->count > 0, "`outcome` says that the game goes on, but there is no move: "
                                   "end the game, or list a pass");
        int guess = game->evaluate ? game->evaluate(game, state) : 0;
        EXPECT(guess >= -EVALUATION_MAX && guess <= EVALUATION_MAX,
               "`evaluate` returns %d, which is beyond ±%d", guess, EVALUATION_MAX);
    }
    for (int i = 0; i < checker->count; i++) {
        for (int j = 0; j < i; j++) {
            EXPECT(checker->moves[i] != checker->moves[j], "`moves` lists %s twice",
                   pw_check_move_text(checker, i).text);
        }
        pw_child(game, state, checker->moves[i], &checker->children[i]);
        EXPECT(game->turn(game, &checker->children[i]) != side || !game->alternates,
               "after %s the same side is to move, but the game is said to alternate",
               pw_check_move_text(checker, i).text);
    }
    check_repeatable(checker, result);
}

/* Whatever `parse_move` makes of a near miss must be a legal move. */
static void check_mistyped_move(pw_checker *checker, char *name) {
    name[pw_random_below(&checker->random, strlen(name))] ^= 1;
    pw_move move;
    pw_error refusal = {0};
    if (!pw_parse_move(&checker->game, &checker->state, name, &move, &refusal)) {
        EXPECT(*refusal.message, "`parse_move` refuses \"%s\" and gives no reason", name);
        return;
    }
    bool legal = false;
    for (int i = 0; i < checker->count; i++) {
        legal |= checker->moves[i] == move;
    }
    EXPECT(legal, "`parse_move` reads \"%s\" as a move that `moves` does not list", name);
}

void pw_check_move_names(pw_checker *checker) {
    const pw_game *game = &checker->game;
    char names[PW_MOVES_MAX][PW_MOVE_TEXT_MAX];
    for (int i = 0; i < checker->count; i++) {
        game->move_name(game, &checker->state, checker->moves[i], names[i]);
        EXPECT(is_tidy_line(names[i]) && !strpbrk(names[i], " ,"),
               "the name \"%s\" is not one printable word without a comma", names[i]);
        for (int j = 0; j < i; j++) {
            EXPECT(strcmp(names[i], names[j]) != 0, "two moves are named %s", names[i]);
        }
    }
    if (checker->count > 0) {
        int chosen = (int)pw_random_below(&checker->random, checker->count);
        pw_move move;
        EXPECT(pw_parse_move(game, &checker->state, names[chosen], &move, NULL) &&
                   move == checker->moves[chosen],
               "the name %s is not read as its move", names[chosen]);
        check_mistyped_move(checker, names[chosen]);
    }
}

static void check_piece(pw_checker *checker, pw_piece piece) {
    EXPECT(piece.symbol > ' ' && piece.symbol <= '~' && piece.side <= 1,
           "`view` draws a piece with symbol %d and side %d; it needs a letter, and 0 or 1",
           piece.symbol, piece.side);
}

static void draw(pw_checker *checker, const pw_state *state, pw_view *view) {
    checker->game.view(&checker->game, state, view);
    EXPECT(view->columns >= 1 && view->columns <= PW_SIDE_MAX && view->rows >= 1 &&
               view->rows <= PW_SIDE_MAX,
           "`view` draws %dx%d cells; each side must be from 1 to %d", view->columns, view->rows,
           PW_SIDE_MAX);
    for (int i = 0; i < PW_SIDE_MAX; i++) {
        EXPECT(memchr(view->column_labels[i], '\0', sizeof *view->column_labels) &&
                   memchr(view->row_labels[i], '\0', sizeof *view->row_labels),
               "`view` has a label of more than three characters");
    }
    for (int cell = 0; cell < view->columns * view->rows; cell++) {
        if (view->cells[cell].symbol) {
            check_piece(checker, view->cells[cell]);
        }
    }
    for (int side = 0; side < 2; side++) {
        int size = view->hand_sizes[side];
        EXPECT(size >= 0 && size <= (view->has_hands ? PW_HAND_MAX : 0),
               "`view` draws a hand of %d pieces; it needs has_hands, and at most %d", size,
               PW_HAND_MAX);
        for (int i = 0; i < size; i++) {
            check_piece(checker, view->hands[side][i]);
        }
    }
}

static void check_move_view(pw_checker *checker, const pw_view *before, int number) {
    const pw_game *game = &checker->game;
    pw_move_view move = game->move_view(game, &checker->state, checker->moves[number]);
    pw_check_text name = pw_check_move_text(checker, number);
    int cells = before->columns * before->rows;
    int side = game->turn(game, &checker->state);
    EXPECT((unsigned)move.kind <= PW_PUSH && (unsigned)move.direction <= PW_UP_LEFT,
           "`move_view` gives %s an unknown kind or direction", name.text);
    EXPECT(move.from >= PW_NO_CELL && move.from < cells && move.to >= PW_NO_CELL && move.to < cells,
           "`move_view` puts %s off the board, from cell %d to cell %d", name.text, move.from,
           move.to);
    if (move.kind == PW_STEP) {
        EXPECT(move.from != PW_NO_CELL && before->cells[move.from].symbol,
               "`move_view` starts %s on cell %d, where `view` shows no piece", name.text,
               move.from);
    }
    bool in_hand = false;
    for (int i = 0; i < before->hand_sizes[side]; i++) {
        in_hand |= pw_upper(before->hands[side][i].symbol) == pw_upper(move.symbol);
    }
    EXPECT(move.kind != PW_DROP || in_hand, "%s drops a piece that `view` shows in no hand",
           name.text);
    pw_view after;
    draw(checker, &checker->children[number], &after);
    EXPECT(after.columns == before->columns && after.rows == before->rows,
           "the board changes its size after %s", name.text);
    EXPECT(move.to == PW_NO_CELL || after.cells[move.to].symbol,
           "`move_view` ends %s on cell %d, where `view` then shows no piece", name.text, move.to);
}

void pw_check_view(pw_checker *checker) {
    if (!checker->game.view) {
        return;
    }
    pw_view view;
    draw(checker, &checker->state, &view);
    if (checker->game.move_view && checker->count > 0) {
        check_move_view(checker, &view, (int)pw_random_below(&checker->random, checker->count));
    }
}
