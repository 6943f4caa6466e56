/* The inside of pw_appraise. A position is *barred* if reaching it again would end the game. */
#ifndef PW_ANALYSIS_APPRAISER_H
#define PW_ANALYSIS_APPRAISER_H

#include "analysis/appraise.h"

#define PW_NEVER UINT32_MAX

typedef struct pw_corrections pw_corrections;

/* Follows a game that only grows, so that a ply costs the same however many came before. */
struct pw_appraiser {
    pw_table *table;
    pw_history *history; /* its own; a check plays on it, and leaves it as it was */
    int plies_seen;
    /* For each winner, the least distance of a barred position. Distances shrink along the table's
     * lines, so a win that is no longer than this meets none. It stays 0 where a line can bar its
     * own positions. */
    uint32_t nearest_barred[2];
    pw_corrections *corrections; /* those of pw_check_backward, once it has been used */
    pw_progress progress;        /* of the appraisal in hand */
    int64_t lookups;             /* made so far */
};

/* Appraises the end of `self->history`. */
bool pw_appraiser_run(pw_appraiser *self, pw_effort effort, pw_appraisal *appraisal,
                      pw_error *error);

void pw_corrections_free(pw_corrections *corrections);

/* Whether a look-up failed only because the table lacks the position, which then cannot be reached
 * from any that it holds. Otherwise passes the error on. */
bool pw_is_out_of_reach(const pw_error *cause, pw_error *error);
/* pw_table_value, counted. A position that is out of reach is PW_UNDECIDED. */
bool pw_appraiser_value(pw_appraiser *self, const void *state, pw_value *value, pw_error *error);
/* pw_table_analyse, with its look-ups counted. It is here that an appraisal is cancelled. */
bool pw_appraiser_look_up(pw_appraiser *self, const void *state, pw_analysis *analysis,
                          pw_error *error);

/* The table's moves of the present position, with their values as far as they have been checked. */
typedef struct pw_claims {
    pw_analysis analysis;
    bool proven[PW_MOVES_MAX];
} pw_claims;

/* Whether move number `i` is unproven, and is worth some of the effort. */
bool pw_claim_is_wanted(const pw_claims *claims, int i, pw_effort effort);
bool pw_any_claim_is_wanted(const pw_claims *claims, pw_effort effort);

/* Ways to check the unproven claims, all of which are wins or losses.
 *
 * Where the third occurrence of a whole state draws, the quickest win never comes to a position
 * twice. A position is then worth what it is in the game whose barred positions are draws, whatever
 * the way to it. The first two solve that game: backward needs unmoves, and is dear where many
 * wins rest on a barred position; forward is dear where a win is much longer than that position's.
 * The third is for other rules. */
bool pw_check_backward(pw_appraiser *appraiser, pw_effort effort, pw_claims *claims,
                       pw_error *error);
bool pw_check_forward(pw_appraiser *appraiser, pw_effort effort, pw_claims *claims,
                      pw_error *error);
bool pw_check_by_lines(pw_appraiser *appraiser, pw_effort effort, pw_claims *claims,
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
