#include "common/lines.h"

#include "base/encoding.h"
#include "base/text.h"

#include <stdlib.h>
#include <unistd.h>

/* A line may end in LF, CRLF or CR; all three come out as LF. */
static int next_byte(FILE *in) {
    int c = getc_unlocked(in);
    if (c == '\r' && (c = getc_unlocked(in)) != '\n') {
        ungetc(c, in);
        return '\n';
    }
    return c;
}

static FILE *decoded_stdin;

static void close_decoded_stdin(void) {
    if (decoded_stdin != stdin) {
        fclose(decoded_stdin);
    }
}

/* Looked at on the first read, and not before: a command may have much to say first. */
static FILE *stdin_as_utf8(void) {
    if (!decoded_stdin) {
        decoded_stdin = isatty(STDIN_FILENO) ? stdin : pw_as_utf8(stdin);
        atexit(close_decoded_stdin);
    }
    return decoded_stdin;
}

app_line app_read_raw_line(FILE *in, char *line, size_t size) {
    in = in == stdin ? stdin_as_utf8() : in;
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
        return APP_END;
    }
    return fits ? APP_LINE : APP_TOO_LONG;
}

app_line app_read_line(FILE *in, char *line, size_t size) {
    app_line got = app_read_raw_line(in, line, size);
    pw_text_tidy(line);
    return got;
}
