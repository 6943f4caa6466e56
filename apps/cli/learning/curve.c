#include "cli/learning/curve.h"

#include "base/error.h"
#include "base/file.h"
#include "base/text.h"

#include <inttypes.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

void curve_add_run(curve *line, pw_matchbox *machine) {
    pw_curve_point points[PW_CURVE_MAX];
    line->rule = pw_matchbox_settings_of(machine).rule;
    line->count = pw_matchbox_curve(machine, points);
    line->runs++;
    for (int i = 0; i < line->count; i++) {
        line->games[i] = points[i].games;
        line->sums[CURVE_WINS][i] += (double)points[i].wins;
        line->sums[CURVE_DRAWS][i] += (double)points[i].draws;
        line->sums[CURVE_LOSSES][i] += (double)points[i].losses;
        line->sums[CURVE_LOSS_TO_RANDOM][i] += points[i].loss_to_random;
        line->sums[CURVE_LOSS_TO_BEST][i] += points[i].loss_to_best;
    }
}

double curve_value(const curve *line, curve_measure measure, int point) {
    return line->sums[measure][point] / (double)line->runs;
}

chart_axis chart_axis_up_to(double most, double least_step) {
    static const double factors[] = {2, 2.5, 2};
    double step = least_step;
    for (int i = 0; 5 * step < most; i++) {
        step *= factors[i % 3];
    }
    int steps = most > step ? (int)ceil(most / step) : 1;
    return (chart_axis){steps * step, steps};
}

double chart_scale(curve_measure measure) {
    return measure >= CURVE_LOSS_TO_RANDOM ? 100 : 1;
}

chart_axis chart_axis_of(const chart *plot, curve_measure measure) {
    double most = 0;
    for (const curve *line = plot->curves; line < plot->curves + plot->count; line++) {
        for (int i = 0; i < line->count; i++) {
            most = fmax(most, curve_value(line, measure, i) * chart_scale(measure));
        }
    }
    return chart_axis_up_to(most, 1);
}

bool chart_has(const chart *plot, curve_measure measure) {
    for (const curve *line = plot->curves; line < plot->curves + plot->count; line++) {
        for (int i = 0; i < line->count; i++) {
            if (isnan(line->sums[measure][i])) {
                return false;
            }
        }
    }
    return true;
}

const char *chart_heading(curve_measure measure) {
    static const char *const headings[] = {
        "Games won so far",
        "Games drawn so far",
        "Games lost so far",
        "Chance of losing to a random opponent",
        "Chance of losing to the best opponent",
    };
    return headings[measure];
}

enum { WIDTH = 61, HEIGHT_MAX = 13 };

/* The value after some number of games, along a straight line between the points beside it. */
static double value_after(const curve *line, curve_measure measure, double games) {
    int next = 1;
    while (next < line->count - 1 && (double)line->games[next] < games) {
        next++;
    }
    double from = (double)line->games[next - 1], to = (double)line->games[next];
    double share = fmax(0, (games - from) / (to - from));
    return (1 - share) * curve_value(line, measure, next - 1) +
           share * curve_value(line, measure, next);
}

void chart_print(const chart *plot) {
    static const char marks[CURVES_MAX] = {'*', 'o'};
    const curve *first = &plot->curves[0];
    if (first->count < 2) {
        return;
    }
    uint64_t games = first->games[first->count - 1];
    curve_measure measure =
        chart_has(plot, CURVE_LOSS_TO_RANDOM) ? CURVE_LOSS_TO_RANDOM : CURVE_LOSSES;
    chart_axis axis = chart_axis_of(plot, measure);
    int rows_a_step = (HEIGHT_MAX - 1) / axis.steps, top_row = rows_a_step * axis.steps;
    char rows[HEIGHT_MAX][WIDTH];
    memset(rows, ' ', sizeof rows);
    printf("%s", chart_heading(measure));
    for (int i = 0; i < plot->count; i++) {
        for (int x = 0; x < WIDTH; x++) {
            double value = value_after(&plot->curves[i], measure, (double)games * x / (WIDTH - 1));
            char *cell = &rows[lround(value * chart_scale(measure) / axis.top * top_row)][x];
            *cell = *cell == ' ' ? marks[i] : '#';
        }
        if (plot->count > 1) {
            printf("   %c %s", marks[i], pw_rule_name(plot->curves[i].rule));
        }
    }
    puts(plot->count > 1 ? "   # both" : "");
    for (int row = top_row; row >= 0; row--) {
        int length = WIDTH;
        while (length > 0 && rows[row][length - 1] == ' ') {
            length--;
        }
        if (row % rows_a_step == 0) {
            printf("%9s%c +", pw_count_text((uint64_t)llround(axis.top * row / top_row)).text,
                   measure == CURVE_LOSSES ? ' ' : '%');
        } else {
            printf("%12s", "|");
        }
        printf("%.*s\n", length, rows[row]);
    }
    memset(rows[0], '-', WIDTH);
    printf("%12s%.*s\n%13s%*s game%s\n\n", "+", WIDTH, rows[0], "0", WIDTH - 7 + (games == 1),
           pw_count_text(games).text, games == 1 ? "" : "s");
}

static void write_csv(FILE *out, const chart *plot) {
    fputs("rule,runs,games,wins,draws,losses,loss_to_random,loss_to_best\n", out);
    for (const curve *line = plot->curves; line < plot->curves + plot->count; line++) {
        for (int i = 0; i < line->count; i++) {
            fprintf(out, "%s,%" PRIu64 ",%" PRIu64, pw_rule_name(line->rule), line->runs,
                    line->games[i]);
            for (int measure = 0; measure < CURVE_MEASURES; measure++) {
                double value = curve_value(line, measure, i);
                fputc(',', out);
                if (!isnan(value)) {
                    fprintf(out, "%.*g", measure < CURVE_LOSS_TO_RANDOM ? 15 : 6, value);
                }
            }
            fputc('\n', out);
        }
    }
}

static bool ends_with(const char *path, const char *ending) {
    const char *dot = strrchr(path, '.');
    return dot && pw_text_alike(dot, ending);
}

bool chart_check_files(const cli_context *context, pw_error *error) {
    const char *path;
    for (int i = 0; (path = cli_text_at(context, "curve", i)); i++) {
        if (!ends_with(path, ".svg") && !ends_with(path, ".csv")) {
            return pw_fail(error, PW_ERROR_USAGE, "--curve takes a .svg or .csv file, not %s",
                           path);
        }
    }
    return true;
}

bool chart_write_files(const cli_context *context, const chart *plot, pw_error *error) {
    bool ok = true;
    const char *path;
    for (int i = 0; ok && (path = cli_text_at(context, "curve", i)); i++) {
        char *text = NULL;
        size_t size = 0;
        FILE *out = open_memstream(&text, &size);
        if (out) {
            (ends_with(path, ".svg") ? chart_write_svg : write_csv)(out, plot);
        }
        ok = out && fclose(out) == 0 ? pw_write_file(path, text, size, error)
                                     : pw_fail_errno(error, "write", path);
        free(text);
    }
    return ok;
}
