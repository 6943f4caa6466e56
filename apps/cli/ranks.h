/* Joining the other ranks, when the program is started by mpirun. */
#ifndef CLI_RANKS_H
#define CLI_RANKS_H

#include <plywise/solve.h>

typedef struct cli_ranks {
    pw_ranks joined; /* a process on its own is the only rank */
    void (*leave)(void);
} cli_ranks;

bool cli_ranks_join(cli_ranks *ranks, pw_error *error);
void cli_ranks_leave(const cli_ranks *ranks);

#endif
