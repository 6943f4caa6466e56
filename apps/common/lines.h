/* Reading a stream a line at a time, in bounded memory. stdin may be in UTF-16. */
#ifndef APP_LINES_H
#define APP_LINES_H

#include <stdio.h>

typedef enum app_line { APP_END, APP_LINE, APP_TOO_LONG } app_line;

/* Reads the next line, tidied by pw_text_tidy, so a blank one is "". A NUL becomes '?'. Of a line
 * that does not fit in `size` bytes, the beginning is kept and the rest is skipped. */
app_line app_read_line(FILE *in, char *line, size_t size);
/* Likewise, but not tidied. */
app_line app_read_raw_line(FILE *in, char *line, size_t size);

#endif
