/* The names of tables' files, which must be the same on every machine. */
#include "support/support.h"

#include <stdio.h>

TEST(a_name_keeps_its_letters_in_any_script_and_stays_in_the_folder) {
    const char *const cases[][2] = {
        {"hexapawn:4x3", "data/hexapawn-4x3.pwt"},
        {"../a_b c", "data/---a_b-c.pwt"},
        {"将棋", "data/将棋.pwt"},
        {"mühle:3", "data/mühle-3.pwt"},
    };
    for (size_t i = 0; i < COUNT(cases); i++) {
        pw_error error;
        pw_game game = {0};
        char path[PW_PATH_MAX];
        snprintf(game.name, sizeof game.name, "%s", cases[i][0]);
        require_ok(pw_table_path(&game, "data", path, &error));
        assert_string_equal(path, cases[i][1]);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_name_keeps_its_letters_in_any_script_and_stays_in_the_folder),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
