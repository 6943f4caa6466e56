/* Values with history: what a game's position and moves are worth with repetition counted, of which
 * a table knows nothing. Whatever shows a value in a game, or plays by one, asks here.
 *
 * Where the third occurrence draws, a proven value is exact. Repetition can only slow a win or turn
 * it into a draw, so an unproven one is a bound: that side wins no sooner, if at all.
 *
 * Where the repeater loses, a proven win is certain within its plies. Only the table's wins are
 * followed, so a win that it lacks, or that repetition spoils, is PW_UNDECIDED. An unproven value
 * holds as far as it was followed, and is the table's word from there. */
#ifndef PW_ANALYSIS_APPRAISE_H
#define PW_ANALYSIS_APPRAISE_H

#include <plywise/history.h>
#include <plywise/table.h>

/* How hard to try for a proof. It is counted in look-ups, so that an answer can be repeated. */
typedef struct pw_effort {
    int lookups;          /* the unit of work; an appraisal makes at most ten times as many */
    bool best_only;       /* spare the moves that cannot be the best */
    pw_progress progress; /* may cancel it */
} pw_effort;

enum { PW_FULL_LOOKUPS = 30000, PW_QUICK_LOOKUPS = 100 };
#define PW_FULL_EFFORT ((pw_effort){.lookups = PW_FULL_LOOKUPS})

typedef struct pw_appraisal {
    pw_analysis analysis; /* best first; of equals, the proven first */
    bool proven;          /* the position's value is */
    int unproven_count;
    pw_move unproven[PW_MOVES_MAX];
} pw_appraisal;

/* Values the present position of `history` and each of its moves, of which an ended game has none.
 * A move that ends the game is always proven. Fails as pw_table_analyse does. If it is cancelled,
 * `appraisal` is left as it was. */
bool pw_appraise(pw_table *table, const pw_history *history, pw_effort effort,
                 pw_appraisal *appraisal, pw_error *error);

/* For one appraisal after another. It keeps what it has proven for as long as each history goes on
 * from the last. Belongs to one thread at a time; its table must outlive it. */
typedef struct pw_appraiser pw_appraiser;

pw_appraiser *pw_appraiser_new(pw_table *table, pw_error *error);
void pw_appraiser_free(pw_appraiser *self);
/* Makes later appraisals independent of earlier ones. */
void pw_appraiser_forget(pw_appraiser *self);
/* As pw_appraise. */
bool pw_appraiser_ask(pw_appraiser *self, const pw_history *history, pw_effort effort,
                      pw_appraisal *appraisal, pw_error *error);

bool pw_appraisal_proves(const pw_appraisal *appraisal, pw_move move);

/* Plays best moves until the game ends, is undecided or is `most_plies` long. If `progress` cancels
 * it, the moves so far stay. */
bool pw_play_best_line(pw_table *table, pw_history *history, int most_plies,
                       const pw_progress *progress, pw_error *error);

#endif
