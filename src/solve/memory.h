/* The plan of a solve's memory; memory.c reads from top to bottom. Each check that fails is
 * PW_ERROR_TOO_BIG, and says what cap would do. */
#ifndef PW_SOLVE_MEMORY_H
#define PW_SOLVE_MEMORY_H

#include "solve/run.h"

bool pw_memory_set_cap(pw_run *run, pw_error *error);
uint64_t pw_memory_for_tiers(const pw_run *run);
/* Checks that tiers may have so many bytes, and perhaps will need more. */
bool pw_memory_require(pw_run *run, uint64_t bytes, pw_error *error);

uint64_t pw_memory_of_tier(const pw_run *run, uint32_t tier);
bool pw_memory_fit_schedule(pw_run *run, pw_error *error);

/* Begins zeroed. */
typedef struct pw_batch_memory {
    uint32_t tiers;
    uint64_t scratch;     /* what it takes beside its tiers */
    uint64_t beside_many; /* and what it would if each had one thread */
} pw_batch_memory;

/* Counts one more tier into a batch whose others are pinned, if it fits. The first always does. */
bool pw_memory_admits(const pw_run *run, pw_batch_memory *batch, uint32_t tier);
/* Takes the scratch from the cache, for the caller to release. */
bool pw_memory_reserve(pw_run *run, const pw_batch_memory *batch, pw_error *error);

#endif
