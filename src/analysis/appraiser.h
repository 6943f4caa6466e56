/* The inside of pw_appraise. A position is *barred* if reaching it again would end the game. */
#ifndef PW_ANALYSIS_APPRAISER_H
#define PW_ANALYSIS_APPRAISER_H

#include "analysis/appraise.h"

/* Follows a game that only grows, so that a ply costs the same however many came before. */
typedef struct pw_appraiser {
    pw_table *table;
    pw_history *history; /* is played on, and ends each call as it began */
    int plies_seen;
    /* For each winner, the least distance of a barred position. Distances shrink along the table's
     * lines, so a win that is no longer than this meets none. */
    uint32_t nearest_barred[2];
    int64_t lookups; /* made so far */
} pw_appraiser;

bool pw_appraiser_run(pw_appraiser *self, pw_effort effort, pw_appraisal *appraisal,
                      pw_error *error);

/* pw_table_analyse, with its look-ups counted. */
bool pw_appraiser_look_up(pw_appraiser *self, const void *state, pw_analysis *analysis,
                          pw_error *error);

/* The table's moves of the present position, with their values as far as they have been checked. */
typedef struct pw_claims {
    pw_analysis analysis;
    bool proven[PW_MOVES_MAX];
} pw_claims;

/* Whether move number `i` may yet turn out to be among the best. */
bool pw_claim_may_be_best(const pw_claims *claims, int i);

/* Two ways to check the unproven claims, all of which are wins or losses. The first is far quicker,
 * but holds only where the third occurrence of a whole state draws. */
bool pw_check_by_graph(pw_appraiser *self, pw_effort effort, pw_claims *claims, pw_error *error);
bool pw_check_by_lines(pw_appraiser *self, pw_effort effort, pw_claims *claims, pw_error *error);

/* Who wins by a win or a loss of the side to move in `state`. */
static inline int pw_winning_side(const pw_game *game, const void *state, pw_value value) {
    return game->turn(game, state) ^ (value.result == PW_LOSS);
}

#endif
