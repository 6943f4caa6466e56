/* The score of a match, as the first player named sees it, and what it says of the players. */
#ifndef PW_MATCH_SCORE_H
#define PW_MATCH_SCORE_H

#include <plywise/history.h>

enum { PW_PAIR_RESULTS = 5 };

typedef struct pw_results {
    uint64_t wins, draws, losses;
} pw_results;

/* Zero one to begin. */
typedef struct pw_score {
    uint64_t games;
    pw_results total, as_side[2];
    uint64_t pairs[PW_PAIR_RESULTS]; /* by half points: from two losses to two wins */
    int last_half_points;
} pw_score;

/* Counts the next game, in which the player had `side`. Games pair up in the order of counting. */
void pw_score_add(pw_score *score, int side, pw_winner winner);

/* A figure may be infinite, and is NaN if there are no games to tell it from. */
typedef struct pw_statistics {
    double share; /* of the points */
    double elo;
    double elo_low, elo_high; /* the 95% interval */
    double elo_error;         /* half its width */
    double superiority;       /* the likelihood that the player is the stronger */
} pw_statistics;

/* The two games of a pair share an opening, so it is pairs that count as independent trials. A
 * better result in any game lowers neither a bound nor the likelihood. */
pw_statistics pw_score_statistics(const pw_score *score);

/* A sequential probability ratio test of "elo0 stronger" (H0) against "elo1 stronger" (H1), in
 * logistic Elo. `alpha` is the risk of accepting H1 when H0 is true, and `beta` the reverse. */
typedef struct pw_sprt {
    double elo0, elo1, alpha, beta;
} pw_sprt;

typedef enum pw_sprt_verdict { PW_SPRT_OPEN, PW_SPRT_H0, PW_SPRT_H1 } pw_sprt_verdict;

typedef struct pw_sprt_state {
    double llr, lower, upper; /* the log-likelihood ratio, and where it ends the test */
    pw_sprt_verdict verdict;
} pw_sprt_state;

pw_sprt_state pw_sprt_judge(const pw_sprt *sprt, const pw_score *score);

#endif
