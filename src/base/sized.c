#include "base/sized.h"

#include "base/error.h"

#include <string.h>

bool pw_sized_check(size_t size, pw_error *error) {
    return size || pw_fail(error, PW_ERROR_USAGE, "a struct's `size` is not set");
}

void pw_sized_fill(void *theirs, size_t size, const void *ours, size_t our_size) {
    if (theirs) {
        memcpy(memset(theirs, 0, size), ours, size < our_size ? size : our_size);
    }
}

bool pw_sized_copy(void *ours, size_t our_size, const void *theirs, size_t size, pw_error *error) {
    memset(ours, 0, our_size);
    if (!theirs) {
        return true;
    }
    for (size_t at = our_size; at < size; at++) {
        if (((const char *)theirs)[at]) {
            return pw_fail(error, PW_ERROR_USAGE, "a setting needs a later Plywise than %s",
                           PW_VERSION);
        }
    }
    memcpy(ours, theirs, size < our_size ? size : our_size);
    return pw_sized_check(size, error);
}
