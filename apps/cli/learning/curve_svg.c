/* A learning curve as SVG: a panel for each measure, one above the other. */
#include "cli/learning/learning.h"

#include "base/text.h"

#include <math.h>

enum { WIDTH = 720, LEFT = 84, RIGHT = 684, HEAD = 72, PANEL = 230, PLOT = 160, FOOT = 16 };

/* The two curves are told apart by their dashes as well. */
static const char *stroke(int line) {
    return line == 0 ? "stroke=\"#1d63d1\"" : "stroke=\"#d9590b\" stroke-dasharray=\"7 5\"";
}

/* A plug-in chooses its own words. */
static void put_escaped(FILE *out, const char *text) {
    char copy[256];
    snprintf(copy, sizeof copy, "%s", text);
    pw_text_make_printable(copy);
    for (const char *c = copy; *c; c++) {
        if (*c == '<' || *c == '>' || *c == '&') {
            fprintf(out, "&#%d;", *c);
        } else {
            fputc(*c, out);
        }
    }
}

static void put_grid(FILE *out, chart_axis games, chart_axis values, const char *unit) {
    for (int i = 0; i <= values.steps; i++) {
        double y = PLOT - (double)PLOT * i / values.steps;
        fprintf(out, "<path d=\"M%d %.1fH%d\" stroke=\"%s\"/>\n", LEFT, y, RIGHT,
                i ? "#e2e2e2" : "#777");
        fprintf(out, "<text x=\"%d\" y=\"%.1f\" text-anchor=\"end\">%s%s</text>\n", LEFT - 8, y + 4,
                pw_count_text((uint64_t)llround(values.top * i / values.steps)).text, unit);
    }
    for (int i = 0; i <= games.steps; i++) {
        double x = LEFT + (double)(RIGHT - LEFT) * i / games.steps;
        fprintf(out, "<path d=\"M%.1f %dv5\" stroke=\"#777\"/>\n", x, PLOT);
        fprintf(out, "<text x=\"%.1f\" y=\"%d\" text-anchor=\"middle\">%s</text>\n", x, PLOT + 19,
                pw_count_text((uint64_t)llround(games.top * i / games.steps)).text);
    }
}

static void put_panel(FILE *out, const chart *plot, curve_measure measure, int top) {
    const curve *first = &plot->curves[0];
    chart_axis games = chart_axis_up_to((double)first->games[first->count - 1], 1);
    chart_axis values = chart_axis_of(plot, measure);
    fprintf(out, "<g transform=\"translate(0 %d)\">\n", top + 30);
    fprintf(out, "<text x=\"%d\" y=\"-12\" font-size=\"14\" font-weight=\"bold\">%s</text>\n", LEFT,
            chart_heading(measure));
    put_grid(out, games, values, measure == CURVE_LOSSES ? "" : "%");
    for (int i = 0; i < plot->count; i++) {
        const curve *line = &plot->curves[i];
        fprintf(out, "<polyline fill=\"none\" stroke-width=\"2.2\" %s points=\"", stroke(i));
        for (int point = 0; point < line->count; point++) {
            double value = curve_value(line, measure, point) * chart_scale(measure);
            fprintf(out, "%s%.1f,%.1f", point ? " " : "",
                    LEFT + (RIGHT - LEFT) * (double)line->games[point] / games.top,
                    PLOT * (1 - value / values.top));
        }
        fputs("\"/>\n", out);
    }
    fputs("</g>\n", out);
}

static void put_head(FILE *out, const chart *plot) {
    fprintf(out, "<text x=\"%d\" y=\"32\" font-size=\"18\" font-weight=\"bold\">Matchboxes learn ",
            LEFT);
    put_escaped(out, plot->game->name);
    fprintf(out, "</text>\n<text x=\"%d\" y=\"54\">Playing ", LEFT);
    put_escaped(out, learning_sides_text(plot->game, plot->sides).text);
    if (plot->curves[0].runs > 1) {
        fprintf(out, "; the mean of %s machines", pw_count_text(plot->curves[0].runs).text);
    }
    fputs("</text>\n", out);
    for (int i = 0; i < plot->count; i++) {
        int x = RIGHT - 96 * (plot->count - i) + 12;
        fprintf(out, "<path d=\"M%d 50h31\" stroke-width=\"2.2\" %s/>\n", x, stroke(i));
        fprintf(out, "<text x=\"%d\" y=\"54\">%s</text>\n", x + 37,
                pw_rule_name(plot->curves[i].rule));
    }
}

void chart_write_svg(FILE *out, const chart *plot) {
    int panels =
        chart_has(plot, CURVE_LOSS_TO_RANDOM) && chart_has(plot, CURVE_LOSS_TO_BEST) ? 3 : 1;
    int height = HEAD + panels * PANEL + FOOT;
    fprintf(out,
            "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"%d\" height=\"%d\" "
            "viewBox=\"0 0 %d %d\" font-family=\"sans-serif\" font-size=\"12\" fill=\"#222\" "
            "stroke-linejoin=\"round\">\n<title>Learning curve</title>\n"
            "<rect width=\"100%%\" height=\"100%%\" fill=\"#fff\"/>\n",
            WIDTH, height, WIDTH, height);
    put_head(out, plot);
    for (int panel = 0; panel < panels; panel++) {
        put_panel(out, plot, CURVE_LOSSES + panel, HEAD + panel * PANEL);
    }
    fprintf(out, "<text x=\"%d\" y=\"%d\" text-anchor=\"middle\">games played</text>\n</svg>\n",
            (LEFT + RIGHT) / 2, height - FOOT);
}
