/* Text on a terminal: colour, columns and paragraphs, in any language. */
#ifndef FRONT_PRINT_H
#define FRONT_PRINT_H

#include <stdbool.h>
#include <stdio.h>

/* Whether `out` is a terminal that takes colour, and NO_COLOR is not set. */
bool front_colour(FILE *out);
/* Whether `out` is a terminal that takes UTF-8. */
bool front_unicode(FILE *out);

typedef enum front_style {
    FRONT_FIRST_SIDE,
    FRONT_SECOND_SIDE,
    FRONT_STRONG,
    FRONT_FAINT,
    FRONT_GOOD,
    FRONT_DOUBTFUL,
    FRONT_BAD,
} front_style;

/* Prints `text`, in a style if front_colour allows. */
void front_paint(FILE *out, front_style style, const char *text);

/* The columns that `text` takes, which in Japanese is neither its bytes nor its characters. */
int front_text_width(const char *text);
/* Prints `text`, then spaces up to `width` columns. */
void front_print_padded(FILE *out, const char *text, int width);

/* The columns of the terminal, or 80 if `out` is none. */
int front_screen_width(FILE *out);

/* Prints `text` and a newline, broken to fit the screen. The cursor stands `indent` columns in,
 * and so does each further line. */
void front_print_wrapped(FILE *out, int indent, const char *text);

#endif
