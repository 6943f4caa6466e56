/* Judging the moves of a game by their values with history. */
#ifndef PW_ANALYSIS_REVIEW_H
#define PW_ANALYSIS_REVIEW_H

#include <plywise/history.h>
#include <plywise/table.h>

typedef enum pw_mark {
    PW_MARK_NONE,    /* there is no table, or it does not hold the position */
    PW_MARK_OPENING, /* the players did not choose it */
    PW_MARK_BEST,    /* no move was better */
    PW_MARK_WASTE,   /* the same result, but a slower win or a quicker loss */
    PW_MARK_MISTAKE, /* a worse result */
} pw_mark;

/* Values are the mover's, with the move counted. */
typedef struct pw_judgement {
    pw_mark mark;
    pw_value played;
    pw_move_value best;              /* the move played, if none was better */
    uint32_t wasted;                 /* plies, for PW_MARK_WASTE */
    bool played_proven, best_proven; /* as in pw_appraisal */
} pw_judgement;

/* Returns a judgement for each ply of `history`, for the caller to free. The first `opening_plies`
 * were dealt to the players. `table` may be NULL. The time taken is linear in the game's length, so
 * a long game of many repetitions gets less effort for each ply than PW_FULL_EFFORT. */
pw_judgement *pw_review(pw_table *table, const pw_history *history, int opening_plies,
                        const pw_progress *progress, pw_error *error);

/* "opening", "best", "waste" or "mistake"; NULL for PW_MARK_NONE. */
const char *pw_mark_name(pw_mark mark);

#endif
