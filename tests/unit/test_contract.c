/* Every built-in game keeps the promises of game.h. */
#include "support/support.h"

#include <plywise/check.h>

static void assert_keeps_contract(const char *name, uint64_t positions) {
    pw_game *game = open_game(name);
    pw_check_report report;
    pw_error error;
    if (!pw_check(game, positions, 1, &report, &error)) {
        fail_msg("%s, %s, at %s: %s", name, report.promise, report.position, error.message);
    }
    assert_int_equal(report.positions, positions);
    pw_game_close(game);
}

TEST(every_game_keeps_the_contract) {
    const pw_builtin *builtin;
    int count = 0;
    for (; (builtin = pw_builtin_at(count)); count++) {
        assert_keeps_contract(builtin->name, 4000);
    }
    assert_true(count > 0);
}

TEST(other_sizes_keep_the_contract) {
    const char *const names[] = {
        "pousse:3",      "pousse:4",     "pousse:8",     "pousse:9",     "pousse-icfp:3",
        "pousse-icfp:6", "hexapawn:4x3", "hexapawn:3x4", "hexapawn:4x4", "hexapawn:5x5",
        "hexapawn:6x4",  "hexapawn:9x3", "hexapawn:3x9", "hexapawn:9x9",
    };
    for (size_t i = 0; i < COUNT(names); i++) {
        assert_keeps_contract(names[i], 800);
    }
    assert_keeps_contract("pousse:20", 150);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_game_keeps_the_contract),
        cmocka_unit_test(other_sizes_keep_the_contract),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
