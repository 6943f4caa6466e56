#include "cli/cli.h"

#include "common/json.h"

#include <inttypes.h>
#include <plywise/history.h>
#include <plywise/notation.h>

static bool run(const cli_context *context, pw_error *error) {
    const pw_game *game = context->game;
    uint64_t depth;
    pw_state start;
    if (!cli_number_argument(context->arguments[0], "DEPTH", 0, 256, &depth, error) ||
        !pw_parse_position(game, cli_text(context, "position", "start"), &start, error)) {
        return false;
    }
    pw_history *history = pw_history_new(game, &start, error);
    uint64_t count;
    bool ok = history && pw_perft(history, (int)depth, &count, error);
    pw_history_free(history);
    if (ok && context->json) {
        app_print_json(json_pack("{s:s, s:i, s:I}", "game", game->name, "depth", (int)depth,
                                 "sequences", (json_int_t)count));
    } else if (ok) {
        printf("%" PRIu64 "\n", count);
    }
    return ok;
}

const cli_command cli_perft = {
    .name = "perft",
    .arguments = "GAME DEPTH",
    .least = 1,
    .most = 1,
    .summary = "count the move sequences of a length",
    .options = (const cli_option[]){{"position", "POSITION", "count from here"}, {0}},
    .run = run,
};
