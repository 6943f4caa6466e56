/* Structs of callers that were built against other versions. See plywise/base.h.
 *
 * A new field must begin at or past the old `sizeof`: in the old padding it would be read from, or
 * as, whatever an older binary left there. */
#ifndef PW_BASE_SIZED_H
#define PW_BASE_SIZED_H

#include <plywise/base.h>

/* The size of a struct as it was when `field` was its last. */
#define PW_SIZE_UP_TO(type, field) (offsetof(type, field) + sizeof((type){0}.field))

/* Copies a caller's struct of `size` bytes to *ours, whose other fields become zero. NULL stands
 * for all zeros. Fails if it has no size, or sets a field that this version lacks. */
#define pw_sized_take(ours, theirs, size, error)                                                   \
    pw_sized_copy(ours, sizeof *(ours), theirs, size, error)
bool pw_sized_copy(void *ours, size_t our_size, const void *theirs, size_t size, pw_error *error);

/* Fails if a caller has left a `size` at 0. */
bool pw_sized_check(size_t size, pw_error *error);
/* Fills in a caller's struct of `size` bytes, unless it is NULL, from *ours. */
#define pw_sized_give(theirs, size, ours) pw_sized_fill(theirs, size, ours, sizeof *(ours))
void pw_sized_fill(void *theirs, size_t size, const void *ours, size_t our_size);

#endif
