#include "base/error.h"
#include "base/i18n.h"
#include "base/text.h"
#include "cli/records/games.h"
#include "cli/records/summary.h"
#include "common/outputs.h"
#include "common/pipeline.h"
#include "common/program.h"

typedef struct reviewer {
    const cli_context *context;
    cli_games_input input;
    bool table_sought, table_failed;
    pw_table *table;

    bool annotates; /* the games are written in `form` */
    pw_form form;
    bool shows_as_written; /* or else in `shown` */
    pw_notation shown;
    bool only_sums, sums_up;
    const char *puzzles; /* a path, or NULL */
    pw_form puzzle_form;
    cli_summary summary;
    long reviewed;
} reviewer;

typedef struct job {
    cli_found_game game;
    app_review review;
    bool spoiled; /* by the game's fault, which would spoil every later one too */
} job;

/* Waits for the first game that can be read, so that a wrong file costs no solve. */
static bool seek_table(reviewer *self, pw_error *error) {
    if (self->table_sought || cli_flag(self->context, "no-table")) {
        return true;
    }
    self->table_sought = true;
    self->table = cli_table(self->context, error);
    if (!self->table && error->status == PW_ERROR_TOO_BIG) {
        fprintf(stderr, "plywise: the moves are not marked, as %s\n", error->message);
        return true;
    }
    return self->table != NULL;
}

static bool take_game(void *context, void *slot) {
    reviewer *self = context;
    job *next = slot;
    /* Waiting for more input would hold up the table's error. */
    if (self->table_failed || !cli_games_next(&self->input, &next->game)) {
        return false;
    }
    self->table_failed = next->game.transcript && !seek_table(self, &next->game.fault);
    next->spoiled = self->table_failed;
    return true;
}

static void review_game(void *context, void *slot) {
    const reviewer *self = context;
    job *now = slot;
    pw_transcript *game = now->game.transcript;
    pw_error *fault = &now->game.fault;
    if (!game || now->spoiled) {
        return;
    }
    bool explains = !self->only_sums && (!self->context->json || cli_flag(self->context, "lines"));
    now->review =
        (app_review){game, .notation = self->shows_as_written ? game->notation : self->shown};
    now->spoiled = !app_review_judge(&now->review, self->table, NULL, fault) ||
                   (explains && !app_review_explain(&now->review, self->table, NULL, fault)) ||
                   (self->annotates && !app_review_annotate(&now->review, fault));
}

static bool print_review(reviewer *self, const job *done, pw_error *error) {
    if (self->annotates) {
        return cli_games_write(&self->input, &done->game, self->form, error);
    }
    if (self->context->json) {
        app_print_review_json(&done->review);
        return true;
    }
    fputs(done->game.number > 1 ? "\n" : "", stdout);
    printf(_("Game %ld\n"), done->game.number);
    app_print_review(stdout, &done->review, cli_flag(self->context, "brief"));
    return true;
}

static bool give_review(void *context, void *slot, pw_error *error) {
    reviewer *self = context;
    const job *done = slot;
    if (done->spoiled) {
        *error = done->game.fault;
        return false;
    }
    if (!done->game.transcript) {
        cli_games_refuse(&self->input, &done->game);
    } else if ((!self->only_sums && !print_review(self, done, error)) ||
               (self->sums_up && !cli_summary_add(&self->summary, &done->review, error))) {
        return false;
    }
    self->reviewed += done->game.transcript != NULL;
    fflush(stdout);
    return !ferror(stdout) || app_end_program(true, error);
}

static void release_job(void *slot) {
    job *done = slot;
    app_review_release(&done->review);
    pw_transcript_free(done->game.transcript);
}

static bool read_options(reviewer *self, pw_error *error) {
    const cli_context *context = self->context;
    const char *form = cli_text(context, "to", NULL), *shown = cli_text(context, "show", NULL);
    self->annotates = form;
    self->only_sums = cli_flag(context, "summary");
    self->puzzles = cli_text(context, "puzzles", NULL);
    self->sums_up = self->only_sums || self->puzzles || (!context->json && !form);
    self->shows_as_written = shown && pw_text_alike(shown, "record");
    if (form && (context->json || self->only_sums)) {
        return pw_fail(error, PW_ERROR_USAGE, "--to goes with neither --json nor --summary");
    }
    if (form && !pw_form_find(context->game, form, &self->form, error)) {
        return false;
    }
    if (form && !shown) {
        self->shown = app_notation_for(self->form);
    }
    return (!shown || self->shows_as_written ||
            pw_notation_find(context->game, shown, &self->shown, error)) &&
           (!self->puzzles ||
            (app_form_of_path(context->game, self->puzzles, &self->puzzle_form, error) &&
             app_check_new_file(self->puzzles, error)));
}

static bool sum_up(reviewer *self, pw_error *error) {
    cli_summary_rank(&self->summary);
    if (self->context->json && self->only_sums) {
        cli_summary_print_json(&self->summary);
    } else if (!self->context->json && !self->annotates &&
               (self->only_sums || (self->reviewed > 1 && self->table))) {
        cli_summary_print(&self->summary, self->shown);
    }
    if (self->puzzles && self->reviewed && !self->table) {
        return pw_fail(error, PW_ERROR_MISSING, "there are no puzzles without a table");
    }
    return !self->puzzles || !self->reviewed ||
           cli_summary_write_puzzles(&self->summary, self->table, self->puzzle_form, self->puzzles,
                                     error);
}

static bool run(const cli_context *context, pw_error *error) {
    reviewer self = {context, .summary.game = context->game};
    if (!read_options(&self, error) || !cli_games_open(&self.input, context, error)) {
        return false;
    }
    app_pipeline pipeline = {&self,       sizeof(job), context->threads, take_game,
                             review_game, give_review, release_job};
    bool ok = app_pipeline_run(&pipeline, error) && sum_up(&self, error);
    cli_summary_release(&self.summary);
    pw_table_close(self.table);
    return cli_games_close(&self.input, ok, error);
}

const cli_command cli_review = {
    .name = "review",
    .arguments = "GAME [FILE]",
    .most = 1,
    .summary = "replay games and mark the mistakes",
    .details =
        "FILE, or stdin, holds games: records as `save` and `match` write them, lines of moves,\n"
        "score sheets or PGN; for dobutsu also KIF, USI, lishogi's JSON, Japanese text and\n"
        "Tanaka's files. The form is recognised. ?? marks a move that changed the result and ?!\n"
        "one that wasted plies, each with the best move. Several games are summed up for each\n"
        "player. Without a table the games are only replayed and refereed.",
    .options =
        (const cli_option[]){
            {"brief", NULL, "list only the moves that are marked"},
            {"no-table", NULL, "only referee; use and build no table"},
            CLI_NOTATION_OPTION,
            {"show", "NAME", "show moves in a notation, or in that of the `record`"},
            {"to", "FORM", "write the games with the review in them: kif, pgn or usi"},
            {"lines", NULL, "with --json, give the lines that explain the lessons"},
            {"summary", NULL, "give only the sums for each player"},
            {"puzzles", "FILE", "save where each player goes wrong most: .json, .kif or .pgn"},
            {0}},
    .run = run,
};
