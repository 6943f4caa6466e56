/* A plug-in with many cheap tiers, for tests of memory. A token drops one floor or many, and lands
 * in a room that depends on where it was. Whoever is to move on floor 0 has lost. */
#include <plywise/plugin.h>
#include <stdio.h>
#include <stdlib.h>

enum { FLOORS = 256, LONG_DROP = 97, ROOMS = 1 << 18 };

static uint32_t place(const void *state) {
    return *(const uint32_t *)state;
}

static uint32_t floor_of(const pw_game *game, const void *state) {
    (void)game;
    return place(state) / ROOMS;
}

static void start(const pw_game *game, void *state) {
    *(uint32_t *)state = (game->tiers - 1) * ROOMS;
}

static int turn(const pw_game *game, const void *state) {
    return floor_of(game, state) % 2 == 0;
}

static pw_result outcome(const pw_game *game, const void *state) {
    return floor_of(game, state) ? PW_UNDECIDED : PW_LOSS;
}

static int floors_below(const pw_game *game, uint32_t floor, uint32_t *next) {
    (void)game;
    next[0] = floor - 1;
    next[1] = floor - LONG_DROP;
    return (floor >= 1) + (floor >= LONG_DROP);
}

static int list_moves(const pw_game *game, const void *state, pw_move *moves) {
    int count = floors_below(game, floor_of(game, state), moves);
    return place(state) % 61 ? 1 : count;
}

static void apply(const pw_game *game, void *state, pw_move floor) {
    (void)game;
    *(uint32_t *)state = floor * ROOMS + (place(state) + floor) % ROOMS;
}

static bool parse(const pw_game *game, const char *text, void *state, pw_error *error) {
    *(uint32_t *)state = (uint32_t)strtoul(text, NULL, 10);
    return floor_of(game, state) < FLOORS || pw_fail(error, PW_ERROR_INPUT, "no such floor");
}

static void move_name(const pw_game *game, const void *state, pw_move move, char *text) {
    (void)game, (void)state;
    snprintf(text, PW_MOVE_TEXT_MAX, "%u", move);
}

static void format(const pw_game *game, const void *state, char *text) {
    move_name(game, state, place(state), text);
}

static uint64_t tier_size(const pw_game *game, uint32_t floor) {
    (void)game;
    return floor ? ROOMS : 0;
}

static uint64_t room_of(const pw_game *game, const void *state) {
    (void)game;
    return place(state) % ROOMS;
}

static bool position_at(const pw_game *game, uint32_t floor, uint64_t room, void *state) {
    (void)game;
    *(uint32_t *)state = floor * ROOMS + (uint32_t)room;
    return true;
}

static bool setup(pw_game *game, const char *variant, pw_error *error) {
    (void)variant, (void)error;
    *game = (pw_game){.name = "descent",
                      .state_size = sizeof(uint32_t),
                      .start = start,
                      .turn = turn,
                      .outcome = outcome,
                      .moves = list_moves,
                      .apply = apply,
                      .parse = parse,
                      .format = format,
                      .move_name = move_name,
                      .acyclic = true,
                      .tiers = FLOORS,
                      .tier = floor_of,
                      .next_tiers = floors_below,
                      .tier_size = tier_size,
                      .index = room_of,
                      .position_at = position_at};
    return true;
}

PW_PLUGIN(setup);
