#include "cli/cli.h"

#include "base/error.h"
#include "base/text.h"
#include "common/json.h"

#include <inttypes.h>
#include <plywise/stats.h>

/* On stderr, so that stdout is just what `probe` would print. */
static void state_source(const cli_context *context, bool played) {
    const pw_game *game = context->game;
    fprintf(stderr, "With seed %" PRIu64 ", drawing ", context->seed);
    if (played) {
        fputs("one unfinished position from each game of random moves.\n", stderr);
        return;
    }
    fprintf(stderr, "evenly from the table's unfinished positions, %s%s.\n",
            game->index ? "reachable or not" : "which can all be reached up to symmetry",
            game->shortcut ? ", less those whose value is plain at a glance" : "");
}

static bool run(const cli_context *context, pw_error *error) {
    const char *source = cli_text(context, "from", "table");
    bool played = pw_text_alike(source, "play");
    if (!played && !pw_text_alike(source, "table")) {
        return pw_fail(error, PW_ERROR_USAGE, "--from takes table or play, not \"%.60s\"", source);
    }
    uint64_t count;
    pw_table *table;
    if (!cli_number_argument(context->arguments[0], "COUNT", 0, UINT64_MAX, &count, error) ||
        !(table = cli_table(context, error))) {
        return false;
    }
    pw_sampler *sampler =
        pw_sampler_new(table, played ? PW_FROM_PLAY : PW_FROM_TABLE, context->seed, error);
    if (sampler) {
        state_source(context, played);
    }
    bool ok = sampler;
    for (uint64_t i = 0; ok && i < count && !ferror(stdout); i++) {
        pw_state state;
        ok = pw_sampler_draw(sampler, &state, error) &&
             app_print_probe(table, &state, context->json, error);
        fputs(ok && !context->json ? "\n" : "", stdout);
    }
    pw_sampler_free(sampler);
    pw_table_close(table);
    return ok;
}

const cli_command cli_sample = {
    .name = "sample",
    .arguments = "GAME COUNT",
    .least = 1,
    .most = 1,
    .summary = "print random positions with their values",
    .details = "Positions are printed as `probe` prints them, and may come more than once. From\n"
               "the table, each of its unfinished positions is as likely as any other, and is\n"
               "turned by a random symmetry. From play, each comes from a game of random moves.",
    .options =
        (const cli_option[]){
            {"from", "table|play", "where the positions come from (default: table)"},
            {0},
        },
    .run = run,
};
