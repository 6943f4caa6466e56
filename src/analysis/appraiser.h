/* Works out values with history. A position is *barred* if to reach it again would end the game. */
#ifndef PW_ANALYSIS_APPRAISER_H
#define PW_ANALYSIS_APPRAISER_H

#include "base/host.h"

#include <plywise/analysis.h>

/* How hard to try for a proof. */
typedef struct pw_effort {
    int lookups;                 /* an appraisal makes at most ten times as many */
    bool best_only;              /* spare the moves that cannot be the best */
    const pw_progress *progress; /* may cancel it, unless NULL */
} pw_effort;

enum { PW_FULL_LOOKUPS = 30000, PW_QUICK_LOOKUPS = 100 };
#define PW_NEVER UINT32_MAX

typedef struct pw_corrections pw_corrections;

/* Keeps what it has proven while each history goes on from the last, so that a ply costs the same
 * however many came before. Begins zeroed but for `table`, and ends with pw_appraiser_forget. */
typedef struct pw_appraiser {
    pw_table *table;
    pw_history *history; /* its own; a check plays on it, and leaves it as it was */
    int plies_seen;
    /* For each winner, the least distance of a barred position. Distances shrink along the table's
     * lines, so a win that is no longer than this meets none. It stays 0 where a line can bar its
     * own positions. */
    uint32_t nearest_barred[2];
    pw_corrections *corrections; /* those of pw_check_backward, once it has been used */
    const pw_progress *progress; /* of the appraisal in hand */
    int64_t lookups;             /* made so far */
} pw_appraiser;

/* As pw_appraise. If it is cancelled, `appraisal` is left as it was. */
bool pw_appraiser_ask(pw_appraiser *self, const pw_history *history, pw_effort effort,
                      pw_appraisal *appraisal, pw_error *error);
/* Likewise for `self->history`. */
bool pw_appraiser_run(pw_appraiser *self, pw_effort effort, pw_appraisal *appraisal,
                      pw_error *error);
/* Frees what it has learnt, and makes later appraisals independent of earlier ones. */
void pw_appraiser_forget(pw_appraiser *self);
void pw_corrections_free(pw_corrections *corrections);

/* Whether a check that is to end at so many look-ups may make another. */
static inline bool pw_appraiser_may_look(const pw_appraiser *self, int64_t last_lookup) {
    return self->lookups < last_lookup && !pw_reading_is_spent();
}

/* pw_table_value, counted. A position that the table lacks cannot be reached from any that it
 * holds, and is PW_UNDECIDED. */
bool pw_appraiser_value(pw_appraiser *self, const void *state, pw_value *value, pw_error *error);
/* pw_table_analyse, with its look-ups counted. It is here that an appraisal is cancelled. */
bool pw_appraiser_look_up(pw_appraiser *self, const void *state, pw_analysis *analysis,
                          pw_error *error);

/* The *claims* are the table's moves, in its order, with their values as far as they are checked.
 * One is wanted if it is unproven, and worth some of the effort. */
bool pw_claim_is_wanted(const pw_appraisal *claims, int i, pw_effort effort);
bool pw_any_claim_is_wanted(const pw_appraisal *claims, pw_effort effort);

/* Ways to check the unproven claims, all of which are wins or losses.
 *
 * Where the third occurrence of a whole state draws, the quickest win never comes to a position
 * twice. A position is then worth what it is in the game whose barred positions are draws, whatever
 * the way to it. The first two solve that game: backward needs unmoves, and is dear where many
 * wins rest on a barred position; forward is dear where a win is much longer than that position's.
 * The third is for other rules. */
bool pw_check_backward(pw_appraiser *appraiser, pw_effort effort, pw_appraisal *claims,
                       pw_error *error);
bool pw_check_forward(pw_appraiser *appraiser, pw_effort effort, pw_appraisal *claims,
                      pw_error *error);
bool pw_check_by_lines(pw_appraiser *appraiser, pw_effort effort, pw_appraisal *claims,
                       pw_error *error);

/* Who wins by a win or a loss of the side to move in `state`. */
static inline int pw_winning_side(const pw_game *game, const void *state, pw_value value) {
    return game->turn(game, state) ^ (value.result == PW_LOSS);
}

/* A move that the table says has `result`, to a position that its winner wins in `plies`. */
static inline pw_value pw_value_after(pw_result result, uint32_t plies) {
    return plies == PW_NEVER ? (pw_value){PW_DRAW, 0} : (pw_value){result, plies + 1};
}

#endif
