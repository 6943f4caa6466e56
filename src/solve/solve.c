#include "base/error.h"

#include <plywise/solve.h>

pw_table *pw_table_obtain(const pw_game *game, const pw_solve_options *options, pw_error *error) {
    (void)options;
    pw_fail(error, PW_ERROR_MISSING, "there is no table for %s", game->name);
    return NULL;
}
