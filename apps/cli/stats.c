#include "cli/cli.h"

#include "cli/stats_print.h"
#include "common/progress.h"

/* Values are looked up in no useful order, so the table is best kept decoded. */
enum { CACHE_BYTES = 512 << 20 };

static pw_table *open_with_large_cache(const cli_context *context, pw_error *error) {
    char path[PW_PATH_MAX];
    pw_table *table = cli_table(context, error);
    bool ok = table && pw_table_path(context->game, context->data, path, error);
    pw_table_close(table);
    return ok ? pw_table_open_file(context->game, path, CACHE_BYTES, error) : NULL;
}

static bool run(const cli_context *context, pw_error *error) {
    uint64_t reach = 0;
    pw_table *table;
    if (!cli_number(context, "reach", 0, INT32_MAX, &reach, error) ||
        !(table = open_with_large_cache(context, error))) {
        return false;
    }
    app_bar bar;
    pw_stats_options options = {
        .size = sizeof options,
        .threads = context->threads,
        .reach = (uint32_t)reach,
        .table_only = reach == 0 && cli_text(context, "reach", NULL),
        .exact = cli_flag(context, "exact"),
        .progress = app_bar_start(&bar),
    };
    pw_stats *stats = pw_stats_new(table, &options, error);
    bool ok = stats;
    app_bar_clear(&bar);
    if (ok) {
        (context->json ? cli_stats_print_json : cli_stats_print_text)(stats);
    }
    pw_stats_free(stats);
    pw_table_close(table);
    return ok;
}

const cli_command cli_stats = {
    .name = "stats",
    .arguments = "GAME",
    .summary = "count positions by result and distance, and show the longest wins",
    .details = "Counts the positions that can be reached from the start. If they are too many, it\n"
               "counts the table's positions instead, and of a large table an even sample.",
    .options =
        (const cli_option[]){
            {"reach", "N", "give up the walk from the start at N positions; 0 counts the table's"},
            {"exact", NULL, "count every slot of a large table, which can take minutes"},
            {0},
        },
    .run = run,
};
