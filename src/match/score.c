#include "match/score.h"

#include <math.h>

static const double TAIL = 0.025;                 /* on each side of the interval */
static const double QUANTILE = 1.959963984540054; /* of the normal distribution, for that tail */

static void count_result(pw_results *results, int half_points) {
    results->wins += half_points == 2;
    results->draws += half_points == 1;
    results->losses += half_points == 0;
}

void pw_score_add(pw_score *score, int side, pw_winner winner) {
    int half_points = winner == PW_DRAWN ? 1 : winner == side ? 2 : 0;
    count_result(&score->total, half_points);
    count_result(&score->as_side[side], half_points);
    if (score->games++ % 2) {
        score->pairs[score->last_half_points + half_points]++;
    }
    score->last_half_points = half_points;
}

static double share_of_pair(int half_points) {
    return half_points / 4.0;
}

static double elo_of(double share) {
    if (share <= 0 || share >= 1) {
        return share <= 0 ? -INFINITY : INFINITY;
    }
    return 400 * log10(share / (1 - share));
}

static double normal_below(double deviations) {
    return erfc(-deviations / M_SQRT2) / 2;
}

/* The standard deviation of the mean share of `count` pairs. */
static double deviation_of_mean(const uint64_t *pairs, double count) {
    double mean = 0;
    double variance = 0;
    for (int i = 0; i < PW_PAIR_RESULTS; i++) {
        mean += (double)pairs[i] / count * share_of_pair(i);
    }
    for (int i = 0; i < PW_PAIR_RESULTS; i++) {
        variance += (double)pairs[i] / count * pow(share_of_pair(i) - mean, 2);
    }
    return sqrt(variance / count);
}

pw_statistics pw_score_statistics(const pw_score *score) {
    pw_statistics result = {NAN, NAN, NAN, NAN, NAN, NAN};
    if (score->games == 0) {
        return result;
    }
    double share =
        ((double)score->total.wins + (double)score->total.draws / 2) / (double)score->games;
    result.share = share;
    result.elo = elo_of(share);
    double count = floor((double)score->games / 2);
    if (count == 0) {
        return result;
    }
    double deviation = deviation_of_mean(score->pairs, count);
    if (deviation > 0) {
        result.elo_low = elo_of(share - QUANTILE * deviation);
        result.elo_high = elo_of(share + QUANTILE * deviation);
        result.superiority = normal_below((share - 0.5) / deviation);
    } else {
        /* Pairs that all ended alike show no spread, yet prove no certainty. Allow for the most
         * other results that could have gone unseen, and judge superiority by signs alone. */
        double unseen = 1 - pow(TAIL, 1 / count);
        double lead = (double)(score->pairs[3] + score->pairs[4]) -
                      (double)(score->pairs[0] + score->pairs[1]);
        result.elo_low = elo_of(share * (1 - unseen));
        result.elo_high = elo_of(1 - (1 - share) * (1 - unseen));
        result.superiority = normal_below(lead / sqrt(count));
    }
    result.elo_error = (result.elo_high - result.elo_low) / 2;
    return result;
}

/* The log-likelihood of the counts, but for a constant, under the likeliest distribution whose mean
 * is that of `elo`. That distribution scales each frequency by 1 / (1 + tilt * (share − mean)), for
 * the one tilt that gives it this mean. */
static double log_likelihood(const double *counts, double elo) {
    double mean = 1 / (1 + pow(10, -elo / 400));
    double low = -1 / (1 - mean);
    double high = 1 / mean;
    double tilt = 0;
    for (int step = 0; step < 64; step++) {
        tilt = (low + high) / 2;
        double excess = 0;
        for (int i = 0; i < PW_PAIR_RESULTS; i++) {
            excess +=
                counts[i] * (share_of_pair(i) - mean) / (1 + tilt * (share_of_pair(i) - mean));
        }
        *(excess > 0 ? &low : &high) = tilt;
    }
    double sum = 0;
    for (int i = 0; i < PW_PAIR_RESULTS; i++) {
        sum -= counts[i] * log1p(tilt * (share_of_pair(i) - mean));
    }
    return sum;
}

pw_sprt_state pw_sprt_judge(const pw_sprt *sprt, const pw_score *score) {
    /* A result that has not come up gets a trace, so that any mean stays possible. */
    double counts[PW_PAIR_RESULTS];
    for (int i = 0; i < PW_PAIR_RESULTS; i++) {
        counts[i] = fmax((double)score->pairs[i], 1e-3);
    }
    pw_sprt_state state = {
        .lower = log(sprt->beta / (1 - sprt->alpha)),
        .upper = log((1 - sprt->beta) / sprt->alpha),
    };
    if (score->games >= 2) {
        state.llr = log_likelihood(counts, sprt->elo1) - log_likelihood(counts, sprt->elo0);
    }
    state.verdict = state.llr >= state.upper   ? PW_SPRT_H1
                    : state.llr <= state.lower ? PW_SPRT_H0
                                               : PW_SPRT_OPEN;
    return state;
}
