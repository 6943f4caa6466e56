/* Tiers of a table, decoded in memory, for work that looks at every position and its children. */
#ifndef PW_TABLE_RESIDENT_H
#define PW_TABLE_RESIDENT_H

#include "table/whole.h"

typedef struct pw_resident pw_resident;

pw_resident *pw_resident_new(pw_table *table, int threads, pw_error *error);
void pw_resident_free(pw_resident *resident);

/* Brings in a tier and those that it leads to, with the slots that are not stored worked out, and
 * may drop others. Gives the tier, which is valid until the next call. Rising order is quickest. */
const pw_tier *pw_resident_focus(pw_resident *resident, uint32_t number, pw_error *error);

/* The values of the tier in focus and of those that it leads to, for any thread. */
pw_store pw_resident_store(pw_resident *resident);

/* Sets `state` to the position in a slot, or gives false if there is none. */
bool pw_tier_position(const pw_game *game, const pw_tier *tier, uint64_t slot, void *state);

#endif
