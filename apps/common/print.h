/* Text on a terminal: colour, columns and paragraphs, in any language. */
#ifndef COMMON_PRINT_H
#define COMMON_PRINT_H

#include <stdbool.h>
#include <stdio.h>

/* Whether `out` is a terminal that takes colour, and NO_COLOR is not set. */
bool app_colour(FILE *out);
/* Whether `out` is a terminal that takes UTF-8. */
bool app_unicode(FILE *out);

typedef enum app_style {
    APP_FIRST_SIDE,
    APP_SECOND_SIDE,
    APP_STRONG,
    APP_FAINT,
    APP_GOOD,
    APP_DOUBTFUL,
    APP_BAD,
} app_style;

/* Prints `text`, in a style if app_colour allows. */
void app_paint(FILE *out, app_style style, const char *text);

/* The columns that `text` takes, which in Japanese is neither its bytes nor its characters. */
int app_text_width(const char *text);
/* Prints `text`, then spaces up to `width` columns. */
void app_print_padded(FILE *out, const char *text, int width);

/* The columns of the terminal, or 80 if `out` is none. */
int app_screen_width(FILE *out);

/* Prints `text` and a newline, broken to fit the screen. The cursor stands `indent` columns in,
 * and so does each further line. */
void app_print_wrapped(FILE *out, int indent, const char *text);

#endif
