/* Errors that many parts raise in the same words. */
#ifndef PW_BASE_ERROR_H
#define PW_BASE_ERROR_H

#include <plywise/base.h>

/* Lets the compiler and the analyser see that a failure is false. */
#define pw_fail(...) (pw_fail(__VA_ARGS__), pw_false())
static inline bool pw_false(void) {
    return false;
}

/* Fails with "cannot ACTION PATH: " and the text of errno. */
#define pw_fail_errno(...) (pw_set_errno_error(__VA_ARGS__), pw_false())
void pw_set_errno_error(pw_error *error, const char *action, const char *path);

/* Whether `cause` is PW_ERROR_MISSING. Any other is passed on. */
bool pw_is_only_missing(const pw_error *cause, pw_error *error);

/* Tells a failed allocation from the other kinds of PW_ERROR_TOO_BIG. */
bool pw_is_out_of_memory(const pw_error *error);

/* Zeroed memory for `count` items, or NULL and an error. */
void *pw_allocate(uint64_t count, uint64_t size, pw_error *error) __attribute__((malloc));

/* Reports progress, unless that is NULL, and fails if the caller cancels. */
bool pw_report(const pw_progress *progress, const char *stage, double fraction, pw_error *error);

#endif
