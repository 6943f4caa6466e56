#include "support/support.h"

#include <ftw.h>
#include <stdio.h>
#include <string.h>

/* $PLYWISE_TEST_FILTER chooses tests by name, with * for any letters. */
__attribute__((constructor)) static void choose_tests(void) {
    cmocka_set_test_filter(getenv("PLYWISE_TEST_FILTER"));
}

pw_game *open_game(const char *name) {
    pw_error error;
    pw_game *game = pw_game_open(name, &error);
    require_ok(game);
    return game;
}

pw_state position(const pw_game *game, const char *text) {
    pw_error error;
    pw_state state = {0};
    require_ok(pw_parse_position(game, text, &state, &error));
    return state;
}

void assert_contains(const char *text, const char *part) {
    if (!strstr(text, part)) {
        fail_msg("\"%s\" lacks \"%s\"", text, part);
    }
}

void assert_position_refused(const pw_game *game, const char *text, const char *reason) {
    pw_state state;
    pw_error error;
    assert_false(pw_parse_position(game, text, &state, &error));
    assert_contains(error.message, reason);
}

void assert_value(pw_value value, pw_result result, uint32_t plies) {
    assert_string_equal(pw_result_name(value.result), pw_result_name(result));
    assert_int_equal(value.plies, plies);
}

void make_scratch(char *path) {
    const char *parent = getenv("TMPDIR");
    snprintf(path, PW_PATH_MAX, "%s/plywise-test-XXXXXX", parent ? parent : "/tmp");
    require(mkdtemp(path));
}

static int remove_entry(const char *path, const struct stat *status, int type, struct FTW *walk) {
    (void)status, (void)type, (void)walk;
    return remove(path);
}

void remove_scratch(const char *path) {
    assert_int_equal(nftw(path, remove_entry, 16, FTW_DEPTH | FTW_PHYS), 0);
}
