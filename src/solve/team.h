/* The processes that share a solve and its data folder. A zeroed team is one process alone. */
#ifndef PW_SOLVE_TEAM_H
#define PW_SOLVE_TEAM_H

#include <plywise/solve.h>

typedef struct pw_team {
    int rank, size;
    int neighbours; /* how many ranks run on this machine, this one included */
    /* Every rank calls this together, and gets all their bytes end to end, to free. */
    void *(*gather)(const void *mine, size_t size, size_t *total);
} pw_team;

static inline int pw_team_size(const pw_team *team) {
    return team->size > 1 ? team->size : 1;
}

/* True if `ok` holds on every rank. Otherwise all of them get the error of one that failed. */
bool pw_team_agree(const pw_team *team, bool ok, pw_error *error);

/* Gives every rank the first rank's `size` bytes. */
void pw_team_follow(const pw_team *team, void *data, size_t size);

/* pw_solve, called by every rank at once. */
bool pw_solve_as_team(const pw_game *game, const pw_solve_options *options, const pw_team *team,
                      pw_solve_report *report, pw_error *error);

#endif
