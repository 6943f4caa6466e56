/* Tables that users have stored must open in every later release. Never regenerate what is here:
 * a change that fails these tests needs a migration. */
#include "base/random.h"
#include "support/support.h"

TEST(tables_of_format_1_open_and_verify) {
    const struct {
        const char *game, *file;
        bool keyed;
    } tables[] = {
        {"hexapawn:4x4", "tests/data/format-1/hexapawn-4x4.pwt", false},
        {"pousse:3", "tests/data/format-1/pousse-3.pwt", false},
        {"tictactoe", "tests/data/format-1/tictactoe.pwt", false},
        {"tictactoe", "tests/data/format-1/tictactoe-keyed.pwt", true},
    };
    for (size_t i = 0; i < COUNT(tables); i++) {
        pw_game *game = open_game(tables[i].game);
        game->index = tables[i].keyed ? NULL : game->index;
        pw_error error;
        uint64_t checked;
        pw_table *table = pw_table_open_file(game, tables[i].file, 0, &error);
        require_ok(table && pw_verify(table, NULL, &checked, &error));
        assert_true(checked > 500);
        pw_table_close(table);
        pw_game_close(game);
    }
}

/* Sums up the game's revision, and the positions in 2,000 slots. */
static uint64_t index_fingerprint(const char *name) {
    pw_game *game = open_game(name);
    pw_random random = {1};
    uint64_t fingerprint = game->revision;
    for (int i = 0; i < 2000; i++) {
        uint32_t tier = (uint32_t)pw_random_below(&random, game->tiers);
        uint64_t size = game->tier_size(game, tier);
        pw_state state = {0};
        char text[PW_POSITION_TEXT_MAX] = "";
        if (size && game->position_at(game, tier, pw_random_below(&random, size), &state)) {
            game->format(game, &state, text);
        }
        for (const char *c = text; *c; c++) {
            fingerprint = pw_mix(fingerprint + (uint64_t)*c);
        }
    }
    pw_game_close(game);
    return fingerprint;
}

/* These tables are too big to keep here. */
TEST(the_big_games_keep_their_index) {
    assert_int_equal(index_fingerprint("dobutsu"), 0xf0186fd63f8a178c);
    assert_int_equal(index_fingerprint("musketeers"), 0x6005028e99401bfa);
    assert_int_equal(index_fingerprint("pousse:4"), 0xff77ee6a55eea150);
    assert_int_equal(index_fingerprint("hexapawn:6x5"), 0x24147e92a8931061);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(tables_of_format_1_open_and_verify),
        cmocka_unit_test(the_big_games_keep_their_index),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
