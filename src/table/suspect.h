/* Plywise 0.1.0, which wrote version 1, could get a game wrong that is not built in. */
#ifndef PW_TABLE_SUSPECT_H
#define PW_TABLE_SUSPECT_H

#include "table/catalogue.h"

/* How many of `slots` each one that is looked at must stand for, to keep the search brief. */
uint64_t pw_suspect_stride(uint64_t slots);

/* Looks in a section of version 1 for what that solver got wrong. Fails with PW_ERROR_MISSING if
 * there is any, since the values are then as good as none. */
bool pw_clear_of_suspicion(const pw_game *game, const pw_catalogue *catalogue, uint64_t stride,
                           pw_error *error);

#endif
