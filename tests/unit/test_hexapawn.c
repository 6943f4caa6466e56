/* Hexapawn: its rules, its index and its known figures. */
#include "base/random.h"
#include "games/hexapawn/hexapawn.h"
#include "support/support.h"

TEST(sizes_run_from_3_to_9) {
    const char *good[][2] = {{"hexapawn", "hexapawn:3x3"},
                             {"hexapawn:4", "hexapawn:4x4"},
                             {"Hexapawn: 9 X 3", "hexapawn:9x3"},
                             {"hexapawn:3×9", "hexapawn:3x9"}};
    for (size_t i = 0; i < COUNT(good); i++) {
        pw_game *game = open_game(good[i][0]);
        assert_string_equal(game->name, good[i][1]);
        pw_game_close(game);
    }
    const char *bad[] = {"hexapawn:2",    "hexapawn:10", "hexapawn:44",   "hexapawn:4x",
                         "hexapawn:3x10", "hexapawn:x3", "hexapawn:3x3x3"};
    for (size_t i = 0; i < COUNT(bad); i++) {
        pw_error error;
        assert_null(pw_game_open(bad[i], &error));
        assert_contains(error.message, "3 to 9 columns and rows");
    }
}

TEST(a_side_loses_in_three_ways) {
    pw_game *game = open_game("hexapawn");
    const char *cases[][2] = {{"B .../.B./W..", "a pawn reached the far rank"},
                              {"W W../B../...", "no pawn can move"},
                              {"W .../.B./...", "the last pawn was taken"}};
    for (size_t i = 0; i < COUNT(cases); i++) {
        pw_state state = position(game, cases[i][0]);
        assert_int_equal(game->outcome(game, &state), PW_LOSS);
        assert_string_equal(game->ending(game, &state), cases[i][1]);
    }
    pw_game_close(game);
}

TEST(a_bare_board_has_white_to_move) {
    pw_game *game = open_game("hexapawn");
    pw_state state = position(game, "www...bbb");
    char text[PW_POSITION_TEXT_MAX];
    game->format(game, &state, text);
    assert_string_equal(text, "W WWW/.../BBB");
    pw_game_close(game);
}

TEST(impossible_positions_are_refused_with_the_reason) {
    pw_game *game = open_game("hexapawn");
    const char *cases[][2] = {{"W WWW/W../BBB", "White has 4 pawns"},
                              {"W .../.B./W..", "when White reached the far rank"},
                              {"W BB./W../...", "when Black reached the far rank"},
                              {"W W../.../...", "Black has no pawn"}};
    for (size_t i = 0; i < COUNT(cases); i++) {
        assert_position_refused(game, cases[i][0], cases[i][1]);
    }
    pw_game_close(game);
}

TEST(moves_are_read_freely_and_refused_with_the_reason) {
    pw_game *game = open_game("hexapawn");
    pw_state state = position(game, "B W.W/.W./BBB");
    pw_move move;
    pw_error error;
    const char *good[] = {"a3-b2", "A3xB2", "a3b2", " a3  b2\r\n"};
    for (size_t i = 0; i < COUNT(good); i++) {
        char name[PW_MOVE_TEXT_MAX];
        require_ok(pw_parse_move(game, &state, good[i], &move, &error));
        game->move_name(game, &state, move, name);
        assert_string_equal(name, "a3-b2");
    }
    const char *bad[][2] = {{"b2-b1", "Black has no pawn on b2"}, {"a3-a1", "one square forward"},
                            {"b3-b2", "b2 is occupied"},          {"b3-a2", "capture on a2"},
                            {"a3-a4", "from a1 to c3"},           {"a3", "from a1 to c3"}};
    for (size_t i = 0; i < COUNT(bad); i++) {
        assert_false(pw_parse_move(game, &state, bad[i][0], &move, &error));
        assert_contains(error.message, bad[i][1]);
    }
    pw_game_close(game);
}

TEST(the_evaluation_likes_pawns_and_passed_pawns) {
    pw_game *game = open_game("hexapawn:5x5");
    const char *rising[] = {"W .WWWW/...../...../...../BBBBB", "start",
                            "W WWWWW/...../...../...../BBB.B", "W WWWWW/...../...../...../..BBB",
                            "W .WWWW/...../W..../...../..BBB"};
    int last = -10000;
    for (size_t i = 0; i < COUNT(rising); i++) {
        pw_state state = position(game, rising[i]);
        assert_true(game->evaluate(game, &state) > last);
        last = game->evaluate(game, &state);
    }
    pw_game_close(game);
}

/* Plain minimax over all that can be reached, with no symmetry, shortcut or index. */
enum { MEMO_BITS = 20 };

typedef struct walk {
    const pw_game *game;
    pw_table *table;
    uint64_t positions;
    struct {
        uint64_t key;
        pw_value value;
    } memo[1 << MEMO_BITS];
} walk;

static pw_value minimax(walk *w, const hexapawn *state) {
    uint64_t key = (uint64_t)(state->pawns[WHITE] << 32 | state->pawns[BLACK] << 1) | state->turn;
    uint64_t place = pw_mix(key) % COUNT(w->memo);
    for (; w->memo[place].key; place = (place + 1) % COUNT(w->memo)) {
        if (w->memo[place].key == key) {
            return w->memo[place].value;
        }
    }
    w->memo[place].key = key;
    w->positions++;
    pw_value best = {PW_LOSS, 0};
    pw_move moves[PW_MOVES_MAX];
    for (int i = pw_moves(w->game, state, moves); i-- > 0;) {
        hexapawn child;
        pw_child(w->game, state, moves[i], &child);
        pw_value value = pw_value_before(minimax(w, &child));
        best = pw_value_rank(value) > pw_value_rank(best) ? value : best;
    }
    pw_value stored;
    pw_error error;
    require_ok(pw_table_value(w->table, state, &stored, &error));
    require(stored.result == best.result && stored.plies == best.plies);
    return w->memo[place].value = best;
}

TEST(tables_agree_with_minimax_on_every_reachable_position) {
    const struct {
        const char *name;
        pw_value start;
        uint64_t positions;
    } boards[] = {
        {"hexapawn:3x3", {PW_LOSS, 6}, 135},     {"hexapawn:4x3", {PW_WIN, 5}, 1128},
        {"hexapawn:6x3", {PW_LOSS, 8}, 64074},   {"hexapawn:3x4", {PW_LOSS, 8}, 987},
        {"hexapawn:4x4", {PW_WIN, 11}, 20286},   {"hexapawn:5x4", {PW_LOSS, 14}, 359894},
        {"hexapawn:4x5", {PW_LOSS, 16}, 118133},
    };
    for (size_t i = 0; i < COUNT(boards); i++) {
        pw_game *game = open_game(boards[i].name);
        walk *w = calloc(1, sizeof *w);
        require(w);
        w->game = game;
        w->table = shared_table(game);
        hexapawn start;
        pw_start(game, &start);
        assert_value(minimax(w, &start), boards[i].start.result, boards[i].start.plies);
        assert_int_equal(w->positions, boards[i].positions);
        pw_table_close(w->table);
        free(w);
        pw_game_close(game);
    }
}

TEST(published_values_of_larger_boards) {
    const struct {
        const char *name;
        pw_value start;
    } boards[] = {
        {"hexapawn:5x5", {PW_WIN, 19}},
        {"hexapawn:4x6", {PW_WIN, 21}},
        {"hexapawn:6x4", {PW_LOSS, 16}},
        {"hexapawn:9x3", {PW_LOSS, 14}},
    };
    for (size_t i = 0; i < COUNT(boards); i++) {
        pw_game *game = open_game(boards[i].name);
        pw_table *table = shared_table(game);
        pw_state start = position(game, "start");
        pw_value value;
        pw_error error;
        require_ok(pw_table_value(table, &start, &value, &error));
        assert_value(value, boards[i].start.result, boards[i].start.plies);
        pw_table_close(table);
        pw_game_close(game);
    }
}

TEST(the_table_says_so_of_a_position_that_cannot_come_about) {
    pw_game *game = open_game("hexapawn:4x5");
    pw_table *table = shared_table(game);
    const char *cases[] = {"W W.../W.../W.../..../...B", "W WWW./W.../..../..../BBBB"};
    for (size_t i = 0; i < COUNT(cases); i++) {
        pw_state state = position(game, cases[i]);
        pw_value value;
        pw_error error;
        assert_false(pw_table_value(table, &state, &value, &error));
        assert_int_equal(error.status, PW_ERROR_MISSING);
    }
    pw_table_close(table);
    pw_game_close(game);
}

/* The last slots of a tier are where a count that overflowed would show. */
TEST(slots_round_trip_on_the_largest_indexed_boards) {
    const char *names[] = {"hexapawn:7x7", "hexapawn:5x9", "hexapawn:6x8", "hexapawn:8x6"};
    for (size_t i = 0; i < COUNT(names); i++) {
        pw_game *game = open_game(names[i]);
        pw_random random = {i};
        uint32_t found = 0;
        for (uint32_t tier = 0; tier < game->tiers; tier++) {
            uint64_t size = game->tier_size(game, tier);
            uint64_t slots[] = {0, pw_random_below(&random, size), size - 1};
            for (size_t j = 0; size && j < COUNT(slots); j++) {
                hexapawn state;
                if (game->position_at(game, tier, slots[j], &state)) {
                    assert_int_equal(game->tier(game, &state), tier);
                    assert_int_equal(game->index(game, &state), slots[j]);
                    found++;
                }
            }
        }
        assert_true(found > game->tiers);
        pw_game_close(game);
    }
}

TEST(a_board_with_no_index_is_refused_by_the_solver) {
    pw_game *game = open_game("hexapawn:9x9");
    char scratch[PW_PATH_MAX];
    make_scratch(scratch);
    pw_error error;
    assert_false(pw_solve(game, &(pw_solve_options){.directory = scratch}, NULL, &error));
    assert_int_equal(error.status, PW_ERROR_TOO_BIG);
    remove_scratch(scratch);
    pw_game_close(game);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(sizes_run_from_3_to_9),
        cmocka_unit_test(a_side_loses_in_three_ways),
        cmocka_unit_test(a_bare_board_has_white_to_move),
        cmocka_unit_test(impossible_positions_are_refused_with_the_reason),
        cmocka_unit_test(moves_are_read_freely_and_refused_with_the_reason),
        cmocka_unit_test(the_evaluation_likes_pawns_and_passed_pawns),
        cmocka_unit_test(tables_agree_with_minimax_on_every_reachable_position),
        cmocka_unit_test(published_values_of_larger_boards),
        cmocka_unit_test(the_table_says_so_of_a_position_that_cannot_come_about),
        cmocka_unit_test(slots_round_trip_on_the_largest_indexed_boards),
        cmocka_unit_test(a_board_with_no_index_is_refused_by_the_solver),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
