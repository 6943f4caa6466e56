#include "labels/pen.h"

#include "base/text.h"

#include <math.h>
#include <stdarg.h>
#include <stdio.h>

bool pen_load(pen *p, pw_error *error) {
    const char *const names[] = {PEN_FUNCTIONS(PW_DYNAMIC_NAME) NULL};
    return pw_dynamic_load("libcairo.so.2", names, &p->call, error);
}

static double channel(int colour, int shift) {
    return (colour >> shift & 255) / 255.0;
}

static double lightness(int colour) {
    return 0.3 * channel(colour, 16) + 0.59 * channel(colour, 8) + 0.11 * channel(colour, 0);
}

static void set_colour(const pen *p, int colour) {
    if (p->grey) {
        double grey = lightness(colour);
        p->call.cairo_set_source_rgb(p->canvas, grey, grey, grey);
    } else {
        p->call.cairo_set_source_rgb(p->canvas, channel(colour, 16), channel(colour, 8),
                                     channel(colour, 0));
    }
}

static void paint_shape(const pen *p, paint how) {
    if (how.fill != NO_PAINT) {
        set_colour(p, how.fill);
        p->call.cairo_fill_preserve(p->canvas);
    }
    if (how.outline != NO_PAINT) {
        set_colour(p, how.outline);
        p->call.cairo_set_line_width(p->canvas, how.line_width);
        p->call.cairo_stroke_preserve(p->canvas);
    }
    p->call.cairo_new_path(p->canvas);
}

void pen_rectangle(const pen *p, area where, paint how) {
    p->call.cairo_rectangle(p->canvas, where.x, where.y, where.width, where.height);
    paint_shape(p, how);
}

void pen_disc(const pen *p, point centre, double radius, paint how) {
    p->call.cairo_arc(p->canvas, centre.x, centre.y, radius, 0, 2 * M_PI);
    paint_shape(p, how);
}

void pen_line(const pen *p, point from, point to, int colour, double width) {
    p->call.cairo_move_to(p->canvas, from.x, from.y);
    p->call.cairo_line_to(p->canvas, to.x, to.y);
    paint_shape(p, (paint){NO_PAINT, colour, width});
}

void pen_arrow(const pen *p, point from, point to, double width, paint how) {
    double length = hypot(to.x - from.x, to.y - from.y);
    double neck = length - 1.7 * width;
    const point half[] = {{0, width / 2}, {neck, width / 2}, {neck, 1.15 * width}, {length, 0}};
    p->call.cairo_save(p->canvas);
    p->call.cairo_translate(p->canvas, from.x, from.y);
    p->call.cairo_rotate(p->canvas, atan2(to.y - from.y, to.x - from.x));
    for (int i = 0; i < 7; i++) {
        point corner = half[i < 4 ? i : 6 - i];
        p->call.cairo_line_to(p->canvas, corner.x, i < 4 ? corner.y : -corner.y);
    }
    p->call.cairo_close_path(p->canvas);
    paint_shape(p, how);
    p->call.cairo_restore(p->canvas);
}

double pen_text(const pen *p, point at, type how, const char *format, ...) {
    const double capital_height = 0.73;
    char text[PW_POSITION_TEXT_MAX];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(text, sizeof text, format, arguments);
    va_end(arguments);
    /* One byte that is not UTF-8 would make cairo give up the whole page. */
    pw_text_make_printable(text);

    p->call.cairo_select_font_face(p->canvas, "DejaVu Sans", CAIRO_FONT_SLANT_NORMAL,
                                   how.bold ? CAIRO_FONT_WEIGHT_BOLD : CAIRO_FONT_WEIGHT_NORMAL);
    p->call.cairo_set_font_size(p->canvas, how.size);
    cairo_text_extents_t extents;
    p->call.cairo_text_extents(p->canvas, text, &extents);
    double width = extents.x_advance;
    if (how.width > 0 && width > how.width) {
        how.size *= how.width / width;
        width = how.width;
        p->call.cairo_set_font_size(p->canvas, how.size);
    }
    set_colour(p, how.colour);
    p->call.cairo_move_to(p->canvas, at.x - how.align * width,
                          at.y + capital_height * how.size / 2);
    p->call.cairo_show_text(p->canvas, text);
    p->call.cairo_new_path(p->canvas);
    return width;
}

void pen_bead(const pen *p, point centre, double radius, int bead, bool spent) {
    pw_bead_colour colour = pw_bead_colour_at(bead);
    int fill = spent || p->grey ? PAPER : (int)colour.rgb;
    int letter = spent ? FAINT : lightness(fill) < 0.5 ? PAPER : INK;
    pen_disc(p, centre, radius, (paint){fill, spent ? FAINT : INK, fmin(0.18, radius / 8)});
    pen_text(p, centre, (type){1.4 * radius, 1.55 * radius, 0.5, true, letter}, "%s", colour.mark);
}
