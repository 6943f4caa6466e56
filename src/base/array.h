/* Arrays that grow. */
#ifndef PW_BASE_ARRAY_H
#define PW_BASE_ARRAY_H

#include <plywise/base.h>

/* A zeroed one is empty. */
#define PW_ARRAY(type)                                                                             \
    struct {                                                                                       \
        __typeof__(type) *at;                                                                      \
        size_t count, capacity;                                                                    \
    }

/* Makes room for `more` items past the array's count, or fails. */
#define pw_array_reserve(array, more, error)                                                       \
    ((array)->count + (more) <= (array)->capacity ||                                               \
     pw_array_grow(&(array)->at, &(array)->capacity, (array)->count + (more), sizeof *(array)->at, \
                   error))

bool pw_array_grow(void *items_pointer, size_t *capacity, size_t wanted, size_t item_size,
                   pw_error *error);

#endif
