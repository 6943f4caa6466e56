/* A hash table over an array of distinct keys: where in the array is this key? */
#ifndef PW_SOLVE_FINDER_H
#define PW_SOLVE_FINDER_H

#include <plywise/game.h>

#define PW_FINDER_MAX (UINT32_MAX - 1)

typedef struct pw_finder {
    uint32_t *cells; /* a key's place plus one, or 0 */
    uint64_t size;
} pw_finder;

/* The memory that a finder with room for so many keys takes. */
uint64_t pw_finder_bytes(uint64_t room);

/* Indexes the first `count` keys, leaving room for `room` in all. */
bool pw_finder_build(pw_finder *finder, const unsigned char *keys, size_t key_bytes, uint64_t count,
                     uint64_t room, pw_error *error);
/* Does nothing to a zeroed finder, and leaves it zeroed. */
void pw_finder_free(pw_finder *finder);

/* The cell that holds `key`, or else the empty one where it belongs. */
uint32_t *pw_finder_cell(const pw_finder *finder, const unsigned char *keys, size_t key_bytes,
                         const void *key);

#endif
