#include "cli/cli.h"

#include "base/error.h"
#include "base/text.h"
#include "cli/figures/figures.h"
#include "common/json.h"
#include "common/progress.h"
#include "common/tables.h"

#include <plywise/notation.h>
#include <plywise/variants.h>

enum {
    GAMES_MAX = 1000,
    TRIALS = 1000,
    TRIALS_MAX = 10000000,
    NAME_WIDTH = 20,
};

typedef struct request {
    const cli_context *context;
    uint64_t reach, trials;
    bool compares, failed;
} request;

static void print(const request *asked, const pw_stats *stats, const app_design *design) {
    const pw_game *game = stats->game;
    if (asked->context->json) {
        json_t *object = app_census_json(stats);
        json_object_update_new(object, design ? app_design_json(design) : json_object());
        app_print_json(object);
    } else if (asked->compares) {
        cli_print_comparison_row(NAME_WIDTH, game->section ? game->section : game->name, stats,
                                 design);
    } else {
        cli_print_opening(stats);
        cli_print_census(stats);
        if (design) {
            cli_print_design(stats, design);
        }
    }
}

static bool describe_from(const request *asked, const pw_game *game, const pw_state *start,
                          pw_error *error) {
    const cli_context *context = asked->context;
    pw_table *table = app_table(game, cli_table_terms(context), error);
    if (!table) {
        return false;
    }
    app_bar bar;
    pw_stats_options options = {
        .size = sizeof options,
        .threads = context->threads,
        .reach = (uint32_t)asked->reach,
        .table_only = asked->reach == 0 && cli_text(context, "reach", NULL),
        .exact = cli_flag(context, "exact"),
        .progress = app_bar_start(&bar),
        .start = start,
    };
    pw_balance_options play = {
        .size = sizeof play,
        .start = start,
        .games = (uint32_t)asked->trials,
        /* Figures that are compared should not differ by chance. */
        .seed = cli_text(context, "seed", NULL) ? context->seed : 0,
        .threads = context->threads,
        .progress = options.progress,
    };
    app_design design;
    pw_stats *stats = pw_stats_new(table, &options, error);
    bool ok = stats && (!asked->trials || app_measure_design(table, play, &design, error));
    app_bar_clear(&bar);
    if (ok) {
        print(asked, stats, asked->trials ? &design : NULL);
    }
    pw_stats_free(stats);
    pw_table_close(table);
    return ok;
}

static bool is_solved(const cli_context *context, const pw_game *game, const pw_state *state) {
    pw_value value;
    pw_table *table = app_present_table(game, context->data, NULL);
    bool found = table && pw_table_value(table, state, &value, NULL);
    pw_table_close(table);
    return found;
}

/* A section is solved from the position, which its own start need not lead to. */
static bool describe(const request *asked, const pw_game *game, pw_error *error) {
    const char *position = cli_text(asked->context, "position", NULL);
    pw_state start;
    if (!pw_parse_position(game, position ? position : "start", &start, error)) {
        return false;
    }
    if (!position || !game->section || is_solved(asked->context, game, &start)) {
        return describe_from(asked, game, &start, error);
    }
    pw_game *moved = pw_variants_start_at(game, &start, error);
    if (!moved) {
        return false;
    }
    moved->argument = game->argument;
    bool ok = describe_from(asked, moved, &start, error);
    pw_game_close(moved);
    return ok ||
           pw_fail(error, error->status, "with that position as startFen, %s", error->message);
}

/* Closes `game`, which is NULL if `error` says why. One that fails spoils no comparison. */
static void take(request *asked, const char *name, pw_game *game, pw_error *error) {
    if (!game || !describe(asked, game, error)) {
        asked->failed = true;
        if (asked->compares) {
            fprintf(stderr, "plywise: %s: %s\n", pw_shown(name).text, error->message);
            *error = (pw_error){.status = PW_ERROR_INPUT};
        }
    }
    pw_game_close(game);
}

/* The sections of an argument that names a file of several, and none of them; else NULL. */
static pw_variants *sections_of(const char *argument) {
    const char *end = pw_variants_path_end(argument);
    pw_variants *variants = end && !*end ? pw_variants_read(argument, NULL) : NULL;
    if (variants && !pw_variants_name(variants, 1)) {
        pw_variants_free(variants);
        return NULL;
    }
    return variants;
}

static bool run(const cli_context *context, pw_error *error) {
    request asked = {context, .trials = TRIALS};
    if (!cli_number(context, "reach", 0, INT32_MAX, &asked.reach, error) ||
        !cli_number(context, "games", 0, TRIALS_MAX, &asked.trials, error)) {
        return false;
    }
    for (int i = 0; i < context->count; i++) {
        const char *name = context->arguments[i];
        pw_variants *variants = sections_of(name);
        asked.compares |= variants || context->count > 1;
        if (i == 0 && asked.compares && !context->json) {
            cli_print_comparison_head(NAME_WIDTH);
        }
        if (!variants) {
            take(&asked, name, pw_game_open(name, error), error);
        }
        for (int number = 0; variants && (name = pw_variants_name(variants, number)); number++) {
            take(&asked, name, pw_variants_open_at(variants, number, error), error);
        }
        pw_variants_free(variants);
    }
    if (asked.compares && !context->json) {
        cli_print_comparison_key();
    }
    return !asked.failed;
}

const cli_command cli_stats = {
    .name = "stats",
    .arguments = "GAME...",
    .least = 1,
    .most = GAMES_MAX,
    .summary = "say who wins and how the game plays, and count its positions",
    .details = "Counts the positions that can be reached from the start. If they are too many, it\n"
               "counts the table's positions instead, and of a large table an even sample.\n"
               "Several games, or all the sections of a FILE.ini, are compared in one table.",
    .options =
        (const cli_option[]){
            {"position", "POSITION", "start there"},
            {"games", "N", "play so many games at each level of skill (default: 1000)"},
            {"reach", "N", "give up the walk from the start at N positions; 0 counts the table's"},
            {"exact", NULL, "count every slot of a large table, which can take minutes"},
            {0},
        },
    .run = run,
};
