#include "compat/dobutsu/notation.h"

#include "base/text.h"

#include <plywise/notation.h>
#include <string.h>

/* HANDS_AT is where the hands begin in "S/gle/-c-/-C-/ELG/-". */
enum { COLUMNS = 3, ROWS = 4, CELLS = 12, HANDS_AT = 18, UNPLACED = -2, SENTE = 0, GOTE = 1 };

static const char kinds[] = "CGEL";

/* The number of the first piece of a letter's kind. A rooster is a chick. */
static int first_of_kind(char letter) {
    const char *kind = strchr(kinds, pw_upper(letter));
    return kind ? 2 * (int)(kind - kinds) : 0;
}

static int side_of(char letter) {
    return letter == pw_upper(letter) ? SENTE : GOTE;
}

/* A piece gets its side's number of its kind, unless that is taken. */
static void number_piece(dobutsu_pieces *pieces, char letter, int cell) {
    int piece = first_of_kind(letter) + side_of(letter);
    piece ^= pieces->cell[piece] != UNPLACED;
    pieces->cell[piece] = cell;
    pieces->side[piece] = side_of(letter);
}

static dobutsu_pieces number_pieces(const char *position) {
    dobutsu_pieces pieces = {0};
    for (int piece = 0; piece < DOBUTSU_PIECES; piece++) {
        pieces.cell[piece] = UNPLACED;
    }
    for (const char *held = position + HANDS_AT; *held && *held != '-'; held++) {
        number_piece(&pieces, *held, PW_NO_CELL);
    }
    for (int cell = CELLS - 1; cell >= 0; cell--) {
        char letter = position[2 + cell + cell / COLUMNS];
        if (letter != '-') {
            number_piece(&pieces, letter, cell);
        }
    }
    return pieces;
}

/* The original reads by column: any character may part the ranks, and the hands end at a dash or
 * may be left out. Rewrites such a position in the usual way. */
static bool rewrite_position(const char *text, char *position) {
    if (strlen(text) < HANDS_AT) {
        return false;
    }
    /* A square in place of a separator is one too many for its rank. */
    for (int end = 1 + (COLUMNS + 1); end < HANDS_AT; end += COLUMNS + 1) {
        if (text[end] != text[1] && strchr("CcGgEeLlRr-.", text[end])) {
            return false;
        }
    }
    const char *hands = text + HANDS_AT;
    int held = (int)strcspn(hands, "-");
    snprintf(position, PW_POSITION_TEXT_MAX, "%c/%.3s/%.3s/%.3s/%.3s/%.*s", text[0], text + 2,
             text + 6, text + 10, text + 14, held ? held : 1, held ? hands : "-");
    const char *letters = "CcGgEeLlRr/-";
    return strspn(position + 1, letters) == strlen(position + 1);
}

bool dobutsu_read_position(const pw_game *game, const char *text, void *state,
                           dobutsu_pieces *pieces) {
    char position[PW_POSITION_TEXT_MAX];
    if (!rewrite_position(text, position) || !pw_parse_position(game, position, state, NULL)) {
        pw_error error;
        if (!pw_parse_position(game, text, state, &error)) {
            /* stdout keeps to the original's words, which name no cause. */
            fflush(stdout);
            fprintf(stderr, "dobutsu: %s\n", error.message);
            return false;
        }
        game->format(game, state, position);
    }
    *pieces = number_pieces(position);
    int lion = first_of_kind('L');
    return pieces->cell[lion + SENTE] >= COLUMNS && pieces->cell[lion + GOTE] >= 0 &&
           pieces->cell[lion + GOTE] < CELLS - COLUMNS;
}

/* The original passes over whatever follows a move's target square, such as "!?" or a remark. */
bool dobutsu_read_move(const pw_game *game, const void *state, const char *typed, pw_move *move) {
    char text[PW_POSITION_TEXT_MAX];
    pw_text_copy_tidy(text, sizeof text, typed);
    pw_strip_move(text);
    static const char origin_ends[] = "*1234";
    static const char target_ends[] = "1234";
    const char *origin = strpbrk(text, origin_ends);
    const char *target = origin ? strpbrk(origin + 1, target_ends) : NULL;
    char written[2 * PW_MOVE_TEXT_MAX];
    snprintf(written, sizeof written, "%.*s", target ? (int)(target + 1 - text) : 0, text);
    return pw_parse_move(game, state, written, move, NULL);
}

/* The piece that `side` moves. Of two in hand, it is the first. */
static int moved_piece(const dobutsu_pieces *pieces, int side, pw_move_view move) {
    bool drop = move.kind == PW_DROP;
    int piece = drop ? first_of_kind(move.symbol) : 0;
    while (piece + 1 < DOBUTSU_PIECES && (pieces->cell[piece] != (drop ? PW_NO_CELL : move.from) ||
                                          pieces->side[piece] != side)) {
        piece++;
    }
    return piece;
}

dobutsu_pieces dobutsu_follow(dobutsu_pieces at_start, const pw_history *history) {
    const pw_game *game = pw_history_game(history);
    dobutsu_pieces pieces = at_start;
    for (int ply = 0; ply < pw_history_plies(history); ply++) {
        const void *state = pw_history_state(history, ply);
        pw_move_view move = game->move_view(game, state, pw_history_move(history, ply));
        int side = game->turn(game, state);
        for (int victim = 0; victim < DOBUTSU_PIECES; victim++) {
            if (pieces.cell[victim] == move.to) {
                pieces.cell[victim] = PW_NO_CELL;
                pieces.side[victim] = side;
            }
        }
        pieces.cell[moved_piece(&pieces, side, move)] = move.to;
    }
    return pieces;
}

/* Prints what one side holds, or both if `side` is -1, and returns how many pieces that is. */
static int print_hand(const dobutsu_pieces *pieces, int side) {
    int count = 0;
    for (int piece = 0; piece < DOBUTSU_PIECES; piece++) {
        if (pieces->cell[piece] == PW_NO_CELL && (side < 0 || pieces->side[piece] == side)) {
            putchar(pieces->side[piece] == SENTE ? kinds[piece / 2] : pw_lower(kinds[piece / 2]));
            count++;
        }
    }
    return count;
}

void dobutsu_print_board(const pw_game *game, const void *state, const dobutsu_pieces *pieces) {
    pw_view view;
    game->view(game, state, &view);
    puts("  ABC \n +---+");
    for (int row = 0; row < ROWS; row++) {
        printf("%d|", row + 1);
        for (int column = 0; column < COLUMNS; column++) {
            char symbol = view.cells[row * COLUMNS + column].symbol;
            putchar(symbol ? symbol : ' ');
        }
        putchar('|');
        if (row == 0 || row == ROWS - 1) {
            int side = row == 0 ? GOTE : SENTE;
            fputs(side == game->turn(game, state) ? " *" : " ", stdout);
            print_hand(pieces, side);
        }
        putchar('\n');
    }
    puts(" +---+");
}

void dobutsu_print_position(const pw_game *game, const void *state, const dobutsu_pieces *pieces) {
    printf("%.*s", HANDS_AT, app_position_text(game, state).text);
    puts(print_hand(pieces, -1) ? "" : "-");
}

app_move_name dobutsu_move_text(const pw_game *game, const void *state, pw_move move) {
    app_move_name name = app_move_text(game, state, move);
    app_move_name spaced;
    snprintf(spaced.text, sizeof spaced.text, "%c  %.3s", name.text[0], name.text + 1);
    return name.text[1] == '*' ? spaced : name;
}

app_value_words dobutsu_value_text(pw_value value) {
    app_value_words words = {"0"};
    if (pw_value_is_decisive(value)) {
        snprintf(words.text, sizeof words.text, "#%s%u", value.result == PW_LOSS ? "-" : "",
                 (unsigned)value.plies);
    }
    return words;
}

void dobutsu_sort_moves(const pw_game *game, const void *state, const dobutsu_pieces *pieces,
                        pw_analysis *analysis) {
    int64_t keys[PW_MOVES_MAX];
    for (int i = 0; i < analysis->count; i++) {
        pw_move_value move = analysis->moves[i];
        pw_move_view view = game->move_view(game, state, move.move);
        int piece = moved_piece(pieces, game->turn(game, state), view);
        int64_t key = (piece - pw_value_rank(move.value) * DOBUTSU_PIECES) * CELLS - view.to;
        int place = i;
        for (; place > 0 && keys[place - 1] > key; place--) {
            keys[place] = keys[place - 1];
            analysis->moves[place] = analysis->moves[place - 1];
        }
        keys[place] = key;
        analysis->moves[place] = move;
    }
}
