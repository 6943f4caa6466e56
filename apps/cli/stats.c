#include "cli/stats.h"

#include "base/error.h"
#include "cli/cli.h"
#include "common/progress.h"

#include <stdlib.h>

enum {
    /* Up to this many slots, a table is counted whole and the walk is likely to end. */
    SMALL_SLOTS = 20000000,
    WALK_BYTES = 640 << 20,
    /* Beyond it, a short walk shows whether the reachable positions happen to be few. */
    SHORT_WALK = 500000,
    SAMPLED_SLOTS = 1000000,
    /* Values are looked up in no useful order, so the table is best kept decoded. */
    CACHE_BYTES = 512 << 20,
};

static pw_table *open_with_large_cache(const cli_context *context, pw_error *error) {
    char path[PW_PATH_MAX];
    pw_table *table = cli_table(context, error);
    bool ok = table && pw_table_path(context->game, context->data, path, error);
    pw_table_close(table);
    return ok ? pw_table_open_file(context->game, path, CACHE_BYTES, error) : NULL;
}

/* `limit` is UINT64_MAX unless the user gave one. */
static bool gather(const cli_context *context, pw_table *table, uint64_t limit,
                   cli_stats_result *stats, pw_error *error) {
    pw_slots *slots = pw_slots_new(table, error);
    if (!slots) {
        return false;
    }
    stats->slots = slots->total;
    free(slots);
    bool small = stats->slots <= SMALL_SLOTS;
    if (limit == UINT64_MAX) {
        limit = small ? WALK_BYTES / (context->game->state_size + 16) : SHORT_WALK;
    }
    app_bar bar;
    pw_stats_options options = {context->threads, app_bar_start(&bar)};
    pw_start(context->game, &stats->start);
    stats->stride = 1;
    bool ok =
        pw_table_analyse(table, &stats->start, &stats->opening, error) &&
        pw_count_reachable(table, (uint32_t)limit, &options, &stats->reach, stats->census, error);
    if (ok && !stats->reach.complete) {
        if (!small && !cli_flag(context, "exact")) {
            stats->stride = (uint32_t)(stats->slots / SAMPLED_SLOTS);
        }
        ok = pw_count_table(table, stats->stride, &options, stats->census, error);
    }
    app_bar_clear(&bar);
    return ok;
}

static bool run(const cli_context *context, pw_error *error) {
    uint64_t limit = UINT64_MAX;
    if (!cli_number(context, "reach", 0, INT32_MAX, &limit, error)) {
        return false;
    }
    pw_table *table = open_with_large_cache(context, error);
    cli_stats_result stats = {.game = context->game};
    bool ok = table && (stats.census = pw_census_new(error)) &&
              gather(context, table, limit, &stats, error);
    if (ok) {
        (context->json ? cli_stats_print_json : cli_stats_print_text)(&stats);
    }
    pw_census_free(stats.census);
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
