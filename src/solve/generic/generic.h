/* The solver that needs only a game's rules. It fills in one tier. */
#ifndef PW_SOLVE_GENERIC_H
#define PW_SOLVE_GENERIC_H

#include "table/tier_cache.h"

typedef struct pw_generic_job {
    const pw_game *game;
    pw_cached_tier *cached; /* with zeroed codes of one byte, and any keys */
    pw_tier_cache *cache;   /* has the tiers that it leads to, and memory beyond the scratch */
    int threads;
    pw_progress progress;
} pw_generic_job;

/* The codes and the palette depend on the game alone. */
bool pw_generic_solve(const pw_generic_job *job, pw_error *error);

/* The least memory that it takes beside the tiers. */
uint64_t pw_generic_scratch(const pw_game *game, uint64_t count);

/* Fails with PW_ERROR_GAME, naming a position that shows the `fault`. */
bool pw_generic_blame(const pw_game *game, const void *state, const char *fault, pw_error *error);

#endif
