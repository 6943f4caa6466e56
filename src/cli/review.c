#include "cli/cli.h"

#include "base/error.h"
#include "base/i18n.h"
#include "base/text.h"
#include "front/json.h"
#include "front/lines.h"
#include "front/review.h"

#include <stdlib.h>
#include <string.h>

typedef struct reviewer {
    const cli_context *context;
    const char *source; /* the file's name, for errors */
    bool table_sought;
    pw_table *table;
    long line_number, games, bad_games;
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

static void report_bad_game(reviewer *review, const char *line, const char *message) {
    review->bad_games++;
    if (review->context->json) {
        char beginning[256];
        snprintf(beginning, sizeof beginning, "%s", line);
        front_print_json(json_pack("{s:o, s:I, s:o}", "error", front_text_json(message), "line",
                                   (json_int_t)review->line_number, "input",
                                   front_text_json(beginning)));
    } else {
        fflush(stdout);
        fprintf(stderr, "plywise: %s, line %ld: %s\n", review->source, review->line_number,
                message);
    }
}

/* Fails only for what would spoil every game after this one too. */
static bool review_line(reviewer *review, const char *line, pw_error *error) {
    pw_record record;
    pw_error fault;
    if (!pw_record_parse(review->context->game, line, &record, &fault)) {
        report_bad_game(review, line, fault.message);
        return true;
    }
    pw_judgement *judgements =
        seek_table(review, error) ? pw_review(review->table, record.history, error) : NULL;
    bool ok = judgements;
    if (ok && review->context->json) {
        front_print_json(front_review_json(&record, judgements));
    } else if (ok) {
        fputs(review->games > 1 ? "\n" : "", stdout);
        printf(_("Game %ld\n"), review->games);
        front_print_review(stdout, &record, judgements, cli_flag(review->context, "brief"));
    }
    free(judgements);
    pw_history_free(record.history);
    return ok;
}

static bool review_stream(reviewer *review, FILE *in, pw_error *error) {
    char *line = pw_allocate(PW_RECORD_TEXT_MAX + 1, 1, error);
    bool ok = line;
    for (front_line got; ok && (got = front_read_line(in, line, PW_RECORD_TEXT_MAX + 1));) {
        review->line_number++;
        if (!*line || *line == '#') {
            continue;
        }
        review->games++;
        if (got == FRONT_TOO_LONG) {
            report_bad_game(review, line, "the line is longer than 1 MiB");
        } else {
            ok = review_line(review, line, error);
        }
        fflush(stdout);
    }
    free(line);
    return ok && (!ferror(in) || pw_fail_errno(error, "read", review->source));
}

static bool run(const cli_context *context, pw_error *error) {
    bool from_file = context->count > 0 && strcmp(context->arguments[0], "-") != 0;
    reviewer review = {context, .source = from_file ? context->arguments[0] : "the input"};
    FILE *in = from_file ? fopen(review.source, "re") : stdin;
    if (!in) {
        return pw_fail_errno(error, "open", review.source);
    }
    bool ok = review_stream(&review, in, error);
    if (from_file) {
        fclose(in);
    }
    pw_table_close(review.table);
    if (ok && review.games == 0) {
        return pw_fail(error, PW_ERROR_INPUT, "%s holds no game", review.source);
    }
    return ok && (review.bad_games == 0 ||
                  pw_fail(error, PW_ERROR_INPUT, "%ld of %ld games could not be read",
                          review.bad_games, review.games));
}

const cli_command cli_review = {
    .name = "review",
    .arguments = "GAME [FILE]",
    .most = 1,
    .summary = "replay games and mark the mistakes",
    .details =
        "Each line of FILE, or of stdin, is a game: a record as `save` and `match` write it, or\n"
        "moves split by spaces or commas. Blank lines and lines that begin with # are passed\n"
        "over. ?? marks a move that changed the result and ?! one that wasted plies, each with\n"
        "the best move. Without a table the games are only replayed and refereed.",
    .options = (const cli_option[]){{"brief", NULL, "list only the moves that are marked"},
                                    {"no-table", NULL, "only referee; use and build no table"},
                                    {0}},
    .run = run,
};
