#include "support/countdown.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { TIER_HEAPS = 10 };

typedef struct countdown {
    uint16_t heap, turn;
} countdown;

static bool is(const pw_game *game, const char *word) {
    return strstr(game->name, word) != NULL;
}

static void start(const pw_game *game, void *state) {
    ((countdown *)state)->heap = (uint16_t)(is(game, "gap") ? 50 : game->columns);
}

static int turn(const pw_game *game, const void *state) {
    (void)game;
    return ((const countdown *)state)->turn;
}

static int heap_of(const void *state) {
    return ((const countdown *)state)->heap;
}

static pw_result outcome(const pw_game *game, const void *state) {
    (void)game;
    return heap_of(state) ? PW_UNDECIDED : PW_LOSS;
}

static int list_moves(const pw_game *game, const void *state, pw_move *moves) {
    (void)game;
    moves[0] = 1;
    moves[1] = 2;
    return heap_of(state) > 1 ? 2 : 1;
}

static void apply(const pw_game *game, void *state, pw_move move) {
    countdown *now = state;
    now->heap -= move;
    now->turn ^= now->heap != 7 || !is(game, "again");
}

static bool parse(const pw_game *game, const char *text, void *state, pw_error *error) {
    long number = strtol(text, NULL, 10);
    *(countdown *)state = (countdown){(uint16_t)(number / 2), (uint16_t)(number % 2)};
    return (number >= 0 && number / 2 <= game->columns) ||
           pw_fail(error, PW_ERROR_INPUT, "a position is twice the heap, plus the side");
}

static void format(const pw_game *game, const void *state, char *text) {
    snprintf(text, PW_POSITION_TEXT_MAX, "%d", 2 * heap_of(state) + turn(game, state));
}

static void move_name(const pw_game *game, const void *state, pw_move move, char *text) {
    (void)game, (void)state;
    snprintf(text, PW_MOVE_TEXT_MAX, "take%u", move);
}

static uint32_t tier(const pw_game *game, const void *state) {
    (void)game;
    return (uint32_t)heap_of(state) / TIER_HEAPS;
}

static int next_tiers(const pw_game *game, uint32_t from, uint32_t *next) {
    (void)game;
    next[0] = from - 1;
    return from > 0;
}

static uint64_t tier_size(const pw_game *game, uint32_t number) {
    return number + 1 == game->tiers ? 1 : TIER_HEAPS;
}

static uint64_t index_of(const pw_game *game, const void *state) {
    return heap_of(state) == 55 && is(game, "gap") ? PW_NO_INDEX
                                                   : (uint64_t)heap_of(state) % TIER_HEAPS;
}

static bool position_at(const pw_game *game, uint32_t number, uint64_t slot, void *state) {
    ((countdown *)state)->heap = (uint16_t)(number * TIER_HEAPS + slot);
    return index_of(game, state) == slot;
}

bool countdown_setup(pw_game *game, const char *variant, pw_error *error) {
    (void)error;
    *game = (pw_game){"",
                      sizeof(countdown),
                      start,
                      turn,
                      outcome,
                      list_moves,
                      apply,
                      parse,
                      format,
                      move_name,
                      .tier = tier,
                      .next_tiers = next_tiers,
                      .tier_size = tier_size,
                      .position_at = position_at};
    snprintf(game->name, sizeof game->name, "countdown:%s", variant);
    game->columns = is(game, "long") ? 400 : 60;
    game->tiers = (uint32_t)game->columns / TIER_HEAPS + 1;
    game->index = is(game, "keyed") ? NULL : index_of;
    return true;
}
