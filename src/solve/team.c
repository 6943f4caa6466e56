#include "solve/team.h"

#include <stdlib.h>
#include <string.h>

bool pw_team_agree(const pw_team *team, bool ok, pw_error *error) {
    if (team->size <= 1) {
        return ok;
    }
    size_t total;
    pw_error *errors = team->gather(error, ok ? 0 : sizeof *error, &total);
    if (total) {
        *error = errors[0];
    }
    free(errors);
    return ok && total == 0;
}

void pw_team_follow(const pw_team *team, void *data, size_t size) {
    if (team->size > 1) {
        size_t total;
        void *first = team->gather(data, team->rank == 0 ? size : 0, &total);
        memcpy(data, first, size);
        free(first);
    }
}
