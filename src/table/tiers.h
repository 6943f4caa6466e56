/* A table's tiers and slots, for work that goes by them rather than by positions. */
#ifndef PW_TABLE_TIERS_H
#define PW_TABLE_TIERS_H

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

/* How many slots it has, stored or not. */
bool pw_table_slots(pw_table *table, uint32_t number, uint64_t *count, pw_error *error);

/* Sets `state` to the position in a slot, and `found` to whether there is one. */
bool pw_table_position(pw_table *table, uint32_t number, uint64_t slot, void *state, bool *found,
                       pw_error *error);

/* Checks every checksum of the file. */
bool pw_table_check(pw_table *table, pw_error *error);

#endif
