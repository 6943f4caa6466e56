/* Solving a game, and checking the solution. */
#ifndef PLYWISE_SOLVE_H
#define PLYWISE_SOLVE_H

#include <plywise/table.h>

/* The widest vector path that a kernel may take. It never takes one that the processor lacks. */
typedef enum pw_cpu { PW_CPU_BEST, PW_CPU_PORTABLE, PW_CPU_AVX2, PW_CPU_AVX512 } pw_cpu;

/* Zero means the default throughout. */
typedef struct pw_solve_options {
    const char *directory; /* as for pw_table_path */
    int threads;           /* default: one for each processor */
    pw_cpu cpu;            /* default: the cap in $PLYWISE_CPU, else the best there is */
    bool generic;          /* pass over the game's tuned kernel */
    bool force;            /* solve even if a sound table is there */
    uint64_t memory;       /* cap on resident bytes; default: most of what the machine allows */
    double max_seconds;    /* refuse with PW_ERROR_TOO_BIG what looks like taking longer */
    pw_progress progress;
} pw_solve_options;

typedef struct pw_solve_report {
    bool solved;      /* false if the table was there already */
    const char *path; /* "avx512", "avx2" or "portable" for a kernel, else "generic" */
    int threads;
    uint64_t positions; /* how many slots were solved */
    uint64_t bytes;     /* the size of the table */
    double seconds;
    uint32_t tiers, resumed_tiers; /* in all, and taken over from a solve that was cut short */
    bool kept_tiers;               /* it failed, but the next solve can go on from some tiers */
} pw_solve_report;

/* Writes the game's table. The file appears whole or not at all, and solves of one game at the
 * same time are safe. `options` and `report` may be NULL. */
PW_API bool pw_solve(const pw_game *game, const pw_solve_options *options, pw_solve_report *report,
                     pw_error *error);

/* Opens the game's table, solving first if it is missing. A damaged table is an error. */
PW_API pw_table *pw_table_obtain(const pw_game *game, const pw_solve_options *options,
                                 pw_error *error);

typedef struct pw_verify_options {
    int threads;
    bool quick; /* check every checksum, but only a sample of the values */
    uint64_t seed;
    pw_progress progress;
} pw_verify_options;

/* Checks the table's checksums, then each value against its children's by the plain rules. Counts
 * in `checked` the positions that passed. A wrong value is PW_ERROR_DAMAGED, with its position. */
PW_API bool pw_verify(pw_table *table, const pw_verify_options *options, uint64_t *checked,
                      pw_error *error);

#endif
