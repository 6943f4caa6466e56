#include "support/support.h"

#include "base/random.h"
#include "base/text.h"

#include <jansson.h>
#include <stdio.h>
#include <string.h>

static void assert_becomes(void (*change)(char *), const char *text, const char *expected) {
    char copy[128];
    snprintf(copy, sizeof copy, "%s", text);
    change(copy);
    assert_string_equal(copy, expected);
}

static void tidy(char *text) {
    assert_ptr_equal(pw_text_tidy(text), text);
}

TEST(tidying_leaves_single_plain_spaces_between_words) {
    assert_becomes(tidy, "", "");
    assert_becomes(tidy, " \t\r\n", "");
    assert_becomes(tidy, "\xef\xbb\xbf top \t\xc2\xa0 0\r\n", "top 0");
    assert_becomes(tidy, "Dōbutsu à la carte", "Dōbutsu à la carte");
}

TEST(a_tidy_copy_says_whether_it_fits) {
    char copy[6];
    assert_true(pw_text_copy_tidy(copy, sizeof copy, "   ab     cd   "));
    assert_string_equal(copy, "ab cd");
    assert_false(pw_text_copy_tidy(copy, sizeof copy, "ab cde"));
    assert_string_equal(copy, "ab cd");
    assert_false(pw_text_copy_tidy(copy, sizeof copy, "abcd e"));
    assert_string_equal(copy, "abcd");
}

TEST(likeness_ignores_case_and_spaces_only) {
    assert_true(pw_text_alike("Top 0", " tOP0\t"));
    assert_true(pw_text_alike("", "  "));
    assert_false(pw_text_alike("top0", "top01"));
    assert_false(pw_text_alike("top01", "top0"));
    assert_false(pw_text_alike("a1-a2", "a1a2"));
}

TEST(controls_and_broken_characters_become_question_marks) {
    assert_becomes(pw_text_make_printable, "ō 棋 🦁\n", "ō 棋 🦁\n");
    assert_becomes(pw_text_make_printable, "\033[2J\t\x7f", "?[2J??");
    assert_becomes(pw_text_make_printable, "\xc2\x9b", "??");           /* a C1 control */
    assert_becomes(pw_text_make_printable, "\xc0\xaf", "??");           /* overlong */
    assert_becomes(pw_text_make_printable, "\xed\xa0\x80", "???");      /* a surrogate */
    assert_becomes(pw_text_make_printable, "\xf4\x90\x80\x80", "????"); /* past Unicode */
    assert_becomes(pw_text_make_printable, "x\xe6\xa3", "x??");         /* cut short */
}

TEST(any_bytes_made_printable_are_a_json_string) {
    pw_random random = {1};
    for (int round = 0; round < 20000; round++) {
        char text[8] = "";
        for (size_t i = 0; i + 1 < sizeof text; i++) {
            text[i] = (char)(0x70 + pw_random_below(&random, 0x90));
        }
        pw_text_make_printable(text);
        json_t *string = json_string(text);
        require(string);
        json_decref(string);
    }
}

TEST(numbers_are_read_whole_and_within_their_range) {
    uint64_t number = 0;
    pw_error error;
    require_ok(pw_parse_number(" 007\r\n", "N", 7, 7, &number, &error));
    assert_int_equal(number, 7);
    require_ok(pw_parse_number("18446744073709551615", "N", 0, UINT64_MAX, &number, &error));
    static const char *const bad[] = {"", "-1", "1 2", "1.5", "0x10", "18446744073709551616"};
    for (size_t i = 0; i < COUNT(bad); i++) {
        assert_false(pw_parse_number(bad[i], "N", 0, UINT64_MAX, &number, NULL));
    }
    assert_false(pw_parse_number("2", "DEPTH", 3, 9, &number, NULL));
    assert_false(pw_parse_number("10", "DEPTH", 3, 9, &number, &error));
    assert_string_equal(error.message, "DEPTH must be a whole number from 3 to 9, not \"10\"");
    assert_true(number == UINT64_MAX);
}

TEST(figures_are_written_for_people) {
    const struct {
        pw_short_text found;
        const char *expected;
    } cases[] = {
        {pw_count_text(0), "0"},
        {pw_count_text(999), "999"},
        {pw_count_text(1000), "1,000"},
        {pw_count_text(UINT64_MAX), "18,446,744,073,709,551,615"},
        {pw_size_text(1023), "1023 bytes"},
        {pw_size_text(1024), "1.0 KiB"},
        {pw_size_text(27730596), "26.4 MiB"},
        {pw_size_text(512 << 20), "512 MiB"},
        {pw_size_text(UINT64_MAX), "16.0 EiB"},
        {pw_duration_text(0.25), "0.25 s"},
        {pw_duration_text(3.21), "3.2 s"},
        {pw_duration_text(250), "4 min 10 s"},
        {pw_duration_text(3900), "1 h 5 min"},
        {pw_duration_text(3 * 86400), "3 days"},
    };
    for (size_t i = 0; i < COUNT(cases); i++) {
        assert_string_equal(cases[i].found.text, cases[i].expected);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(tidying_leaves_single_plain_spaces_between_words),
        cmocka_unit_test(a_tidy_copy_says_whether_it_fits),
        cmocka_unit_test(likeness_ignores_case_and_spaces_only),
        cmocka_unit_test(controls_and_broken_characters_become_question_marks),
        cmocka_unit_test(any_bytes_made_printable_are_a_json_string),
        cmocka_unit_test(numbers_are_read_whole_and_within_their_range),
        cmocka_unit_test(figures_are_written_for_people),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
