/* What the unit tests share. Helpers that can fail, fail the test. */
#ifndef TESTS_SUPPORT_H
#define TESTS_SUPPORT_H

#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>
#include <plywise/notation.h>
#include <plywise/solve.h>
#include <stdlib.h>

/* cmocka leaves a failed test by longjmp, which the analyser cannot see. */
#define require(condition)                                                                         \
    do {                                                                                           \
        if (!(condition)) {                                                                        \
            fail_msg("%s", #condition);                                                            \
            abort();                                                                               \
        }                                                                                          \
    } while (0)

/* Requires a call that fills in a local `error` to succeed, and shows the message if not. */
#define require_ok(call)                                                                           \
    do {                                                                                           \
        if (!(call)) {                                                                             \
            fail_msg("%s: %s", #call, error.message);                                              \
            abort();                                                                               \
        }                                                                                          \
    } while (0)

#define TEST(name) static void name(void **unused __attribute__((unused)))
#define COUNT(array) (sizeof(array) / sizeof *(array))

pw_game *open_game(const char *name);
pw_state position(const pw_game *game, const char *text);
void assert_contains(const char *text, const char *part);
void assert_position_refused(const pw_game *game, const char *text, const char *reason);
void assert_value(pw_value value, pw_result result, uint32_t plies);

/* The game's table from $PLYWISE_TEST_TABLES, which all tests share. Solves it if need be. */
pw_table *shared_table(const pw_game *game);

/* A new, empty folder, whose path has PW_PATH_MAX bytes of room; and its removal. */
void make_scratch(char *path);
void remove_scratch(const char *path);

#endif
