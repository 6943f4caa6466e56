#include "common/score.h"

#include "base/text.h"
#include "common/json.h"

#include <inttypes.h>
#include <math.h>
#include <stdio.h>

static pw_rating rating_of(const pw_score *score) {
    pw_rating rating = {.size = sizeof rating};
    pw_score_rate(score, &rating);
    return rating;
}

static json_t *results_json(pw_results results) {
    return json_pack("{s:I, s:I, s:I}", "wins", (json_int_t)results.wins, "draws",
                     (json_int_t)results.draws, "losses", (json_int_t)results.losses);
}

json_t *app_score_json(const pw_game *game, const char *const names[2], const pw_score *score) {
    pw_rating rating = rating_of(score);
    json_t *pairs = json_array();
    for (int i = 0; i < PW_PAIR_RESULTS; i++) {
        json_array_append_new(pairs, json_integer((json_int_t)score->pairs[i]));
    }
    json_t *object =
        json_pack("{s:s, s:[o,o], s:I}", "game", game->name, "players", pw_text_json(names[0]),
                  pw_text_json(names[1]), "games", (json_int_t)score->games);
    json_object_update_new(object, results_json(score->total));
    json_object_set_new(object, "score", app_real_json(rating.share));
    json_object_set_new(object, "elo", app_real_json(rating.elo));
    json_object_set_new(object, "elo_error", app_real_json(rating.elo_error));
    json_object_set_new(object, "elo_low", app_real_json(rating.elo_low));
    json_object_set_new(object, "elo_high", app_real_json(rating.elo_high));
    json_object_set_new(object, "los", app_real_json(rating.superiority));
    json_object_set_new(object, "as_first", results_json(score->as_side[0]));
    json_object_set_new(object, "as_second", results_json(score->as_side[1]));
    json_object_set_new(object, "pairs", pairs);
    return object;
}

static void print_row(const char *prefix, const char *label, pw_results results) {
    char heading[64];
    snprintf(heading, sizeof heading, "%s%s", prefix, label);
    printf("  %-16s %8s %8s %8s", heading, pw_count_text(results.wins).text,
           pw_count_text(results.draws).text, pw_count_text(results.losses).text);
    double games = (double)(results.wins + results.draws + results.losses);
    if (games > 0) {
        printf(" %7.1f%%", 100 * ((double)results.wins + (double)results.draws / 2) / games);
    }
    putchar('\n');
}

static void print_elo(pw_rating rating) {
    printf("Elo: ");
    if (isfinite(rating.elo_error)) {
        printf("%+.1f ± %.1f (95%%)\n", rating.elo, rating.elo_error);
        return;
    }
    if (isfinite(rating.elo)) {
        printf("%+.1f, ", rating.elo);
    }
    if (isfinite(rating.elo_low)) {
        printf("at least %+.1f (95%%), with no upper bound\n", rating.elo_low);
    } else if (isfinite(rating.elo_high)) {
        printf("at most %+.1f (95%%), with no lower bound\n", rating.elo_high);
    } else {
        puts("too few games to tell");
    }
}

void app_print_score(const pw_game *game, const char *const names[2], const pw_score *score) {
    printf("%s against %s at %s: %s %s\n\n", pw_shown(names[0]).text, pw_shown(names[1]).text,
           game->name, pw_count_text(score->games).text, score->games == 1 ? "game" : "games");
    printf("  %-16s %8s %8s %8s %8s\n", "", "wins", "draws", "losses", "score");
    print_row("as ", game->sides[0], score->as_side[0]);
    print_row("as ", game->sides[1], score->as_side[1]);
    print_row("", "in all", score->total);
    putchar('\n');
    pw_rating rating = rating_of(score);
    print_elo(rating);
    if (score->games >= 2) {
        printf("Likelihood of superiority: %.1f%%\n", 100 * rating.superiority);
        printf("Pairs, from two losses to two wins:");
        for (int i = 0; i < PW_PAIR_RESULTS; i++) {
            printf(" %" PRIu64, score->pairs[i]);
        }
        putchar('\n');
    }
}

void app_score_brief(const pw_score *score, char *text, size_t size) {
    pw_rating rating = rating_of(score);
    char elo[48] = "";
    if (isfinite(rating.elo_error)) {
        snprintf(elo, sizeof elo, ", Elo %+.0f ± %.0f", rating.elo, rating.elo_error);
    }
    snprintf(text, size, "+%" PRIu64 " =%" PRIu64 " -%" PRIu64 "%s", score->total.wins,
             score->total.draws, score->total.losses, elo);
}
