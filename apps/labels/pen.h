/* Drawing with cairo, in millimetres from the top left. */
#ifndef LABELS_PEN_H
#define LABELS_PEN_H

#include "base/dynamic.h"

#include <cairo-pdf.h>
#include <cairo-svg.h>
#include <plywise/matchbox.h>

// clang-format off
#define PEN_FUNCTIONS(F)                                                                           \
    F(cairo_pdf_surface_create_for_stream) F(cairo_svg_surface_create_for_stream)                  \
    F(cairo_svg_surface_set_document_unit) F(cairo_surface_finish) F(cairo_surface_status)         \
    F(cairo_surface_destroy) F(cairo_create) F(cairo_destroy) F(cairo_status)                      \
    F(cairo_status_to_string) F(cairo_show_page) F(cairo_save) F(cairo_restore) F(cairo_scale)     \
    F(cairo_translate) F(cairo_rotate) F(cairo_new_path) F(cairo_move_to) F(cairo_line_to)         \
    F(cairo_close_path) F(cairo_arc) F(cairo_rectangle) F(cairo_fill_preserve)                     \
    F(cairo_stroke_preserve) F(cairo_set_source_rgb) F(cairo_set_line_width)                       \
    F(cairo_set_line_join) F(cairo_set_line_cap) F(cairo_select_font_face) F(cairo_set_font_size)  \
    F(cairo_text_extents) F(cairo_show_text)
// clang-format on

typedef struct pen {
    struct {
        PEN_FUNCTIONS(PW_DYNAMIC_FIELD)
    } call;
    cairo_t *canvas;
    bool grey;
} pen;

enum { INK = 0x111111, SOFT_INK = 0x666666, FAINT = 0xb4b4b4, PAPER = 0xffffff, NO_PAINT = -1 };

typedef struct point {
    double x, y;
} point;

typedef struct area {
    double x, y, width, height;
} area;

/* Colours are 0xRRGGBB or NO_PAINT. */
typedef struct paint {
    int fill, outline;
    double line_width;
} paint;

typedef struct type {
    double size;
    double width; /* longer text is set smaller; 0 for no limit */
    double align; /* 0 for left, 0.5 for centred, 1 for right */
    bool bold;
    int colour;
} type;

bool pen_load(pen *p, pw_error *error);

void pen_rectangle(const pen *p, area where, paint how);
void pen_disc(const pen *p, point centre, double radius, paint how);
void pen_line(const pen *p, point from, point to, int colour, double width);
void pen_arrow(const pen *p, point from, point to, double width, paint how);
/* `at.y` is the middle of a capital's height. Returns the text's width. */
double pen_text(const pen *p, point at, type how, const char *format, ...)
    __attribute__((format(printf, 4, 5)));
/* A bead with its letter, by which it is known without colour. A spent one is only a ghost. */
void pen_bead(const pen *p, point centre, double radius, int bead, bool spent);

#endif
