/* The parts of the `match` command. */
#ifndef CLI_MATCH_H
#define CLI_MATCH_H

#include "cli/cli.h"
#include "match/match.h"

/* What the command line asks for. */
typedef struct cli_match_settings {
    const char *names[2];
    uint64_t games;
    pw_limits limits;
    int max_plies, timeout_ms;
    const char *openings_path; /* or NULL for random ones */
    int opening_plies;
    bool has_sprt;
    pw_sprt sprt;
} cli_match_settings;

extern const cli_option cli_match_options[];

bool cli_match_read_settings(const cli_context *context, cli_match_settings *settings,
                             pw_error *error);

/* Prints the result so far. `log` need not be open. */
bool cli_match_report(const cli_context *context, const cli_match_settings *settings,
                      const pw_tally *tally, const pw_match_log *log, pw_error *error);

#endif
