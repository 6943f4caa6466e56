/* Telling when a player has become another under the same name. */
#ifndef PW_MATCH_FINGERPRINT_H
#define PW_MATCH_FINGERPRINT_H

#include <stdint.h>

/* A hash of the files that the player `spec` is made of, or 0 if there are none. They are a
 * matchbox machine, or the programs, scripts, plug-ins and machines that an engine's command names.
 * Other files in a command do not count, for the engine may be writing to them. */
uint64_t pw_player_fingerprint(const char *spec);

#endif
