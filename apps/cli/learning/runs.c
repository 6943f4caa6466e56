/* Many machines trained from new, to compare rules by their averages. */
#include "cli/learning/learning.h"

#include "base/error.h"
#include "base/random.h"
#include "base/text.h"
#include "common/json.h"
#include "common/progress.h"

#include <math.h>

/* Sums over the runs of one rule. */
typedef struct run_totals {
    uint64_t boxes, perfect, unbeatable, games_to_unbeatable, given_up;
    bool perfect_unknown, unbeatable_unknown;
} run_totals;

typedef struct experiment {
    const cli_context *context;
    const pw_training *training;
    pw_table **table;
    uint64_t runs, done;
    chart plot;
    run_totals totals[CURVES_MAX];
} experiment;

static bool report_progress(void *context, const char *stage, double fraction) {
    const experiment *trial = context;
    double all = (double)trial->runs * trial->plot.count;
    return pw_report(&trial->training->progress, stage, ((double)trial->done + fraction) / all,
                     NULL);
}

static void count_run(run_totals *sums, const pw_matchbox_figures *figures) {
    sums->boxes += figures->boxes;
    sums->given_up += figures->given_up != 0;
    sums->perfect += figures->perfect == PW_KNOWN_TRUE;
    sums->perfect_unknown |= figures->perfect == PW_NOT_KNOWN;
    sums->unbeatable_unknown |= figures->unbeatable == PW_NOT_KNOWN;
    if (figures->unbeatable == PW_KNOWN_TRUE) {
        sums->unbeatable++;
        sums->games_to_unbeatable += (uint64_t)figures->unbeatable_after;
    }
}

static bool run_once(experiment *trial, const pw_matchbox_settings *settings, int rule,
                     pw_error *error) {
    pw_matchbox *machine = pw_matchbox_new(trial->context->game, settings, error);
    curve *line = &trial->plot.curves[rule];
    pw_training training = *trial->training;
    training.seed = pw_random_stream(training.seed, line->runs);
    training.rival = training.opponent ? NULL : machine;
    training.progress = (pw_progress){report_progress, trial};
    pw_matchbox_figures figures;
    bool ok =
        machine &&
        (trial->done > 0 || learning_find_table(trial->context, machine, trial->table, error)) &&
        pw_report(&training.progress, "training", 0, error) &&
        pw_matchbox_train(machine, &training, error) &&
        pw_matchbox_assess(machine, *trial->table, &figures, error);
    if (ok) {
        curve_add_run(line, machine);
        count_run(&trial->totals[rule], &figures);
        trial->done++;
    }
    pw_matchbox_free(machine);
    return ok;
}

static double at_end(const curve *line, curve_measure measure) {
    return curve_value(line, measure, line->count - 1);
}

static void print_json(const experiment *trial, const curve *line, const run_totals *sums) {
    double runs = (double)line->runs;
    app_print_json(json_pack(
        "{sI sf sf sf sf so ss ss ss sI so so so so sI}", "games",
        (json_int_t)trial->training->games, "wins", at_end(line, CURVE_WINS), "draws",
        at_end(line, CURVE_DRAWS), "losses", at_end(line, CURVE_LOSSES), "boxes",
        (double)sums->boxes / runs, "perfect",
        sums->perfect_unknown ? json_null() : json_boolean(sums->perfect == line->runs), "game",
        trial->plot.game->name, "side", pw_sides_name(trial->plot.sides), "rule",
        pw_rule_name(line->rule), "runs", (json_int_t)line->runs, "loss_to_random",
        app_real_json(at_end(line, CURVE_LOSS_TO_RANDOM)), "loss_to_best",
        app_real_json(at_end(line, CURVE_LOSS_TO_BEST)), "unbeatable_runs",
        sums->unbeatable_unknown ? json_null() : json_integer((json_int_t)sums->unbeatable),
        "unbeatable_after",
        sums->unbeatable ? json_real((double)sums->games_to_unbeatable / (double)sums->unbeatable)
                         : json_null(),
        "given_up_runs", (json_int_t)sums->given_up));
}

static void print_row(const curve *line, const run_totals *sums) {
    printf("%-8s%10.1f%11s%11s   ", pw_rule_name(line->rule), at_end(line, CURVE_LOSSES),
           learning_chance_text(at_end(line, CURVE_LOSS_TO_RANDOM)).text,
           learning_chance_text(at_end(line, CURVE_LOSS_TO_BEST)).text);
    fputs(sums->unbeatable_unknown ? "unknown" : pw_count_text(sums->unbeatable).text, stdout);
    if (sums->unbeatable) {
        printf(", on average after game %.0f",
               (double)sums->games_to_unbeatable / (double)sums->unbeatable);
    }
    if (sums->given_up) {
        printf("; %s emptied the first box", pw_count_text(sums->given_up).text);
    }
    putchar('\n');
}

static void print_results(const experiment *trial) {
    const chart *plot = &trial->plot;
    if (!trial->context->json) {
        chart_print(plot);
        printf("%s in %s: the mean of %s after %s\n\n",
               learning_sides_text(plot->game, plot->sides).text, plot->game->name,
               pw_counted(plot->curves[0].runs, "machine", "machines").text,
               pw_counted(trial->training->games, "game", "games").text);
        printf("%40s\n%-8s%10s%11s%11s   %s\n", "chance of losing", "rule", "games lost",
               "to random", "to best", "machines unbeatable");
    }
    for (int i = 0; i < plot->count; i++) {
        if (trial->context->json) {
            print_json(trial, &plot->curves[i], &trial->totals[i]);
        } else {
            print_row(&plot->curves[i], &trial->totals[i]);
        }
    }
}

bool learning_compare(const cli_context *context, const pw_training *training, uint64_t runs,
                      pw_table **table, pw_error *error) {
    experiment trial = {context, training, table, runs, .plot = {.game = context->game}};
    pw_learning_rule rules[CURVES_MAX] = {PW_PUNISH, PW_REWARD};
    if (!learning_read_rules(context, rules, CURVES_MAX, &trial.plot.count, error)) {
        return false;
    }
    trial.plot.count = trial.plot.count ? trial.plot.count : CURVES_MAX;
    pw_matchbox_settings settings[CURVES_MAX];
    for (int rule = 0; rule < trial.plot.count; rule++) {
        settings[rule] = pw_matchbox_defaults(rules[rule]);
        if (!learning_read_settings(context, &settings[rule], error)) {
            return false;
        }
        trial.plot.sides = settings[rule].sides;
    }
    /* The rules take turns, so that an interruption still leaves a comparison to report. */
    experiment finished = trial;
    bool ok = true;
    for (uint64_t run = 0; ok && run < runs; run++) {
        for (int rule = 0; ok && rule < trial.plot.count; rule++) {
            ok = run_once(&trial, &settings[rule], rule, error);
        }
        finished = ok ? trial : finished;
    }
    app_bar_clear(training->progress.context);
    if (finished.done == 0) {
        return false;
    }
    print_results(&finished);
    return chart_write_files(context, &finished.plot, error) && ok;
}
