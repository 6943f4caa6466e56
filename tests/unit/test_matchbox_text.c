/* Machines as text, sound and damaged. */
#include "support/support.h"

#include "base/random.h"

#include <plywise/matchbox.h>
#include <string.h>

static const char HEXAPAWN_GO[] =
    "{\"rows\":3,\"steps\":[{\"player\":\"W\",\"moves\":{\"WWW...BBB\":[\"a1-a2\",\"b1-b2\"]}},"
    "{\"player\":\"B\",\"moves\":{\".WWW..BBB\":[\"b3-a2\"],\"WW...WBBB\":[]}}],"
    "\"games_played\":[{\"moves_played\":[],\"winner\":\"W\"}]}";

static char *train_and_format(pw_matchbox *machine, uint64_t games) {
    pw_error error;
    pw_training training = {.games = games, .seed = 5, .rival = machine};
    require_ok(pw_matchbox_train(machine, &training, &error));
    char *text = pw_matchbox_format(machine, &error);
    require_ok(text);
    pw_matchbox_free(machine);
    return text;
}

static char *trained_text(const pw_game *game, pw_learning_rule rule, uint64_t games) {
    pw_matchbox_settings settings = pw_matchbox_defaults(rule);
    settings.sides = PW_BOTH_SIDES;
    pw_error error;
    pw_matchbox *machine = pw_matchbox_new(game, &settings, &error);
    require_ok(machine);
    return train_and_format(machine, games);
}

TEST(training_goes_on_from_text_as_if_unbroken) {
    const char *const names[] = {"hexapawn", "tictactoe", "pousse:3"};
    for (size_t i = 0; i < 2 * COUNT(names); i++) {
        pw_game *game = open_game(names[i / 2]);
        char *whole = trained_text(game, i % 2, 450), *half = trained_text(game, i % 2, 191);
        pw_error error;
        pw_matchbox *machine = pw_matchbox_parse(game, half, strlen(half), &error);
        require_ok(machine);
        char *resumed = train_and_format(machine, 450 - 191);
        assert_string_equal(resumed, whole);
        free(whole);
        free(half);
        free(resumed);
        pw_game_close(game);
    }
}

/* Damaged text is refused, or gives a machine that can be trained, written and read again. */
static bool survives(const pw_game *game, const char *text, size_t size) {
    pw_error error;
    pw_matchbox *machine = pw_matchbox_parse(game, text, size, &error);
    if (!machine) {
        assert_int_equal(error.status, PW_ERROR_DAMAGED);
        return false;
    }
    char *again = train_and_format(machine, 5);
    machine = pw_matchbox_parse(game, again, strlen(again), &error);
    require_ok(machine);
    pw_matchbox_free(machine);
    free(again);
    return true;
}

TEST(changed_bytes_never_crash) {
    static const char bytes[] = "0123456789-.WBabc\"[]{},e ";
    pw_game *game = open_game("hexapawn");
    char *texts[] = {trained_text(game, PW_REWARD, 6), strdup(HEXAPAWN_GO)};
    pw_random random = {1};
    for (size_t i = 0; i < COUNT(texts); i++) {
        char *text = texts[i];
        require(text);
        size_t size = strlen(text);
        assert_true(survives(game, text, size));
        int accepted = 0;
        for (int trial = 0; trial < 1500; trial++) {
            size_t place = pw_random_below(&random, size);
            char original = text[place];
            text[place] = bytes[pw_random_below(&random, sizeof bytes - 1)];
            accepted += survives(game, text, size);
            text[place] = original;
        }
        assert_in_range(accepted, 50, 1000);
        assert_false(survives(game, text, size - 2));
        free(text);
    }
    pw_game_close(game);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(training_goes_on_from_text_as_if_unbroken),
        cmocka_unit_test(changed_bytes_never_crash),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
