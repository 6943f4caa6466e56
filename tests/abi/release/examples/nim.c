/* Nim with heaps of 3, 4 and 5: a game with no board, and so with only the required parts.
 *
 *     cc -O2 -shared -fPIC nim.c -o nim.so
 *     plywise probe ./nim.so "A 3 4 5"
 *
 * The move b2 takes two from the second heap. Whoever takes the last object wins. */
#include <plywise/plugin.h>
#include <stdio.h>

enum { HEAPS = 3, HEAP_MAX = 9 };

/* Bytes alone, so that there is no padding. */
typedef struct nim {
    uint8_t turn, heaps[HEAPS];
} nim;

static void start(const pw_game *game, void *state) {
    (void)game;
    *(nim *)state = (nim){0, {3, 4, 5}};
}

static int turn(const pw_game *game, const void *state) {
    (void)game;
    return ((const nim *)state)->turn;
}

static pw_result outcome(const pw_game *game, const void *state) {
    (void)game;
    const nim *now = state;
    return now->heaps[0] || now->heaps[1] || now->heaps[2] ? PW_UNDECIDED : PW_LOSS;
}

/* A move is how many are taken, times HEAPS, plus the heap. */
static int list_moves(const pw_game *game, const void *state, pw_move *moves) {
    (void)game;
    int count = 0;
    for (int heap = 0; heap < HEAPS; heap++) {
        for (int taken = 1; taken <= ((const nim *)state)->heaps[heap]; taken++) {
            moves[count++] = (pw_move)(taken * HEAPS + heap);
        }
    }
    return count;
}

static void apply(const pw_game *game, void *state, pw_move move) {
    (void)game;
    nim *now = state;
    now->heaps[move % HEAPS] -= move / HEAPS;
    now->turn = !now->turn;
}

static bool parse(const pw_game *game, const char *text, void *state, pw_error *error) {
    (void)game;
    nim *now = state;
    now->turn = *text == 'B' || *text == 'b';
    bool ok = now->turn || *text == 'A' || *text == 'a';
    for (int heap = 0; ok && heap < HEAPS; heap++, text += 2) {
        ok = text[1] == ' ' && text[2] >= '0' && text[2] <= '0' + HEAP_MAX;
        now->heaps[heap] = ok ? text[2] - '0' : 0;
    }
    return (ok && !text[1]) ||
           pw_fail(error, PW_ERROR_INPUT, "a position is A or B and three digits: \"A 3 4 5\"");
}

static void format(const pw_game *game, const void *state, char *text) {
    (void)game;
    const nim *now = state;
    snprintf(text, PW_POSITION_TEXT_MAX, "%c %d %d %d", 'A' + now->turn, now->heaps[0],
             now->heaps[1], now->heaps[2]);
}

static void move_name(const pw_game *game, const void *state, pw_move move, char *text) {
    (void)game, (void)state;
    snprintf(text, PW_MOVE_TEXT_MAX, "%c%u", 'a' + move % HEAPS, move / HEAPS);
}

static bool setup(pw_game *game, const char *variant, pw_error *error) {
    game->state_size = sizeof(nim);
    game->start = start;
    game->turn = turn;
    game->outcome = outcome;
    game->moves = list_moves;
    game->apply = apply;
    game->parse = parse;
    game->format = format;
    game->move_name = move_name;
    return !*variant || pw_fail(error, PW_ERROR_INPUT, "this Nim has no variants");
}

PW_PLUGIN(setup);
