#include "common/progress.h"

#include "base/host.h"
#include "base/text.h"
#include "common/interrupt.h"

#include <math.h>
#include <stdio.h>
#include <sys/ioctl.h>
#include <unistd.h>

enum { BAR_WIDTH = 24 };

static double pause_between_draws(const app_bar *bar) {
    return bar->terminal ? 0.2 : 10;
}

static void describe(const app_bar *bar, const char *stage, double fraction, double now, char *line,
                     size_t size) {
    double elapsed = now - bar->first_time;
    if (fraction < 0) {
        snprintf(line, size, "%s, %s so far", stage, pw_duration_text(elapsed).text);
        return;
    }
    int filled = (int)(fraction * BAR_WIDTH);
    int length = snprintf(line, size, "[%-*.*s] %3d%%  %.120s", BAR_WIDTH, filled,
                          "########################", (int)(fraction * 100), stage);
    double gained = fraction - bar->first_fraction;
    if (gained > 0.002) {
        snprintf(line + length, size - (size_t)length, ", %s left",
                 pw_duration_text(elapsed * (1 - fraction) / gained).text);
    }
}

static int terminal_columns(void) {
    struct winsize size;
    return ioctl(STDERR_FILENO, TIOCGWINSZ, &size) == 0 && size.ws_col ? size.ws_col : 80;
}

static bool report(void *context, const char *stage, double fraction) {
    app_bar *bar = context;
    double now = pw_now();
    fraction = fmin(fraction, 1);
    if (fraction >= 0 && (bar->last_fraction < 0 || fraction < bar->first_fraction)) {
        bar->first_time = now;
        bar->first_fraction = fraction;
    }
    bar->last_fraction = fraction;
    if (now >= bar->next_draw) {
        char line[256];
        describe(bar, stage, fraction, now, line, sizeof line);
        if (bar->terminal) {
            fprintf(stderr, "\r%.*s\033[K", terminal_columns() - 1, line);
        } else {
            fprintf(stderr, "%s\n", line);
        }
        bar->drawn = bar->terminal;
        bar->next_draw = now + pause_between_draws(bar);
    }
    return !app_interrupted();
}

pw_progress app_bar_start(app_bar *bar) {
    *bar =
        (app_bar){.terminal = isatty(STDERR_FILENO), .first_time = pw_now(), .last_fraction = -1};
    bar->next_draw = bar->first_time + pause_between_draws(bar);
    return (pw_progress){report, bar};
}

void app_bar_clear(app_bar *bar) {
    if (bar->drawn) {
        fputs("\r\033[K", stderr);
        bar->drawn = false;
    }
}
