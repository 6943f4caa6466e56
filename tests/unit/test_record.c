#include "support/support.h"

#include "base/random.h"

#include <plywise/record.h>
#include <stdio.h>
#include <string.h>

static pw_record parsed(const pw_game *game, const char *line) {
    pw_record record;
    pw_error error;
    require_ok(pw_record_parse(game, line, &record, &error));
    return record;
}

static void assert_reads_as(const pw_game *game, const char *line, const char *expected) {
    pw_record record = parsed(game, line);
    char *written = pw_record_format(&record, NULL);
    require(written);
    assert_contains(written, expected);
    free(written);
    pw_history_free(record.history);
}

static void assert_refused(const pw_game *game, const char *line, const char *reason) {
    pw_record record;
    pw_error error;
    assert_false(pw_record_parse(game, line, &record, &error));
    assert_contains(error.message, reason);
}

/* Every release must go on reading and writing this. */
TEST(version_1_is_written_so) {
    static const char line[] =
        "{\"version\":1,\"game\":\"hexapawn:3x3\",\"start\":\"W WWW/.../BBB\","
        "\"moves\":[\"a1-a2\"],\"winner\":null,\"reason\":null}";
    pw_game *game = open_game("hexapawn");
    assert_reads_as(game, "a1-a2", line);
    assert_reads_as(game, line, line);
    pw_game_close(game);
}

static pw_history *random_game(const pw_game *game, pw_random *random) {
    pw_history *history = pw_history_new(game, NULL, NULL);
    while (pw_history_winner(history) == PW_NOT_OVER && pw_random_below(random, 100) > 0) {
        pw_move moves[PW_MOVES_MAX];
        int count = pw_moves(game, pw_history_now(history), moves);
        require(pw_history_play(history, moves[pw_random_below(random, count)], NULL));
    }
    return history;
}

TEST(random_games_of_every_kind_come_back_as_they_were) {
    require(pw_builtin_at(0));
    pw_random random = {1};
    for (int number = 0; pw_builtin_at(number); number++) {
        pw_game *game = open_game(pw_builtin_at(number)->name);
        for (int round = 0; round < 30; round++) {
            pw_record before = pw_record_of(random_game(game, &random));
            char *line = pw_record_format(&before, NULL);
            pw_record after = parsed(game, line);
            assert_int_equal(pw_history_plies(after.history), pw_history_plies(before.history));
            assert_memory_equal(pw_history_now(after.history), pw_history_now(before.history),
                                game->state_size);
            assert_int_equal(after.winner, before.winner);
            assert_string_equal(after.reason, before.reason);
            free(line);
            pw_history_free(before.history);
            pw_history_free(after.history);
        }
        pw_game_close(game);
    }
}

TEST(a_list_may_be_typed_in_many_ways) {
    static const char *const lists[] = {
        "top0 left2 right1",
        "top 0 left 2 right 1",
        "top 0, left 2,right1,",
        "T1;L3;R2",
        "\xef\xbb\xbf  TOP 0\tLeft2   r2\r\n",
        "1. top 0 2. left2  3. right 1",
    };
    pw_game *game = open_game("pousse:3");
    for (size_t i = 0; i < COUNT(lists); i++) {
        assert_reads_as(game, lists[i], "[\"top0\",\"left2\",\"right1\"]");
    }
    pw_game_close(game);
}

TEST(a_bad_move_is_named_with_its_number) {
    pw_game *game = open_game("pousse:3");
    assert_refused(game, "top0 up left1", "move 2 (up)");
    assert_refused(game, "top0 left 7", "move 2 (left 7)");
    assert_refused(game, "top0 top0 top0 top0 top0 left1", "move 6 (left1): the game is over");
    pw_game_close(game);
}

#define RECORD(rest) "{\"version\":1,\"game\":\"Hexapawn\"," rest "}"

TEST(a_claimed_winner_counts_only_where_the_rules_name_none) {
    pw_game *game = open_game("hexapawn:3x3");
    assert_reads_as(game, RECORD("\"moves\":[],\"winner\":\"second\",\"reason\":\"time\\u001b\""),
                    "\"winner\":\"second\",\"reason\":\"time?\"");
    assert_reads_as(game, RECORD("\"moves\":[\"a1-a2\",\"c3-c2\",\"a2-b3\"],\"winner\":\"second\""),
                    "\"winner\":\"first\"");
    assert_reads_as(game, RECORD("\"moves\":[],\"winner\":\"none\""), "\"winner\":null");
    assert_reads_as(game, RECORD("\"start\":\"b www/.../bbb\",\"moves\":[\"a3-a2\"],\"more\":1"),
                    "\"start\":\"B WWW/.../BBB\"");
    pw_game_close(game);
}

TEST(a_broken_or_foreign_record_is_refused_with_the_cause) {
    pw_game *game = open_game("hexapawn");
    assert_refused(game, "{\"version\":1", "not JSON");
    assert_refused(game, "{}", "needs a version");
    assert_refused(game, "{\"version\":2}", "newer");
    assert_refused(game, "{\"version\":1,\"game\":\"hexapawn:4\",\"moves\":[]}", "of hexapawn:4,");
    assert_refused(game, RECORD("\"moves\":\"a1-a2\""), "needs a version, a game and moves");
    assert_refused(game, RECORD("\"moves\":[7]"), "move 1");
    assert_refused(game, RECORD("\"start\":7,\"moves\":[]"), "position");
    assert_refused(game, RECORD("\"start\":\"W WW\",\"moves\":[]"), "squares");

    char *huge = calloc(PW_RECORD_TEXT_MAX + 2, 1);
    require(huge);
    memset(huge, ' ', PW_RECORD_TEXT_MAX + 1);
    assert_refused(game, huge, "at most");
    memset(huge, '[', PW_RECORD_TEXT_MAX);
    huge[PW_RECORD_TEXT_MAX] = '\0';
    huge[sprintf(huge, "{\"moves\":")] = '[';
    assert_refused(game, huge, "depth");
    free(huge);
    pw_game_close(game);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(version_1_is_written_so),
        cmocka_unit_test(random_games_of_every_kind_come_back_as_they_were),
        cmocka_unit_test(a_list_may_be_typed_in_many_ways),
        cmocka_unit_test(a_bad_move_is_named_with_its_number),
        cmocka_unit_test(a_claimed_winner_counts_only_where_the_rules_name_none),
        cmocka_unit_test(a_broken_or_foreign_record_is_refused_with_the_cause),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
