#include "cli/match.h"

#include "base/error.h"
#include "base/text.h"

#include <stdlib.h>
#include <string.h>

enum { DEFAULT_GAMES = 1000, DAY_MS = 86400000, ELO_MAX = 1000 };

const cli_option cli_match_options[] = {
    {"games", "N", "how many games to play (default: 1000)"},
    {"openings", "WHICH", "none, a number of random plies, or a file (default: a few plies)"},
    {"log", "FILE", "save the games here, and resume from it (default: in the data folder)"},
    {"fresh", NULL, "drop the saved games of this match, and begin again"},
    {"time", "MS", "time for each move"},
    {"clock", "MS[+MS]", "each side's time for a game, and what a move adds to it"},
    {"depth", "D", "plies to search"},
    {"nodes", "N", "positions to search for each move"},
    {"timeout", "MS", "how long an engine may keep silent past its time (default: 10000)"},
    {"max-plies", "N", "call a game of this length a draw (default: 20000)"},
    {"sprt", NULL, "stop once it is clear whether the first player is elo0 or elo1 stronger"},
    {"elo0", "ELO", "for --sprt (default: 0)"},
    {"elo1", "ELO", "for --sprt (default: 10)"},
    {"alpha", "RISK", "for --sprt, of accepting elo1 when elo0 is true (default: 0.05)"},
    {"beta", "RISK", "for --sprt, of accepting elo0 when elo1 is true (default: 0.05)"},
    {0},
};

static bool read_int(const cli_context *context, const char *name, uint64_t most, int *value,
                     pw_error *error) {
    uint64_t number = (uint64_t)*value;
    bool ok = cli_number(context, name, 1, most, &number, error);
    *value = (int)number;
    return ok;
}

static bool read_clock(const char *text, pw_limits *limits, pw_error *error) {
    char time[64];
    if (!text) {
        return true;
    }
    if (!pw_text_copy_tidy(time, sizeof time, text)) {
        return pw_fail(error, PW_ERROR_USAGE, "--clock takes milliseconds, as in 10000+100");
    }
    char *increment = time;
    strsep(&increment, "+");
    uint64_t clock_ms;
    uint64_t increment_ms = 0;
    if (!cli_number_argument(time, "--clock, in milliseconds,", 1, DAY_MS, &clock_ms, error) ||
        (increment && !cli_number_argument(increment, "the increment, in milliseconds,", 0, DAY_MS,
                                           &increment_ms, error))) {
        return false;
    }
    limits->clock_ms = (int)clock_ms;
    limits->increment_ms = (int)increment_ms;
    return true;
}

static bool read_openings(const cli_context *context, cli_match_settings *settings,
                          pw_error *error) {
    const char *text = cli_text(context, "openings", "random");
    uint64_t plies = 0;
    if (pw_text_alike(text, "random")) {
        plies = (uint64_t)pw_openings_usual_plies(context->game);
    } else if (text[strspn(text, " -0123456789")] == '\0') {
        if (!cli_number(context, "openings", 0, PW_OPENING_PLIES_MAX, &plies, error)) {
            return false;
        }
    } else if (!pw_text_alike(text, "none")) {
        settings->openings_path = text;
    }
    settings->opening_plies = (int)plies;
    return true;
}

/* Giving any of the test's figures asks for the test. */
static bool read_figure(const cli_context *context, const char *name, double above, double below,
                        double *figure, bool *given, pw_error *error) {
    const char *text = cli_text(context, name, NULL);
    if (!text) {
        return true;
    }
    char *end;
    *figure = strtod(text, &end);
    *given = true;
    return (end != text && pw_text_alike(end, "") && *figure > above && *figure < below) ||
           pw_fail(error, PW_ERROR_USAGE, "--%s must be a number between %g and %g, not \"%.40s\"",
                   name, above, below, text);
}

static bool read_sprt(const cli_context *context, cli_match_settings *settings, pw_error *error) {
    pw_sprt *sprt = &settings->sprt;
    bool *given = &settings->has_sprt;
    *sprt = (pw_sprt){.elo0 = 0, .elo1 = 10, .alpha = 0.05, .beta = 0.05};
    *given = cli_flag(context, "sprt");
    return read_figure(context, "elo0", -ELO_MAX, ELO_MAX, &sprt->elo0, given, error) &&
           read_figure(context, "elo1", -ELO_MAX, ELO_MAX, &sprt->elo1, given, error) &&
           read_figure(context, "alpha", 0, 0.5, &sprt->alpha, given, error) &&
           read_figure(context, "beta", 0, 0.5, &sprt->beta, given, error) &&
           (sprt->elo0 < sprt->elo1 ||
            pw_fail(error, PW_ERROR_USAGE, "--elo0 (%g) must be less than --elo1 (%g)", sprt->elo0,
                    sprt->elo1));
}

bool cli_match_read_settings(const cli_context *context, cli_match_settings *settings,
                             pw_error *error) {
    *settings = (cli_match_settings){
        .names = {context->arguments[0], context->arguments[1]},
        .games = DEFAULT_GAMES,
        .max_plies = PW_PLIES_MAX,
    };
    pw_limits *limits = &settings->limits;
    return cli_number(context, "games", 1, PW_GAMES_MAX, &settings->games, error) &&
           read_int(context, "time", DAY_MS, &limits->move_ms, error) &&
           read_clock(cli_text(context, "clock", NULL), limits, error) &&
           read_int(context, "depth", PW_LINE_MAX - 1, &limits->depth, error) &&
           cli_number(context, "nodes", 1, INT64_MAX, &limits->nodes, error) &&
           read_int(context, "timeout", DAY_MS, &settings->timeout_ms, error) &&
           read_int(context, "max-plies", PW_PLIES_MAX, &settings->max_plies, error) &&
           read_openings(context, settings, error) && read_sprt(context, settings, error);
}
