#include "base/lines.h"

#include "base/text.h"

/* A line may end in LF, CRLF or CR; all three come out as LF. */
static int next_byte(FILE *in) {
    int c = getc_unlocked(in);
    if (c == '\r' && (c = getc_unlocked(in)) != '\n') {
        ungetc(c, in);
        return '\n';
    }
    return c;
}

pw_line_read pw_read_raw_line(FILE *in, char *line, size_t size) {
    size_t length = 0;
    bool fits = true;
    int c;
    while ((c = ferror_unlocked(in) ? EOF : next_byte(in)) != EOF && c != '\n') {
        if (length + 1 < size) {
            line[length++] = (char)(c ? c : '?');
        } else if (!pw_is_space((char)c)) {
            fits = false;
        }
    }
    line[length] = '\0';
    if (c == EOF && length == 0) {
        return PW_NO_LINE;
    }
    return fits ? PW_LINE_FITS : PW_LINE_TOO_LONG;
}

pw_line_read pw_read_line(FILE *in, char *line, size_t size) {
    pw_line_read got = pw_read_raw_line(in, line, size);
    pw_text_tidy(line);
    return got;
}
