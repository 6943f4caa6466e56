/* Getting the table that a command needs. */
#ifndef COMMON_TABLES_H
#define COMMON_TABLES_H

#include <plywise/solve.h>

/* A missing table is built unasked only if it looks like taking no longer than this. */
enum { APP_UNASKED_SECONDS = 60 };

/* Opens the game's table. A missing one is built first, with progress, if that is a matter of
 * seconds; otherwise this fails with PW_ERROR_TOO_BIG, naming the cost and any command that would
 * do it. `directory` may be NULL and `threads` 0. */
pw_table *app_table(const pw_game *game, const char *directory, int threads, pw_error *error);

/* Opens the table, and fills in `refusal` only if there is a file that will not do. */
pw_table *app_present_table(const pw_game *game, const char *directory, pw_error *refusal);

#endif
