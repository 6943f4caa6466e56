#include "cli/match.h"

#include "base/text.h"
#include "common/json.h"
#include "common/score.h"

#include <inttypes.h>

static json_t *sprt_json(const pw_tally *tally) {
    static const char *const verdicts[] = {[PW_SPRT_H0] = "H0", [PW_SPRT_H1] = "H1"};
    const pw_sprt *sprt = tally->sprt;
    const pw_sprt_state *test = &tally->test;
    return !sprt
               ? json_null()
               : json_pack("{sf sf sf sf sf sf sf ss?}", "elo0", sprt->elo0, "elo1", sprt->elo1,
                           "alpha", sprt->alpha, "beta", sprt->beta, "llr", test->llr, "lower",
                           test->lower, "upper", test->upper, "accepted", verdicts[test->verdict]);
}

static void print_json(const pw_game *game, const char *const names[2], const pw_tally *tally,
                       const pw_match_log *log, uint64_t duplicates) {
    char seed[24];
    snprintf(seed, sizeof seed, "%" PRIu64, log->seed);
    json_t *object = app_score_json(game, names, &tally->score);
    json_object_update_new(object,
                           json_pack("{sI s[II] so sb ss so}", "duplicates", (json_int_t)duplicates,
                                     "forfeits", (json_int_t)tally->forfeits[0],
                                     (json_int_t)tally->forfeits[1], "sprt", sprt_json(tally),
                                     "finished", pw_tally_is_final(tally), "seed", seed, "log",
                                     log->is_open ? app_text_json(log->path) : json_null()));
    app_print_json(object);
}

static void print_sprt(const pw_tally *tally) {
    static const char *const verdicts[] = {
        [PW_SPRT_OPEN] = "undecided, more games are needed",
        [PW_SPRT_H0] = "H0 accepted",
        [PW_SPRT_H1] = "H1 accepted",
    };
    printf("SPRT of %g Elo (H0) against %g (H1): %s\n  LLR %.2f, bounds %.2f and %.2f\n",
           tally->sprt->elo0, tally->sprt->elo1, verdicts[tally->test.verdict], tally->test.llr,
           tally->test.lower, tally->test.upper);
}

static void print_text(const pw_game *game, const char *const names[2], const pw_tally *tally,
                       const pw_match_log *log, uint64_t duplicates) {
    app_print_score(game, names, &tally->score);
    printf("Duplicate games: %s%s\n", pw_count_text(duplicates).text,
           duplicates > tally->score.games / 4
               ? " (the error may be larger than it looks; try longer --openings)"
               : "");
    for (int i = 0; i < 2; i++) {
        if (tally->forfeits[i]) {
            printf("Forfeits by %s: %s; in game %" PRIu64 ", %s\n", pw_shown(names[i]).text,
                   pw_count_text(tally->forfeits[i]).text, tally->first_forfeit[i] + 1,
                   pw_shown(tally->first_forfeit_reason[i]).text);
        }
    }
    if (tally->sprt) {
        print_sprt(tally);
    }
    printf("Seed: %" PRIu64 "\n", log->seed);
    if (log->is_open) {
        printf("Games saved in %s\n", pw_shown(log->path).text);
    }
}

bool cli_match_report(const cli_context *context, const cli_match_settings *settings,
                      const pw_tally *tally, const pw_match_log *log, pw_error *error) {
    uint64_t duplicates;
    if (!pw_tally_duplicates(tally, &duplicates, error)) {
        return false;
    }
    (context->json ? print_json : print_text)(context->game, settings->names, tally, log,
                                              duplicates);
    return true;
}
