/* The statistics, the referee and the openings. */
#include "support/support.h"

#include "base/random.h"
#include "match/openings.h"
#include "match/referee.h"
#include "match/tally.h"

#include <math.h>
#include <plywise/notation.h>
#include <poll.h>
#include <string.h>

static void add_pair(pw_score *score, int half_points) {
    static const pw_winner as_first[] = {PW_SECOND, PW_DRAWN, PW_FIRST};
    static const pw_winner as_second[] = {PW_FIRST, PW_DRAWN, PW_SECOND};
    pw_score_add(score, 0, as_first[half_points / 2]);
    pw_score_add(score, 1, as_second[half_points - half_points / 2]);
}

static pw_score score_of(const int pairs[PW_PAIR_RESULTS]) {
    pw_score score = {.size = sizeof score};
    for (int i = 0; i < PW_PAIR_RESULTS; i++) {
        for (int n = 0; n < pairs[i]; n++) {
            add_pair(&score, i);
        }
    }
    return score;
}

static pw_rating rating_of(const pw_score *score) {
    pw_rating rating = {.size = sizeof rating};
    pw_score_rate(score, &rating);
    return rating;
}

static pw_match_report judge(const pw_match_options *test, const pw_score *score) {
    pw_match_report report = {.score = score};
    pw_sprt_judge(test, &report);
    return report;
}

#define STATISTICS(...) statistics_of((const int[]){__VA_ARGS__})
static pw_rating statistics_of(const int *pairs) {
    pw_score score = score_of(pairs);
    return rating_of(&score);
}

static void assert_rounds_to(double value, double hundredths) {
    if (!(fabs(value - hundredths) <= 0.005)) {
        fail_msg("%f is not %.2f", value, hundredths);
    }
}

TEST(statistics_agree_with_fastchess) {
    assert_rounds_to(STATISTICS(34, 54, 63, 64, 75).elo, 55.58);
    assert_rounds_to(STATISTICS(34, 54, 63, 64, 75).elo_error, 27.65);
    pw_rating close = STATISTICS(332, 433, 498, 333, 334);
    assert_rounds_to(close.elo, -8.64);
    assert_rounds_to(close.elo_error, 10.33);
    assert_rounds_to(100 * close.superiority, 5.05);
    pw_score score = score_of((const int[]){223, 9863, 21279, 10037, 246});
    pw_match_report test = judge(&(pw_match_options){.elo0 = 0.5, 2.5, 0.05, 0.05}, &score);
    assert_rounds_to(test.llr, -3.07);
    assert_rounds_to(test.llr_lower, -2.94);
    assert_int_equal(test.verdict, PW_SPRT_H0);
}

TEST(a_clean_sweep_has_only_a_lower_bound) {
    pw_rating few = STATISTICS(0, 0, 0, 0, 2);
    pw_rating many = STATISTICS(0, 0, 0, 0, 500);
    assert_true(many.elo == INFINITY && many.elo_high == INFINITY && many.elo_error == INFINITY);
    assert_true(few.elo_low < 0 && many.elo_low > 800 && isfinite(many.elo_low));
    assert_true(few.superiority < 0.95 && many.superiority > 0.999);
    assert_rounds_to(STATISTICS(500, 0, 0, 0, 0).elo_high, -many.elo_low);
}

TEST(zero_variance_is_not_taken_for_certainty) {
    pw_rating few = STATISTICS(0, 0, 5, 0, 0);
    pw_rating many = STATISTICS(0, 0, 500, 0, 0);
    assert_true(many.elo == 0 && many.superiority == 0.5);
    assert_true(few.elo_error > 100 && many.elo_error > 0 && many.elo_error < 3);
    assert_true(isnan(STATISTICS(0, 0, 0, 0, 0).elo));
}

/* A finished match's figures; `odd` is the half points of a last game that has no pair, or -1. */
static pw_rating statistics_with(const int *pairs, int odd) {
    pw_score score = score_of(pairs);
    if (odd >= 0) {
        pw_score_add(&score, 0, (const pw_winner[]){PW_SECOND, PW_DRAWN, PW_FIRST}[odd]);
    }
    return rating_of(&score);
}

static void assert_no_worse(pw_rating better, pw_rating worse) {
    assert_true(better.elo_low >= worse.elo_low - 1e-6);
    assert_true(better.elo_high >= worse.elo_high - 1e-6);
    assert_true(better.superiority >= worse.superiority - 1e-9);
}

TEST(a_better_result_never_lowers_a_bound) {
    assert_no_worse(STATISTICS(0, 0, 0, 0, 20), STATISTICS(0, 0, 0, 1, 19));
    pw_random random = {1};
    for (int trial = 0; trial < 4000; trial++) {
        /* Results that are rare or missing are what troubles an interval. */
        int pairs[PW_PAIR_RESULTS];
        for (int i = 0; i < PW_PAIR_RESULTS; i++) {
            pairs[i] = (int)pw_random_below(&random, 1 << 2 * pw_random_below(&random, 4));
        }
        int odd = (int)pw_random_below(&random, 4) - 1;
        int improved = (int)pw_random_below(&random, PW_PAIR_RESULTS - 1);
        pairs[improved]++;
        pw_rating before = statistics_with(pairs, odd);
        pairs[improved]--;
        pairs[improved + 1]++;
        assert_no_worse(statistics_with(pairs, odd), before);
    }
}

static int draw_pair(pw_random *random, const int *percentages) {
    int result = 0;
    for (int lot = (int)pw_random_below(random, 100); (lot -= percentages[result]) >= 0;) {
        result++;
    }
    return result;
}

TEST(the_interval_holds_the_true_elo_95_times_in_100) {
    enum { MATCHES = 1000, LEAST = 930 /* 950, less three deviations */, MOST_IF_LONG = 975 };
    const int players[][PW_PAIR_RESULTS] = {
        {20, 20, 20, 20, 20}, {25, 0, 50, 0, 25}, {10, 0, 0, 0, 90}, {0, 0, 10, 0, 90},
        {0, 0, 0, 5, 95},     {1, 4, 90, 4, 1},   {0, 0, 95, 0, 5},  {60, 20, 17, 2, 1}};
    const int lengths[] = {5, 20, 60, 300};
    pw_random random = {1};
    for (size_t i = 0; i < COUNT(players) * COUNT(lengths); i++) {
        const int *percentages = players[i / COUNT(lengths)];
        int length = lengths[i % COUNT(lengths)];
        double truth = statistics_of(percentages).elo;
        int held = 0;
        for (int match = 0; match < MATCHES; match++) {
            int pairs[PW_PAIR_RESULTS] = {0};
            for (int pair = 0; pair < length; pair++) {
                pairs[draw_pair(&random, percentages)]++;
            }
            pw_rating seen = statistics_of(pairs);
            held += seen.elo_low <= truth && truth <= seen.elo_high;
        }
        assert_in_range(held, LEAST,
                        length == 300 && percentages[0] >= 10 ? MOST_IF_LONG : MATCHES);
    }
}

TEST(the_test_ends_at_zero_variance_too) {
    pw_match_options sprt = {.elo0 = 0, 10, 0.05, 0.05};
    for (int result = 0; result < PW_PAIR_RESULTS; result++) {
        pw_score score = {.size = sizeof score};
        while (judge(&sprt, &score).verdict == PW_SPRT_OPEN && score.games < 1000) {
            add_pair(&score, result);
        }
        assert_in_range(score.games, 100, 500);
        assert_int_equal(judge(&sprt, &score).verdict, result > 2 ? PW_SPRT_H1 : PW_SPRT_H0);
    }
}

TEST(the_test_errs_about_as_often_as_it_says) {
    enum { TESTS = 300 };
    pw_match_options sprt = {.elo0 = 0, 60, 0.1, 0.1};
    pw_random random = {1};
    int errors = 0;
    for (int i = 0; i < TESTS; i++) {
        pw_score score = {.size = sizeof score};
        pw_sprt_verdict verdict = PW_SPRT_OPEN;
        while (verdict == PW_SPRT_OPEN) {
            add_pair(&score, (int)(pw_random_below(&random, 3) + pw_random_below(&random, 3)));
            verdict = judge(&sprt, &score).verdict;
        }
        errors += verdict == PW_SPRT_H1;
    }
    assert_in_range(errors, TESTS / 25, TESTS * 3 / 20);
}

/* Gives one answer, after a pause. */
typedef struct puppet {
    pw_player player;
    pw_move move;
    pw_status status;
    int pause_ms;
} puppet;

static bool recite(pw_player *player, const pw_history *history, const pw_limits *limits,
                   pw_move *move, pw_error *error) {
    (void)history, (void)limits;
    const puppet *self = (puppet *)player;
    poll(NULL, 0, self->pause_ms);
    *move = self->move;
    return self->status == PW_OK || pw_fail(error, self->status, "a fault");
}

TEST(the_referee_decides_what_the_rules_do_not) {
    struct {
        puppet second;
        const char *reason;
    } cases[] = {
        {{.move = PW_RESIGN}, "resignation"},
        {{.move = 123456}, "forfeit: an illegal move"},
        {{.status = PW_ERROR_INPUT}, "forfeit: a fault"},
        {{.pause_ms = 5}, "forfeit: the clock ran out"},
        {{.status = PW_ERROR_DAMAGED}, ""},
    };
    pw_game *game = open_game("tictactoe");
    for (size_t i = 0; i < COUNT(cases); i++) {
        pw_error error;
        pw_record record;
        require_ok(pw_record_parse(game, "b2", &record, &error));
        cases[i].second.player.choose = recite;
        pw_player *const players[] = {NULL, &cases[i].second.player};
        pw_limits limits = {.clock_ms = cases[i].second.pause_ms ? 2 : 0};
        bool ok = pw_referee_game(players, &limits, PW_PLIES_MAX, &record, &error);
        assert_int_equal(ok, *cases[i].reason != '\0');
        assert_int_equal(record.winner, ok ? PW_FIRST : PW_NOT_OVER);
        assert_string_equal(record.reason, cases[i].reason);
        assert_int_equal(pw_record_is_forfeit(&record), *cases[i].reason == 'f');
        assert_int_equal(pw_history_plies(record.history), 1);
        pw_history_free(record.history);
    }
    pw_game_close(game);
}

TEST(the_referee_keeps_the_verdict_up_to_date) {
    pw_error error;
    pw_record record;
    pw_game *game = open_game("tictactoe");
    require_ok(pw_record_parse(game, "a1 b1 a2 b2", &record, &error));
    assert_false(pw_referee_play_text(&record, "a1", &error));
    assert_int_equal(record.winner, PW_NOT_OVER);
    require_ok(pw_referee_play_text(&record, "a3", &error));
    assert_int_equal(record.winner, PW_FIRST);
    assert_string_equal(record.reason, pw_history_reason(record.history));

    pw_history_undo(record.history);
    record = pw_record_of(record.history);
    puppet winner = {.player.choose = recite};
    require_ok(pw_referee_play(&record, PW_RESIGN, &error));
    assert_int_equal(record.winner, PW_SECOND);
    pw_referee_decide(&record, PW_DRAWN, "agreed\033");
    assert_string_equal(record.reason, "agreed?");
    pw_referee_forfeit(&record, "absence");
    assert_true(record.winner == PW_SECOND && pw_record_is_forfeit(&record));

    record = pw_record_of(record.history);
    require_ok(pw_parse_move(game, pw_history_now(record.history), "a3", &winner.move, &error));
    require_ok(pw_referee_turn(&record, &winner.player, NULL, &error));
    assert_false(pw_referee_turn(&record, &winner.player, NULL, &error));
    assert_false(pw_record_is_forfeit(&record));
    assert_int_equal(record.winner, PW_FIRST);
    pw_history_free(record.history);
    pw_game_close(game);
}

TEST(games_are_counted_in_order_whenever_they_end) {
    pw_error error;
    pw_tally tally;
    pw_record record;
    pw_game *game = open_game("tictactoe");
    require_ok(pw_record_parse(game, "a1 b1 a2 b2 a3", &record, &error));
    pw_match_options options = {.games = 3};
    require_ok(pw_tally_open(&tally, &options, &error));
    const uint64_t numbers[][2] = {{2, 0}, {7, 0}, {0, 1}, {0, 1}, {1, 3}};
    for (size_t i = 0; i < COUNT(numbers); i++) {
        assert_false(tally.report.finished);
        require_ok(pw_tally_note(&tally, numbers[i][0], &record, &error));
        assert_int_equal(tally.score.games, numbers[i][1]);
    }
    assert_true(tally.report.finished);
    assert_int_equal(tally.score.as_side[0].wins, 2);
    assert_int_equal(tally.score.as_side[1].losses, 1);
    pw_tally_close(&tally);
    pw_history_free(record.history);
    pw_game_close(game);
}

TEST(openings_are_all_different_and_with_a_table_keep_the_result) {
    pw_error error;
    pw_game *game = open_game("tictactoe");
    pw_table *table = shared_table(game);
    pw_openings all = pw_no_openings(game), drawn = pw_no_openings(game);
    require_ok(pw_openings_draw(&all, NULL, 2, 100, 1, &error) &&
               pw_openings_draw(&drawn, table, 2, 100, 1, &error));
    assert_int_equal(all.lines.count, 12);
    assert_int_equal(drawn.lines.count, 5);
    for (uint64_t pair = 0; pair < 7; pair++) {
        pw_value value;
        pw_history *history = pw_openings_begin(&drawn, pair, &error);
        require_ok(history && pw_table_value(table, pw_history_now(history), &value, &error));
        assert_int_equal(pw_history_plies(history), 2);
        assert_value(value, PW_DRAW, 0);
        pw_history_free(history);
    }
    pw_openings_release(&all);
    pw_openings_release(&drawn);
    pw_table_close(table);
    pw_game_close(game);
}

TEST(the_usual_openings_of_big_games_outnumber_the_usual_pairs) {
    const char *const names[] = {"dobutsu", "musketeers", "pousse:5", "pousse:20", "hexapawn:6x6"};
    for (size_t i = 0; i < COUNT(names); i++) {
        pw_error error;
        pw_game *game = open_game(names[i]);
        pw_openings openings = pw_no_openings(game);
        require_ok(
            pw_openings_draw(&openings, NULL, pw_openings_usual_plies(game), 500, 1, &error));
        assert_int_equal(openings.lines.count, 500);
        pw_openings_release(&openings);
        pw_game_close(game);
    }
}

static bool stop_at_length(void *polls_left) {
    return --*(int *)polls_left == 0;
}

TEST(a_match_that_was_stopped_goes_on_to_the_same_score) {
    pw_error error;
    pw_game *game = open_game("tictactoe");
    pw_match_options options = {
        sizeof options, {"search:depth=2", "random"}, .games = 40, .threads = 2};
    pw_match *unbroken = pw_match_open(game, &options, &error);
    require_ok(unbroken && pw_match_play(unbroken, &error));
    const pw_match_report *expected = pw_match_report_of(unbroken);
    assert_true(expected->finished && !expected->log);
    assert_true(expected->score->total.wins > expected->score->total.losses);

    int polls_left = 50;
    options.threads = 1;
    options.stop = stop_at_length;
    options.context = &polls_left;
    pw_match *match = pw_match_open(game, &options, &error);
    require_ok(match);
    const pw_match_report *report = pw_match_report_of(match);
    assert_false(pw_match_play(match, &error));
    assert_int_equal(error.status, PW_ERROR_CANCELLED);
    assert_in_range(report->score->games, 1, 39);
    require_ok(pw_match_play(match, &error));
    assert_memory_equal(report->score->pairs, expected->score->pairs, sizeof report->score->pairs);
    assert_int_equal(report->duplicates, expected->duplicates);
    pw_match_close(match);
    pw_match_close(unbroken);
    pw_game_close(game);
}

TEST(a_match_refuses_options_that_make_no_sense) {
    const size_t size = sizeof(pw_match_options);
    const pw_match_options cases[] = {
        {0, {"random", "random"}, .games = 2},
        {size, {"random"}, .games = 2},
        {size, {"random", "random"}, .games = 0},
        {size, {"random", "random"}, .games = PW_MATCH_GAMES_MAX + 1},
        {size, {"random", "nobody"}, .games = 2},
        {size, {"random", "random"}, .games = 2, .opening_plies = PW_OPENING_PLIES_MAX + 1},
        {size, {"random", "random"}, .games = 2, .sprt = true, .elo1 = 10},
        {size, {"random", "random"}, .games = 2, .clock_ms = -1},
    };
    pw_game *game = open_game("tictactoe");
    for (size_t i = 0; i < COUNT(cases); i++) {
        pw_error error;
        assert_null(pw_match_open(game, &cases[i], &error));
        assert_int_equal(error.status, PW_ERROR_USAGE);
    }
    pw_game_close(game);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(statistics_agree_with_fastchess),
        cmocka_unit_test(a_clean_sweep_has_only_a_lower_bound),
        cmocka_unit_test(zero_variance_is_not_taken_for_certainty),
        cmocka_unit_test(a_better_result_never_lowers_a_bound),
        cmocka_unit_test(the_interval_holds_the_true_elo_95_times_in_100),
        cmocka_unit_test(the_test_ends_at_zero_variance_too),
        cmocka_unit_test(the_test_errs_about_as_often_as_it_says),
        cmocka_unit_test(the_referee_decides_what_the_rules_do_not),
        cmocka_unit_test(the_referee_keeps_the_verdict_up_to_date),
        cmocka_unit_test(games_are_counted_in_order_whenever_they_end),
        cmocka_unit_test(openings_are_all_different_and_with_a_table_keep_the_result),
        cmocka_unit_test(the_usual_openings_of_big_games_outnumber_the_usual_pairs),
        cmocka_unit_test(a_match_that_was_stopped_goes_on_to_the_same_score),
        cmocka_unit_test(a_match_refuses_options_that_make_no_sense),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
