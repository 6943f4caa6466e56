/* Reading a stream a line at a time, in bounded memory. stdin may be in UTF-16. */
#ifndef FRONT_LINES_H
#define FRONT_LINES_H

#include <stdio.h>

typedef enum front_line { FRONT_END, FRONT_LINE, FRONT_TOO_LONG } front_line;

/* Reads the next line, tidied by pw_text_tidy, so a blank one is "". A NUL becomes '?'. Of a line
 * that does not fit in `size` bytes, the beginning is kept and the rest is skipped. */
front_line front_read_line(FILE *in, char *line, size_t size);
/* Likewise, but not tidied. */
front_line front_read_raw_line(FILE *in, char *line, size_t size);

#endif
