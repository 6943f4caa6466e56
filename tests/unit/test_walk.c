/* The set of positions, and the walk from the start that fills one. */
#include "game/playout.h"
#include "game/walk.h"
#include "support/support.h"

#include <string.h>

TEST(a_set_numbers_its_keys_as_they_come) {
    enum { KEYS = 50000, ODD_SIZE = 3 };
    pw_set set = {.key_size = ODD_SIZE}, borrowed = set;
    pw_error error;
    assert_int_equal(pw_set_find(&set, "any"), PW_NOT_IN_SET);
    for (uint32_t i = 0; i < 2 * KEYS; i++) {
        assert_int_equal(pw_set_add(&set, &(uint32_t){i % KEYS * 7}, &error), i % KEYS);
    }
    require_ok(set.count == KEYS && pw_set_borrow(&borrowed, set.keys, set.count, &error));
    for (uint32_t key = 0; key < 7 * KEYS; key++) {
        assert_int_equal(pw_set_find(&set, &key), key % 7 ? PW_NOT_IN_SET : key / 7);
        assert_int_equal(pw_set_find(&borrowed, &key), pw_set_find(&set, &key));
    }
    pw_set_release(&borrowed);
    pw_set_release(&set);
    assert_int_equal(pw_set_find(&set, &(uint32_t){7}), PW_NOT_IN_SET);
}

typedef struct listing {
    pw_set set;
    uint32_t deepest;
} listing;

static pw_set *keep_all(const pw_walk *walk, pw_walk_key *child) {
    (void)child;
    return &((listing *)walk->context)->set;
}

static bool add(pw_walk *walk, pw_set *set, const void *key, uint32_t parent, pw_error *error) {
    require(parent < set->count);
    ((listing *)walk->context)->deepest = walk->ply;
    return pw_set_add(set, key, error) != PW_NOT_IN_SET;
}

static listing walk_all(const pw_game *game, int threads) {
    listing found = {.set.key_size = game->state_size};
    pw_walk walk = {game, &found.set, keep_all, add, .context = &found, .threads = threads};
    pw_state start = position(game, "start");
    pw_error error;
    require_ok(pw_set_add(&found.set, &start, &error) == 0 && pw_walk_run(&walk, &error));
    return found;
}

TEST(a_walk_finds_the_known_positions_in_one_order_on_any_threads) {
    const struct {
        const char *name;
        uint32_t positions, plies;
    } games[] = {{"tictactoe", 5478, 9}, {"hexapawn", 135, 7}, {"hexapawn:4x5", 118133, 0}};
    for (size_t i = 0; i < COUNT(games); i++) {
        pw_game *game = open_game(games[i].name);
        listing alone = walk_all(game, 1), shared = walk_all(game, 3);
        assert_int_equal(alone.set.count, games[i].positions);
        assert_int_equal(shared.set.count, games[i].positions);
        assert_memory_equal(alone.set.keys, shared.set.keys, alone.set.count * game->state_size);
        assert_int_equal(shared.deepest, games[i].plies ? games[i].plies : alone.deepest);
        pw_set_release(&alone.set);
        pw_set_release(&shared.set);
        pw_game_close(game);
    }
}

TEST(a_playout_stops_at_the_end_or_at_its_length) {
    pw_game *game = open_game("tictactoe");
    pw_random random = {1};
    for (int most = 0; most < 12; most++) {
        pw_playout playout = pw_playout_begin(game, &random, most);
        while (pw_playout_step(&playout)) {
        }
        assert_true(playout.ply <= most);
        assert_true(playout.ply == most || game->outcome(game, &playout.state) != PW_UNDECIDED);
    }
    pw_game_close(game);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_set_numbers_its_keys_as_they_come),
        cmocka_unit_test(a_walk_finds_the_known_positions_in_one_order_on_any_threads),
        cmocka_unit_test(a_playout_stops_at_the_end_or_at_its_length),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
