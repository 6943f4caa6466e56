/* Reading a table a tier at a time, for work that visits every position. */
#ifndef PW_TABLE_WHOLE_H
#define PW_TABLE_WHOLE_H

#include "table/lookup.h"
#include "table/tier.h"

#include <plywise/table.h>

/* Decodes a tier, for the caller to pw_tier_free. An empty one has a count of 0. */
bool pw_table_read_tier(pw_table *table, uint32_t number, int threads, pw_tier *tier,
                        pw_error *error);

/* The table's values, read from the disk as they are asked for. */
pw_store pw_table_store(pw_table *table);

/* How many slots, or positions, of a tier are stored. */
bool pw_table_stored(pw_table *table, uint32_t number, uint64_t *count, pw_error *error);

/* The position in a stored slot of a table whose game has no index. */
bool pw_table_key(pw_table *table, uint32_t number, uint64_t slot, void *state, pw_error *error);

/* Checks every checksum of the file. */
bool pw_table_check(pw_table *table, pw_error *error);

#endif
