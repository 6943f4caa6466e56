#include "support/support.h"

pw_table *shared_table(const pw_game *game) {
    const char *directory = getenv("PLYWISE_TEST_TABLES");
    pw_solve_options options = {.directory = directory ? directory : "build/test-tables"};
    pw_error error;
    pw_table *table = pw_table_obtain(game, &options, &error);
    require_ok(table);
    return table;
}
