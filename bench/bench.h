/* What the benchmarks in C share. They have nothing to put in order when they end or fail. */
#ifndef BENCH_H
#define BENCH_H

#include <plywise/plywise.h>
#include <stdio.h>
#include <stdlib.h>

static inline void require(bool ok, const pw_error *error) {
    if (!ok) {
        fprintf(stderr, "%s\n", error->message);
        exit(1);
    }
}

static inline pw_table *open_table(const char *directory, const char *name, size_t cache_bytes) {
    pw_error error;
    char path[PW_PATH_MAX];
    pw_game *game = pw_game_open(name, &error);
    require(game && pw_table_path(game, directory, path, &error), &error);
    pw_table *table = pw_table_open_file(game, path, cache_bytes, &error);
    require(table, &error);
    return table;
}

#endif
