/* The grid helpers, against plain counting. */
#include "support/support.h"

#include "base/random.h"

#include <plywise/check.h>
#include <plywise/plugin.h>
#include <stdio.h>
#include <string.h>

enum { ALL = PW_GRID_MIRRORS | PW_GRID_TURNS };

/* Rules that keep every promise at once: a pass, and whatever the ranking allows. */
static int list_moves(const pw_game *game, const void *state, pw_move *moves) {
    const pw_grid *grid = state;
    uint64_t promises = game->revision;
    uint64_t empty = pw_grid_empty(game, grid);
    int count = promises & PW_GRID_TAKES ? 0 : pw_grid_placings(empty, moves);
    if (promises & PW_GRID_PLACES) {
        return count;
    }
    uint64_t targets = promises & PW_GRID_TAKES ? ~grid->pieces[grid->turn] : empty;
    for (int way = PW_UP; way <= PW_LEFT; way += 2) {
        count += pw_grid_steps(game, grid->pieces[grid->turn], way, targets, moves + count);
    }
    moves[count] = PW_GRID_PASS;
    return count + 1;
}

static pw_result outcome(const pw_game *game, const void *state) {
    return pw_grid_empty(game, state) ? PW_UNDECIDED : PW_DRAW;
}

/* The variant is "COLUMNSxROWS,PROMISES". */
static bool setup(pw_game *game, const char *variant, pw_error *error) {
    char *rest;
    int columns = (int)strtol(variant, &rest, 10);
    int rows = (int)strtol(rest + 1, &rest, 10);
    game->revision = strtoul(rest + 1, NULL, 10);
    snprintf(game->name, sizeof game->name, "grid:%s", variant);
    game->moves = list_moves;
    game->outcome = outcome;
    return pw_grid_setup(game, columns, rows, "XO", (unsigned)game->revision, error);
}

static pw_game *try_grid(int columns, int rows, unsigned promises, pw_error *error) {
    char variant[32];
    snprintf(variant, sizeof variant, "%dx%d,%u", columns, rows, promises);
    return pw_game_create(setup, variant, error);
}

static pw_game *grid_game(int columns, int rows, unsigned promises) {
    pw_error error;
    pw_game *game = try_grid(columns, rows, promises, &error);
    require_ok(game);
    return game;
}

TEST(every_mix_of_promises_keeps_the_contract) {
    const int sizes[][2] = {{1, 1}, {1, 4}, {3, 3}, {4, 3}, {5, 5}, {20, 2}, {8, 8}};
    const unsigned rankings[] = {0,
                                 PW_GRID_PLACES,
                                 PW_GRID_ADDS,
                                 PW_GRID_TAKES,
                                 PW_GRID_ADDS | PW_GRID_SIDES_ALIKE,
                                 PW_GRID_TAKES | PW_GRID_SIDES_ALIKE};
    for (size_t i = 0; i < COUNT(sizes) * COUNT(rankings); i++) {
        for (unsigned symmetries = i % 2; symmetries <= ALL; symmetries += 2) {
            const int *size = sizes[i % COUNT(sizes)];
            pw_game *game = grid_game(size[0], size[1], rankings[i / COUNT(sizes)] | symmetries);
            pw_check_report report;
            pw_error error;
            if (!pw_check(game, 60, i, &report, &error)) {
                fail_msg("%s at %s: %s", game->name, report.position, error.message);
            }
            pw_game_close(game);
        }
    }
}

static uint64_t count_held(int columns, int rows, unsigned promises) {
    pw_game *game = grid_game(columns, rows, promises);
    uint64_t held = 0;
    for (uint32_t tier = 0; tier < game->tiers; tier++) {
        for (uint64_t slot = 0; slot < game->tier_size(game, tier); slot++) {
            pw_grid grid = {0};
            if (game->position_at(game, tier, slot, &grid)) {
                assert_int_equal(game->tier(game, &grid), tier);
                assert_int_equal(game->index(game, &grid), slot);
                held++;
            }
        }
    }
    pw_game_close(game);
    return held;
}

TEST(the_index_holds_each_board_once) {
    assert_int_equal(count_held(3, 3, PW_GRID_ADDS), 2 * 19683);
    assert_int_equal(count_held(3, 3, PW_GRID_TAKES | PW_GRID_SIDES_ALIKE), 19683);
    assert_int_equal(count_held(3, 3, PW_GRID_PLACES), 6046);
    /* By Burnside's lemma: (3^9 + 4 × 3^6 + 3^5 + 2 × 3^3) / 8, and (3^10 + 3^6) / 2. */
    assert_int_equal(count_held(3, 3, ALL | PW_GRID_ADDS | PW_GRID_SIDES_ALIKE), 2862);
    assert_int_equal(count_held(5, 2, PW_GRID_MIRRORS | PW_GRID_ADDS), 2 * 29889);
}

TEST(symmetries_are_as_promised) {
    const int cases[][4] = {{3, 3, 0, 1},   {3, 3, PW_GRID_MIRRORS, 2}, {3, 3, PW_GRID_TURNS, 4},
                            {3, 3, ALL, 8}, {4, 3, PW_GRID_TURNS, 2},   {4, 3, ALL, 4}};
    for (size_t i = 0; i < COUNT(cases); i++) {
        pw_game *game = grid_game(cases[i][0], cases[i][1], cases[i][2]);
        assert_int_equal(game->symmetries, cases[i][3]);
        pw_game_close(game);
    }
}

static bool holds(const pw_game *game, uint64_t cells, int column, int row) {
    return column >= 0 && column < game->columns && row >= 0 && row < game->rows &&
           cells >> (row * game->columns + column) & 1;
}

static void compare_geometry(const pw_game *game, uint64_t cells) {
    const int ways[][2] = {{0, -1}, {1, -1}, {1, 0}, {1, 1}, {0, 1}, {-1, 1}, {-1, 0}, {-1, -1}};
    int longest = 0;
    for (int way = PW_UP; way <= PW_UP_LEFT; way++) {
        uint64_t shifted = 0;
        for (int cell = 0; cell < game->columns * game->rows; cell++) {
            int column = cell % game->columns;
            int row = cell / game->columns;
            shifted |= (uint64_t)holds(game, cells, column - ways[way][0], row - ways[way][1])
                       << cell;
            int run = 0;
            while (holds(game, cells, column + run * ways[way][0], row + run * ways[way][1])) {
                run++;
            }
            longest = run > longest ? run : longest;
        }
        assert_int_equal(pw_grid_shift(game, cells, way), shifted);
    }
    assert_int_equal(pw_grid_has_line(game, cells, longest), longest > 0);
    assert_false(pw_grid_has_line(game, cells, longest + 1));
}

TEST(lines_and_shifts_never_wrap_round) {
    const int sizes[][2] = {{1, 5}, {5, 1}, {3, 3}, {7, 6}, {8, 8}, {20, 3}, {3, 20}};
    pw_random random = {1};
    for (size_t i = 0; i < COUNT(sizes); i++) {
        pw_game *game = grid_game(sizes[i][0], sizes[i][1], 0);
        for (int round = 0; round < 200; round++) {
            uint64_t cells = pw_random_next(&random) | (round % 2 ? pw_random_next(&random) : 0);
            compare_geometry(game, cells & pw_grid_empty(game, &(pw_grid){0}));
        }
        pw_game_close(game);
    }
}

TEST(moves_are_read_as_people_type_them) {
    pw_game *game = grid_game(3, 3, PW_GRID_ADDS);
    pw_state state = position(game, "x  x.. / ... / ..o");
    pw_move move;
    pw_error error;
    const char *const steps[] = {"a1-b1", "A1B1", "a1 b1", "a1xb1", " a1 - b1\r"};
    for (size_t i = 0; i < COUNT(steps); i++) {
        require_ok(pw_parse_move(game, &state, steps[i], &move, &error));
        assert_int_equal(move, pw_grid_step(0, 1));
    }
    assert_false(pw_parse_move(game, &state, "c3", &move, &error));
    assert_string_equal(error.message, "c3 is taken");
    assert_false(pw_parse_move(game, &state, "a1-c1", &move, &error));
    assert_contains(error.message, "not a legal move");
    pw_game_close(game);
}

TEST(bad_sizes_and_promises_are_refused) {
    pw_error error;
    assert_null(try_grid(9, 8, 0, &error));
    assert_contains(error.message, "not 9x8");
    assert_null(try_grid(3, 3, PW_GRID_ADDS | PW_GRID_TAKES, &error));
    assert_contains(error.message, "one of PLACES, ADDS and TAKES");

    int columns = 0;
    int rows = 0;
    require_ok(pw_grid_size(" 4 X 3 ", 3, 5, &columns, &rows, &error));
    const char *const bad[] = {"6", "4x", "x4", "4x4x4", "four", "-4"};
    for (size_t i = 0; i < COUNT(bad); i++) {
        assert_false(pw_grid_size(bad[i], 3, 5, &columns, &rows, &error));
    }
    assert_true(columns == 4 && rows == 3);
}

TEST(tictactoe_refuses_impossible_positions) {
    pw_game *game = open_game("tictactoe");
    pw_state state;
    pw_error error;
    assert_false(pw_parse_position(game, "O XX./.../...", &state, &error));
    assert_string_equal(error.message, "O cannot be to move with 2 X and 0 O");
    assert_false(pw_parse_position(game, "X XXX/OO./O..", &state, &error));
    assert_contains(error.message, "X has three in a row");
    pw_game_close(game);
}

/* Plug-ins that are already built rely on these. A new field goes at the end of pw_game. */
TEST(version_1_of_the_plugin_interface_keeps_its_layout) {
    const size_t pinned[][2] = {
        {offsetof(pw_game, state_size), 64},
        {offsetof(pw_game, move_name), 128},
        {offsetof(pw_game, data), 144},
        {offsetof(pw_game, view), 208},
        {offsetof(pw_game, transform), 248},
        {offsetof(pw_game, index), 288},
        {offsetof(pw_game, revision), 336},
        {offsetof(pw_game, argument), 376},
        {sizeof(pw_error), 1028},
        {sizeof(pw_view), 7096},
        {sizeof(pw_move_view), 20},
        {sizeof(pw_board_notation), 32},
        {sizeof(pw_grid), 24},
        {sizeof(pw_plugin), 24},
    };
    for (size_t i = 0; i < COUNT(pinned); i++) {
        assert_int_equal(pinned[i][0], pinned[i][1]);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_mix_of_promises_keeps_the_contract),
        cmocka_unit_test(the_index_holds_each_board_once),
        cmocka_unit_test(symmetries_are_as_promised),
        cmocka_unit_test(lines_and_shifts_never_wrap_round),
        cmocka_unit_test(moves_are_read_as_people_type_them),
        cmocka_unit_test(bad_sizes_and_promises_are_refused),
        cmocka_unit_test(tictactoe_refuses_impossible_positions),
        cmocka_unit_test(version_1_of_the_plugin_interface_keeps_its_layout),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
