#include "front/tables.h"

#include "base/error.h"
#include "base/i18n.h"
#include "front/progress.h"

#include <stdio.h>

typedef struct announced_progress {
    const pw_game *game;
    pw_progress bar;
    bool announced;
} announced_progress;

/* Waits for the first report, so that a solve which is refused at once is never announced. */
static bool announce_and_report(void *context, const char *stage, double fraction) {
    announced_progress *progress = context;
    if (!progress->announced) {
        fprintf(stderr, _("Solving %s first; its table is kept for next time.\n"),
                progress->game->name);
        progress->announced = true;
    }
    return progress->bar.report(progress->bar.context, stage, fraction);
}

pw_table *front_table(const pw_game *game, const char *directory, int threads, pw_error *error) {
    front_bar bar;
    announced_progress progress = {game, front_bar_start(&bar), false};
    pw_solve_options options = {
        .directory = directory,
        .threads = threads,
        .max_seconds = FRONT_UNASKED_SECONDS,
        .progress = {announce_and_report, &progress},
    };
    pw_table *table = pw_table_obtain(game, &options, error);
    front_bar_clear(&bar);
    if (!table && error->status == PW_ERROR_TOO_BIG) {
        pw_fail(error, PW_ERROR_TOO_BIG, _("there is no table: %s"), error->message);
    }
    return table;
}
