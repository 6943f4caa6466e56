#include "common/tables.h"

#include "base/error.h"
#include "base/i18n.h"
#include "common/progress.h"

#include <stdio.h>
#include <unistd.h>

typedef struct announced_progress {
    const pw_game *game;
    pw_progress bar;
    bool announced;
    pw_error stale; /* why the table that is there will not do; its message may be empty */
} announced_progress;

/* Waits for the first report, so that a solve which is refused at once is never announced. */
static bool announce_and_report(void *context, const char *stage, double fraction) {
    announced_progress *progress = context;
    if (!progress->announced) {
        if (*progress->stale.message) {
            fprintf(stderr, "%s%s", progress->stale.message, _(".\n"));
        }
        fprintf(stderr, _("Solving %s first; its table is kept for next time.\n"),
                progress->game->name);
        progress->announced = true;
    }
    return progress->bar.report(progress->bar.context, stage, fraction);
}

pw_table *app_present_table(const pw_game *game, const char *directory, pw_error *refusal) {
    char path[PW_PATH_MAX];
    return pw_table_path(game, directory, path, NULL) && access(path, F_OK) == 0
               ? pw_table_open(game, directory, refusal)
               : NULL;
}

pw_table *app_table(const pw_game *game, const char *directory, int threads, pw_error *error) {
    app_bar bar;
    announced_progress progress = {.game = game, .bar = app_bar_start(&bar)};
    pw_table *table = app_present_table(game, directory, &progress.stale);
    if (table) {
        return table;
    }
    pw_solve_options options = {
        .directory = directory,
        .threads = threads,
        .max_seconds = APP_UNASKED_SECONDS,
        .progress = {announce_and_report, &progress},
    };
    table = pw_table_obtain(game, &options, error);
    app_bar_clear(&bar);
    if (!table && error->status == PW_ERROR_TOO_BIG) {
        pw_fail(error, PW_ERROR_TOO_BIG, _("there is no table: %s"), error->message);
    }
    return table;
}
