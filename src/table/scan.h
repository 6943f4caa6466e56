/* Going through a table tier by tier, for work that looks at every position and its children. */
#ifndef PW_TABLE_SCAN_H
#define PW_TABLE_SCAN_H

#include "table/tiers.h"

typedef struct pw_scan pw_scan;

pw_scan *pw_scan_new(pw_table *table, int threads, pw_error *error);
void pw_scan_free(pw_scan *scan);

/* Decodes a tier and those that it leads to, with the slots that are not stored worked out, and
 * may drop others. Gives the tier, which is valid until the next call. Rising order is quickest. */
const pw_tier *pw_scan_focus(pw_scan *scan, uint32_t number, pw_error *error);

/* The values of the tier in focus and of those that it leads to, for any thread. */
pw_store pw_scan_store(pw_scan *scan);

#endif
