/* A progress bar on stderr, with the time left. Quick work shows nothing, and where stderr is no
 * terminal, slow work gets a plain line now and then. */
#ifndef COMMON_PROGRESS_H
#define COMMON_PROGRESS_H

#include <plywise/base.h>

typedef struct app_bar {
    bool terminal, drawn;
    double next_draw;
    /* Where the present run of known fractions began: resumed work does not start at 0. */
    double first_time, first_fraction, last_fraction;
} app_bar;

/* The progress cancels its work once app_interrupted() is true. */
pw_progress app_bar_start(app_bar *bar);
/* Wipes the bar, so that something else can be printed. It comes back with the next report. */
void app_bar_clear(app_bar *bar);

#endif
