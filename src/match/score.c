#include "match/tally.h"

#include "base/sized.h"

#include <math.h>

static const double QUANTILE = 1.959963984540054; /* of the normal distribution, for 97.5% */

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

/* The pairs of a match, as shares of the points. */
typedef struct sample {
    double count, mean, variance;
} sample;

static double variance_of(const uint64_t *pairs, double count) {
    double mean = 0;
    double variance = 0;
    for (int i = 0; i < PW_PAIR_RESULTS; i++) {
        mean += (double)pairs[i] / count * share_of_pair(i);
    }
    for (int i = 0; i < PW_PAIR_RESULTS; i++) {
        variance += (double)pairs[i] / count * pow(share_of_pair(i) - mean, 2);
    }
    return variance;
}

static sample for_opponent(sample seen) {
    return (sample){seen.count, 1 - seen.mean, seen.variance};
}

/* Wilson's bound, widened to pairs of any result: the true mean is supposed to be lower because of
 * lost pairs that have not come up, and these add to the variance. */
static double wilson_bound(sample seen, double deviations) {
    double weight = deviations * deviations / seen.count;
    double square = seen.mean * seen.mean;
    double middle = square + weight * (square + seen.variance) / 2;
    double root = sqrt(middle * middle - (1 + weight) * square * square);
    return seen.mean > 0 ? (middle - root) / (1 + weight) / seen.mean : 0;
}

/* The least true mean that lies within so many deviations. The normal approximation trusts the
 * variance seen, which is too small where the score is lopsided or the pairs ended much alike, so
 * two more bounds stand guard. Wilson's supposes the worst, and is eased to give way where the
 * first is sound. The last keeps one better result from adding more variance than score. */
static double lower_bound(sample seen, double deviations) {
    const double easing = 0.92;
    double normal = seen.mean - deviations * sqrt(seen.variance / seen.count);
    double unseen = deviations * deviations / seen.count;
    return fmin(fmin(normal, wilson_bound(seen, easing * deviations)),
                seen.mean - unseen * fmax(seen.mean, 1 - seen.mean));
}

/* How many deviations the lower bound must allow to come down to an even score. */
static double lead_in_deviations(sample seen) {
    double low = 0;
    double high = 64;
    for (int step = 0; step < 48; step++) {
        double middle = (low + high) / 2;
        *(lower_bound(seen, middle) > 0.5 ? &low : &high) = middle;
    }
    return low;
}

static pw_rating rate(const pw_score *score, size_t size) {
    pw_rating result = {size, NAN, NAN, NAN, NAN, NAN, NAN};
    if (score->games == 0) {
        return result;
    }
    result.share =
        ((double)score->total.wins + (double)score->total.draws / 2) / (double)score->games;
    result.elo = elo_of(result.share);
    double count = floor((double)score->games / 2);
    if (count == 0) {
        return result;
    }
    sample seen = {count, result.share, variance_of(score->pairs, count)};
    result.elo_low = elo_of(lower_bound(seen, QUANTILE));
    result.elo_high = -elo_of(lower_bound(for_opponent(seen), QUANTILE));
    result.elo_error = (result.elo_high - result.elo_low) / 2;
    result.superiority =
        normal_below(lead_in_deviations(seen) - lead_in_deviations(for_opponent(seen)));
    return result;
}

void pw_score_rate(const pw_score *score, pw_rating *rating) {
    pw_rating ours = rate(score, rating->size);
    pw_sized_give(rating, ours.size, &ours);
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

void pw_sprt_judge(const pw_match_options *test, pw_match_report *report) {
    const pw_score *score = report->score;
    /* A result that has not come up gets a trace, so that any mean stays possible. */
    double counts[PW_PAIR_RESULTS];
    for (int i = 0; i < PW_PAIR_RESULTS; i++) {
        counts[i] = fmax((double)score->pairs[i], 1e-3);
    }
    report->llr_lower = log(test->beta / (1 - test->alpha));
    report->llr_upper = log((1 - test->beta) / test->alpha);
    if (score->games >= 2) {
        report->llr = log_likelihood(counts, test->elo1) - log_likelihood(counts, test->elo0);
    }
    report->verdict = report->llr >= report->llr_upper   ? PW_SPRT_H1
                      : report->llr <= report->llr_lower ? PW_SPRT_H0
                                                         : PW_SPRT_OPEN;
}
