/* The generic solver's values, against ones worked out the plain way. */
#include "solve/generic/generic.h"
#include "support/maze.h"
#include "support/support.h"

#include "base/file.h"

#include <string.h>

static char scratch[PW_PATH_MAX];

static bool solve(const pw_game *game, int threads, pw_error *error) {
    pw_solve_options options = {scratch, threads, .generic = true, .force = true};
    return pw_solve(game, &options, NULL, error);
}

static char *solve_and_read(const pw_game *game, int threads, size_t *size) {
    pw_error error;
    char path[PW_PATH_MAX];
    require_ok(solve(game, threads, &error) && pw_table_path(game, scratch, path, &error));
    char *bytes = pw_read_file(path, 1 << 26, size, &error);
    require_ok(bytes);
    return bytes;
}

/* Counts the values by result. */
static void check_values(const pw_game *game, uint32_t step, int *results) {
    pw_error error;
    pw_table *table = pw_table_open(game, scratch, &error);
    require_ok(table);
    for (uint32_t room = maze_rooms(game) - 1; room < maze_rooms(game); room -= step) {
        if (!game->index && !maze_is_reachable(game, room)) {
            continue;
        }
        /* With neither, only one image of a room may have been reached. */
        bool both = game->index || game->symmetries > 1;
        pw_value value, expected = maze_value(game, room);
        int found = 0;
        for (uint32_t image = 0; image < 2; image++) {
            pw_state state = {.alignment = 2 * room + image};
            if (pw_table_value(table, &state, &value, &error)) {
                assert_value(value, expected.result, expected.plies);
                found++;
            }
        }
        require_ok(found > both);
        results[expected.result]++;
    }
    pw_table_close(table);
}

static void check_game(pw_game *game, uint32_t step, int *results) {
    size_t size, threaded_size;
    char *alone = solve_and_read(game, 1, &size);
    char *threaded = solve_and_read(game, 3, &threaded_size);
    require(size == threaded_size && memcmp(alone, threaded, size) == 0);
    check_values(game, step, results);
    free(alone);
    free(threaded);
    pw_game_close(game);
}

TEST(values_are_right_whatever_hints_the_game_gives) {
    int results[PW_DRAW + 1] = {0};
    for (unsigned hints = 0; hints <= MAZE_ALL_HINTS; hints++) {
        if (hints & MAZE_INDEX || !(hints & MAZE_FOLDED)) {
            check_game(maze_random(3300, hints, hints), 1, results);
        }
    }
    assert_true(results[PW_WIN] > 10000 && results[PW_LOSS] > 10000 && results[PW_DRAW] > 10000);
}

TEST(threads_that_share_a_tier_write_the_same_bytes) {
    const unsigned cases[] = {
        0,
        MAZE_INDEX | MAZE_SYMMETRY,
        MAZE_INDEX | MAZE_SYMMETRY | MAZE_UNMOVES | MAZE_SHORTCUTS,
        MAZE_INDEX | MAZE_SYMMETRY | MAZE_ACYCLIC,
    };
    int results[PW_DRAW + 1] = {0};
    for (size_t i = 0; i < COUNT(cases); i++) {
        check_game(maze_random(60000, cases[i], i), 5, results);
    }
    assert_true(results[PW_WIN] > 1000 && results[PW_LOSS] > 1000 && results[PW_DRAW] > 1000);
}

TEST(distances_outgrow_one_byte_and_two) {
    const unsigned cases[] = {
        0,
        MAZE_ACYCLIC,
        MAZE_INDEX | MAZE_ACYCLIC | MAZE_TIERS,
        MAZE_INDEX | MAZE_FOLDED | MAZE_UNMOVES | MAZE_TIERS,
        MAZE_INDEX | MAZE_SYMMETRY | MAZE_SHORTCUTS,
    };
    const uint32_t lengths[] = {125, 126, 127, 128, 300, 33000, 70000};
    int results[PW_DRAW + 1] = {0};
    for (size_t i = 0; i < COUNT(cases); i++) {
        for (size_t n = 0; n < COUNT(lengths); n++) {
            check_game(maze_ladder(lengths[n], cases[i]), 1 + lengths[n] / 1000, results);
        }
    }
    assert_int_equal(results[PW_DRAW], 0);
}

/* Solves a game of one tier, with only so much memory to spare. */
static bool solve_on_shelf(const pw_game *game, uint64_t spare, pw_error *error) {
    pw_tier_cache cache;
    require(pw_tier_cache_open(&cache, 1, spare + (1 << 20), error));
    pw_cached_tier *cached = pw_tier_cache_pin(&cache, 0, 1 << 20, error);
    require(cached);
    cached->tier = (pw_tier){.count = game->tier_size(game, 0), .code_bytes = 1, .palette_size = 1};
    require(pw_tier_allocate(&cached->tier, error));
    bool ok = pw_generic_solve(&(pw_generic_job){game, cached, &cache, 2, {0}}, error);
    for (uint32_t room = 0; ok && room < maze_rooms(game); room++) {
        if (game->outcome(game, &(pw_state){.alignment = 2 * room}) == PW_UNDECIDED) {
            pw_value expected = maze_value(game, room);
            assert_value(pw_tier_value(&cached->tier, 2 * room), expected.result, expected.plies);
        }
    }
    assert_int_equal(cache.used, cached->bytes);
    pw_tier_cache_close(&cache);
    return ok;
}

TEST(without_room_for_lists_of_parents_it_sweeps) {
    pw_error error;
    pw_game *game = maze_random(10000, MAZE_INDEX | MAZE_SYMMETRY, 1);
    require_ok(solve_on_shelf(game, 0, &error));
    require_ok(solve_on_shelf(game, 170000, &error)); /* enough to count them */
    pw_game_close(game);
}

TEST(lists_of_parents_give_way_to_wider_codes) {
    pw_game *game = maze_ladder(600, MAZE_INDEX);
    pw_error error;
    for (uint64_t spare = 5000; spare < 22000; spare += 1000) {
        require_ok(solve_on_shelf(game, spare, &error));
    }
    assert_false(solve_on_shelf(game, 0, &error));
    assert_int_equal(error.status, PW_ERROR_TOO_BIG);
    assert_contains(error.message, "more memory");
    pw_game_close(game);
}

static void expect_failure(pw_game *game, pw_status status, const char *words) {
    pw_error error;
    assert_false(solve(game, 2, &error));
    assert_contains(error.message, words);
    assert_int_equal(error.status, status);
    pw_game_close(game);
}

static bool endless_shortcut(const pw_game *game, const void *state, pw_value *value) {
    (void)game;
    *value = (pw_value){PW_WIN, UINT32_MAX};
    return *(const uint32_t *)state / 2 == 1;
}

TEST(a_distance_past_the_limit_is_an_error) {
    pw_game *game = maze_ladder(5, MAZE_INDEX);
    game->shortcut = endless_shortcut;
    expect_failure(game, PW_ERROR_TOO_BIG, "a distance of more than 2,147,483,645 plies");
}

static int own_tier_only(const pw_game *game, uint32_t tier, uint32_t *next) {
    next[0] = tier;
    return (int)game->revision;
}

static uint64_t wild_index(const pw_game *game, const void *state) {
    (void)game;
    return *(const uint32_t *)state + 1000;
}

static pw_result never_ends(const pw_game *game, const void *state) {
    (void)game, (void)state;
    return PW_UNDECIDED;
}

TEST(a_broken_promise_is_named) {
    for (uint64_t seed = 0; seed < 8; seed++) {
        pw_game *cyclic = maze_random(3000, seed % 2 * MAZE_INDEX, seed);
        cyclic->acyclic = true;
        expect_failure(cyclic, PW_ERROR_GAME, "can come again");
    }
    pw_game *game = maze_ladder(100, MAZE_INDEX | MAZE_TIERS);
    game->next_tiers = own_tier_only;
    expect_failure(game, PW_ERROR_GAME, "next_tiers leaves out");

    game = maze_ladder(100, MAZE_INDEX | MAZE_TIERS);
    game->next_tiers = own_tier_only;
    game->revision = 1;
    expect_failure(game, PW_ERROR_GAME, "lower tiers only");

    game = maze_ladder(100, MAZE_INDEX);
    game->index = wild_index;
    expect_failure(game, PW_ERROR_GAME, "not below tier_size");

    game = maze_ladder(100, 0);
    game->outcome = never_ends;
    expect_failure(game, PW_ERROR_GAME, "has no move, at 0");
}

static uint64_t index_with_a_gap(const pw_game *game, const void *state) {
    (void)game;
    return *(const uint32_t *)state / 2 == 40 ? PW_NO_INDEX : *(const uint32_t *)state;
}

TEST(a_gap_that_play_can_reach_is_no_draw) {
    for (unsigned hints = 0; hints <= MAZE_UNMOVES; hints += MAZE_UNMOVES) {
        pw_game *game = maze_ladder(100, MAZE_INDEX | hints);
        game->index = index_with_a_gap;
        expect_failure(game, PW_ERROR_GAME, "a position with no slot");
    }
}

static bool solve_and_verify(const pw_game *game, pw_error *error) {
    pw_table *table = solve(game, 1, error) ? pw_table_open(game, scratch, error) : NULL;
    bool sound = table && pw_verify(table, NULL, NULL, error);
    pw_table_close(table);
    return sound;
}

TEST(verify_accepts_a_win_in_one_beside_a_gap) {
    pw_error error;
    pw_game *game = maze_random(3000, MAZE_INDEX | MAZE_GAPS | MAZE_EXTRA_TURNS, 1);
    require_ok(solve_and_verify(game, &error));
    pw_game_close(game);
}

static int turn_kept_near_the_end(const pw_game *game, const void *state) {
    (void)game;
    uint32_t room = *(const uint32_t *)state / 2;
    return (int)(room + (room < 5)) % 2;
}

TEST(verify_finds_an_extra_turn_that_no_sample_reaches) {
    pw_error error;
    pw_game *game = maze_ladder(1000, MAZE_ACYCLIC);
    game->turn = turn_kept_near_the_end;
    game->alternates = true;
    assert_false(solve_and_verify(game, &error));
    assert_int_equal(error.status, PW_ERROR_GAME);
    assert_non_null(strstr(error.message, "at 10, a move keeps the turn"));
    pw_game_close(game);
}

/* Room 3 is a win in 3, but its second image takes the slot of room 1, a win in 1. */
static uint64_t index_with_one_clash(const pw_game *game, const void *state) {
    (void)game;
    return *(const uint32_t *)state == 7 ? 3 : *(const uint32_t *)state;
}

static void start_at_the_second_image(const pw_game *game, void *state) {
    *(uint32_t *)state = 2 * maze_rooms(game) - 1;
}

static bool position_unless_clashing(const pw_game *game, uint32_t tier, uint64_t slot,
                                     void *state) {
    (void)game, (void)tier;
    *(uint32_t *)state = (uint32_t)slot;
    return slot != 7;
}

TEST(verify_finds_one_clash_of_the_index_that_no_sample_reaches) {
    pw_error error;
    pw_game *game = maze_ladder(200000, MAZE_INDEX | MAZE_ACYCLIC);
    game->start = start_at_the_second_image;
    game->index = index_with_one_clash;
    game->position_at = position_unless_clashing;
    assert_false(solve_and_verify(game, &error));
    assert_contains(error.message, "at 7, the table has a win in 1");
    pw_game_close(game);
}

TEST(a_game_that_is_over_at_the_start_has_an_empty_table) {
    int results[PW_DRAW + 1] = {0};
    check_game(maze_ladder(1, 0), 1, results);
    assert_int_equal(results[PW_LOSS], 1);
}

static int begin(void **unused) {
    (void)unused;
    make_scratch(scratch);
    return 0;
}

static int end(void **unused) {
    (void)unused;
    remove_scratch(scratch);
    return 0;
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(values_are_right_whatever_hints_the_game_gives),
        cmocka_unit_test(threads_that_share_a_tier_write_the_same_bytes),
        cmocka_unit_test(distances_outgrow_one_byte_and_two),
        cmocka_unit_test(without_room_for_lists_of_parents_it_sweeps),
        cmocka_unit_test(lists_of_parents_give_way_to_wider_codes),
        cmocka_unit_test(a_distance_past_the_limit_is_an_error),
        cmocka_unit_test(a_broken_promise_is_named),
        cmocka_unit_test(a_gap_that_play_can_reach_is_no_draw),
        cmocka_unit_test(verify_accepts_a_win_in_one_beside_a_gap),
        cmocka_unit_test(verify_finds_an_extra_turn_that_no_sample_reaches),
        cmocka_unit_test(verify_finds_one_clash_of_the_index_that_no_sample_reaches),
        cmocka_unit_test(a_game_that_is_over_at_the_start_has_an_empty_table),
    };
    return cmocka_run_group_tests(tests, begin, end);
}
