/* Learning curves, for the terminal and as SVG or CSV. */
#ifndef CLI_LEARNING_CURVE_H
#define CLI_LEARNING_CURVE_H

#include "cli/cli.h"

#include <plywise/matchbox.h>
#include <stdio.h>

enum { CURVES_MAX = 2 };

typedef enum curve_measure {
    CURVE_WINS,
    CURVE_DRAWS,
    CURVE_LOSSES,
    CURVE_LOSS_TO_RANDOM,
    CURVE_LOSS_TO_BEST,
    CURVE_MEASURES,
} curve_measure;

/* The mean of some runs of one length. A zeroed one has none. */
typedef struct curve {
    pw_learning_rule rule;
    uint64_t runs;
    int count;
    uint64_t games[PW_CURVE_MAX];
    double sums[CURVE_MEASURES][PW_CURVE_MAX];
} curve;

void curve_add_run(curve *line, pw_matchbox *machine);
/* NaN where it is not known. */
double curve_value(const curve *line, curve_measure measure, int point);

/* What is drawn together: curves of one length. */
typedef struct chart {
    const pw_game *game;
    pw_sides sides;
    int count;
    curve curves[CURVES_MAX];
} chart;

/* From 0 to `top` in `steps` round steps. */
typedef struct chart_axis {
    double top;
    int steps;
} chart_axis;

chart_axis chart_axis_up_to(double most, double least_step);
/* The axis for a measure, chances being in per cent. */
chart_axis chart_axis_of(const chart *plot, curve_measure measure);
/* The factor from a measure to its axis. */
double chart_scale(curve_measure measure);
/* Whether the measure is known at every point. */
bool chart_has(const chart *plot, curve_measure measure);
const char *chart_heading(curve_measure measure);

void chart_print(const chart *plot);
void chart_write_svg(FILE *out, const chart *plot);

/* These check the endings of the files that --curve names, and write those files. */
bool chart_check_files(const cli_context *context, pw_error *error);
bool chart_write_files(const cli_context *context, const chart *plot, pw_error *error);

#endif
