/* Games for the page's tests, by variant:
 *   ""       Nim, with no view, and with markup in every word that it gives;
 *   "gated"  the same, too big to be solved unasked, and held up while the file $GATE exists;
 *   "row"    a row of cells, with pieces that the page has no drawing of, and a pass. */
#include <plywise/plugin.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum { STONES = 10, TAKE_MAX = 3, GATED_SLOTS = 12000000 };

typedef struct nim {
    uint8_t stones, turn;
} nim;

static void start(const pw_game *game, void *state) {
    (void)game;
    *(nim *)state = (nim){STONES, 0};
}

static int turn(const pw_game *game, const void *state) {
    (void)game;
    return ((const nim *)state)->turn;
}

static pw_result outcome(const pw_game *game, const void *state) {
    (void)game;
    return ((const nim *)state)->stones ? PW_UNDECIDED : PW_LOSS;
}

static int list_moves(const pw_game *game, const void *state, pw_move *moves) {
    (void)game;
    int count = 0;
    for (; count < TAKE_MAX && count < ((const nim *)state)->stones; count++) {
        moves[count] = (pw_move)count + 1;
    }
    return count;
}

static void apply(const pw_game *game, void *state, pw_move move) {
    (void)game;
    nim *pile = state;
    *pile = (nim){(uint8_t)(pile->stones - move), !pile->turn};
}

static bool parse(const pw_game *game, const char *text, void *state, pw_error *error) {
    (void)game;
    size_t stones = strspn(text + 1, "|");
    *(nim *)state = (nim){(uint8_t)stones, *text == 'B'};
    return (stones <= STONES && !text[1 + stones]) ||
           pw_fail(error, PW_ERROR_INPUT, "\"%s\" is no pile", text);
}

static void format(const pw_game *game, const void *state, char *text) {
    (void)game;
    const nim *pile = state;
    snprintf(text, PW_POSITION_TEXT_MAX, "%c%.*s", "AB"[pile->turn], pile -> stones, "||||||||||");
}

static void move_name(const pw_game *game, const void *state, pw_move move, char *text) {
    (void)game, (void)state;
    snprintf(text, PW_MOVE_TEXT_MAX, "<b>%u&", move);
}

static uint64_t tier_size(const pw_game *game, uint32_t tier) {
    (void)game, (void)tier;
    return GATED_SLOTS;
}

static uint64_t index_of(const pw_game *game, const void *state) {
    (void)game;
    const nim *pile = state;
    return 2U * (pile->stones - 1U) + pile->turn;
}

/* A solve's time is estimated from scattered slots, and the solve itself takes them in order. So
 * this makes the game look too slow to be solved unasked, and keeps it quick. */
static void dawdle_if_scattered(uint64_t index) {
    static _Thread_local uint64_t next;
    for (volatile int spins = index == next ? 0 : 1000; spins > 0; spins--) {
    }
    next = index + 1;
}

static bool position_at(const pw_game *game, uint32_t tier, uint64_t index, void *state) {
    (void)game, (void)tier;
    dawdle_if_scattered(index);
    const char *gate = index == GATED_SLOTS / 2 ? getenv("GATE") : NULL;
    while (gate && access(gate, F_OK) == 0) {
        usleep(10000);
    }
    *(nim *)state = (nim){(uint8_t)(index / 2 + 1), index % 2};
    return index / 2 < STONES;
}

/* Whoever fills the row's last cell wins. */
static pw_result row_outcome(const pw_game *game, const void *state) {
    return pw_grid_empty(game, state) ? PW_UNDECIDED : PW_LOSS;
}

static int row_moves(const pw_game *game, const void *state, pw_move *moves) {
    moves[0] = PW_GRID_PASS;
    return 1 + pw_grid_placings(pw_grid_empty(game, state), moves + 1);
}

static bool setup(pw_game *game, const char *variant, pw_error *error) {
    if (strcmp(variant, "row") == 0) {
        game->outcome = row_outcome;
        game->moves = row_moves;
        return pw_grid_setup(game, 3, 1, "AB", 0, error);
    }
    *game = (pw_game){
        .state_size = sizeof(nim),
        .start = start,
        .turn = turn,
        .outcome = outcome,
        .moves = list_moves,
        .apply = apply,
        .parse = parse,
        .format = format,
        .move_name = move_name,
        .title = "<b>Nim</b>",
        .rules = "Take up to three stones. <b>The last one wins.</b>",
        .sides = {"<b>A</b>", "<b>B</b>"},
    };
    if (strcmp(variant, "gated") == 0) {
        game->tier_size = tier_size;
        game->index = index_of;
        game->position_at = position_at;
    }
    return true;
}

PW_PLUGIN(setup);
