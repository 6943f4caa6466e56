/* A progress bar on stderr, with the time left. Quick work shows nothing, and where stderr is no
 * terminal, slow work gets a plain line now and then. */
#ifndef FRONT_PROGRESS_H
#define FRONT_PROGRESS_H

#include <plywise/base.h>

typedef struct front_bar {
    bool terminal, drawn;
    double next_draw;
    /* Where the present run of known fractions began: resumed work does not start at 0. */
    double first_time, first_fraction, last_fraction;
} front_bar;

/* The progress cancels its work once front_interrupted() is true. */
pw_progress front_bar_start(front_bar *bar);
/* Wipes the bar, so that something else can be printed. It comes back with the next report. */
void front_bar_clear(front_bar *bar);

#endif
