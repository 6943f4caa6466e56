/* Reading a stream a line at a time, in bounded memory. */
#ifndef PW_BASE_LINES_H
#define PW_BASE_LINES_H

#include <stdio.h>

typedef enum pw_line_read { PW_NO_LINE, PW_LINE_FITS, PW_LINE_TOO_LONG } pw_line_read;

/* Reads the next line, tidied by pw_text_tidy, so a blank one is "". A NUL becomes '?'. Of a line
 * that does not fit in `size` bytes, the beginning is kept and the rest is skipped. */
pw_line_read pw_read_line(FILE *in, char *line, size_t size);
/* Likewise, but not tidied. */
pw_line_read pw_read_raw_line(FILE *in, char *line, size_t size);

#endif
