#include "base/array.h"

#include "base/error.h"

#include <stdlib.h>
#include <string.h>

bool pw_array_grow(void *items_pointer, size_t *capacity, size_t wanted, size_t item_size,
                   pw_error *error) {
    size_t larger = wanted > 2 * *capacity ? wanted : 2 * *capacity;
    void *items;
    memcpy(&items, items_pointer, sizeof items);
    items = reallocarray(items, larger, item_size);
    if (!items) {
        return pw_fail(error, PW_ERROR_TOO_BIG, "out of memory");
    }
    memcpy(items_pointer, &items, sizeof items);
    *capacity = larger;
    return true;
}
