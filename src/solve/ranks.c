#include "solve/ranks.h"

#include <stdlib.h>
#include <string.h>

bool pw_ranks_agree(const pw_ranks *ranks, bool ok, pw_error *error) {
    if (ranks->count <= 1) {
        return ok;
    }
    size_t total;
    pw_error *errors = ranks->gather(ranks->context, error, ok ? 0 : sizeof *error, &total);
    if (total) {
        *error = errors[0];
    }
    free(errors);
    return ok && total == 0;
}

void pw_ranks_follow(const pw_ranks *ranks, void *data, size_t size) {
    if (ranks->count > 1) {
        size_t total;
        void *first = ranks->gather(ranks->context, data, ranks->rank == 0 ? size : 0, &total);
        memcpy(data, first, size);
        free(first);
    }
}
