/* An open table, from the inside. */
#ifndef PW_TABLE_OPEN_H
#define PW_TABLE_OPEN_H

#include "table/block_cache.h"
#include "table/favourites.h"
#include "table/lookup.h"

#include <plywise/table.h>

struct pw_table {
    const pw_game *game;
    pw_extent file;
    char path[PW_PATH_MAX];
    uint64_t *ends;                      /* of each tier's section */
    _Atomic(pw_catalogue *) *catalogues; /* each read when its tier is first probed */
    pw_block_cache *cache;
    pw_memo_entry *memo; /* these three are NULL unless the cache is large */
    pw_regulars *regulars;
    pw_favourites *favourites;
    pw_table *exact; /* or NULL */
    bool is_exact;
};

typedef enum pw_table_part { PW_PLAIN_PART, PW_EXACT_PART } pw_table_part;

/* Opens one of a table's two files. */
pw_table *pw_table_open_part(const pw_game *game, const char *path, pw_table_part part,
                             size_t cache_bytes, pw_error *error);

/* A tier that is empty has a section of size 0. */
pw_extent pw_table_section(const pw_table *table, uint32_t tier);

/* Sets `catalogue` to NULL for an empty tier. */
bool pw_table_catalogue(pw_table *table, uint32_t tier, const pw_catalogue **catalogue,
                        pw_error *error);

/* Adds to an error about damage how to mend it, and returns false. */
bool pw_advise_rebuilding(const pw_game *game, pw_error *error);

#endif
