/* Steps that all the ranks of a solve take together. */
#ifndef PW_SOLVE_RANKS_H
#define PW_SOLVE_RANKS_H

#include <plywise/solve.h>

/* True if `ok` holds on every rank. Otherwise all of them get the error of one that failed. */
bool pw_ranks_agree(const pw_ranks *ranks, bool ok, pw_error *error);

/* Gives every rank the first rank's `size` bytes. */
void pw_ranks_follow(const pw_ranks *ranks, void *data, size_t size);

#endif
