#include "cli/cli.h"

#include "base/error.h"
#include "base/i18n.h"
#include "base/text.h"
#include "common/json.h"
#include "common/review.h"

#include <stdlib.h>
#include <string.h>

typedef struct reviewer {
    const cli_context *context;
    pw_game_file *file;
    bool table_sought;
    pw_table *table;
    long bad_games;
} reviewer;

/* Waits for the first game that can be read, so that a wrong file costs no solve. */
static bool seek_table(reviewer *review, pw_error *error) {
    if (review->table_sought || cli_flag(review->context, "no-table")) {
        return true;
    }
    review->table_sought = true;
    review->table = cli_table(review->context, error);
    if (!review->table && error->status == PW_ERROR_TOO_BIG) {
        fprintf(stderr, "plywise: the moves are not marked, as %s\n", error->message);
        return true;
    }
    return review->table != NULL;
}

static void report_bad_game(reviewer *review, const char *message) {
    review->bad_games++;
    if (review->context->json) {
        char beginning[256];
        snprintf(beginning, sizeof beginning, "%s", review->file->text);
        app_print_json(json_pack("{s:o, s:I, s:o}", "error", app_text_json(message), "line",
                                 (json_int_t)review->file->line_number, "input",
                                 app_text_json(beginning)));
    } else {
        fflush(stdout);
        fprintf(stderr, "plywise: %s, line %ld: %s\n", pw_shown(review->file->name).text,
                review->file->line_number, message);
    }
}

/* Fails only for what would spoil every game after this one too. */
static bool review_game(reviewer *review, pw_error *error) {
    pw_record record;
    pw_error fault;
    if (!pw_game_file_parse(review->file, &record, &fault)) {
        report_bad_game(review, fault.message);
        return true;
    }
    app_game_notes notes;
    app_read_notes(review->file->text, &notes);
    pw_judgement *judgements = seek_table(review, error)
                                   ? pw_review(review->table, record.history, notes.opening_plies,
                                               &(pw_progress){0}, error)
                                   : NULL;
    bool ok = judgements;
    if (ok && review->context->json) {
        app_print_json(app_review_json(&record, &notes, judgements));
    } else if (ok) {
        fputs(review->file->games > 1 ? "\n" : "", stdout);
        printf(_("Game %ld\n"), review->file->games);
        app_print_review(stdout, &record, &notes, judgements, cli_flag(review->context, "brief"));
    }
    free(judgements);
    pw_history_free(record.history);
    return ok;
}

static bool run(const cli_context *context, pw_error *error) {
    bool from_file = context->count > 0 && strcmp(context->arguments[0], "-") != 0;
    reviewer review = {.context = context};
    if (!(review.file =
              pw_game_file_open(context->game, from_file ? context->arguments[0] : NULL, error))) {
        return false;
    }
    bool ok = true;
    while (ok && !ferror(stdout) && pw_game_file_next(review.file)) {
        ok = review_game(&review, error);
        fflush(stdout);
    }
    pw_game_file read = *review.file;
    ok = pw_game_file_close(review.file, error) && ok;
    pw_table_close(review.table);
    if (ok && read.games == 0) {
        return pw_fail(error, PW_ERROR_INPUT, "%s holds no game", read.name);
    }
    return ok && (review.bad_games == 0 ||
                  pw_fail(error, PW_ERROR_INPUT, "%ld of %s could not be read", review.bad_games,
                          pw_counted((uint64_t)read.games, "game", "games").text));
}

const cli_command cli_review = {
    .name = "review",
    .arguments = "GAME [FILE]",
    .most = 1,
    .summary = "replay games and mark the mistakes",
    .details =
        "Each line of FILE, or of stdin, is a game: a record as `save` and `match` write it, or\n"
        "moves split by spaces or commas. A numbered score sheet may run over many lines. Blank\n"
        "lines and lines that begin with # are passed over. ?? marks a move that changed the\n"
        "result and ?! one that wasted plies, each with the best move. Without a table the games\n"
        "are only replayed and refereed.",
    .options = (const cli_option[]){{"brief", NULL, "list only the moves that are marked"},
                                    {"no-table", NULL, "only referee; use and build no table"},
                                    {0}},
    .run = run,
};
