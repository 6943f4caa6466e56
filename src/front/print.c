#include "front/print.h"

#include <langinfo.h>
#include <stdlib.h>
#include <string.h>
#include <sys/ioctl.h>
#include <unistd.h>
#include <wchar.h>

enum { USUAL_WIDTH = 80, READABLE_WIDTH = 100 };

static bool is_able_terminal(FILE *out) {
    const char *terminal = getenv("TERM");
    return isatty(fileno(out)) && !(terminal && strcmp(terminal, "dumb") == 0);
}

bool front_colour(FILE *out) {
    const char *no_colour = getenv("NO_COLOR");
    return !(no_colour && *no_colour) && is_able_terminal(out);
}

bool front_unicode(FILE *out) {
    return strcmp(nl_langinfo(CODESET), "UTF-8") == 0 && is_able_terminal(out);
}

void front_paint(FILE *out, front_style style, const char *text) {
    static const char *const codes[] = {
        [FRONT_FIRST_SIDE] = "1;36", [FRONT_SECOND_SIDE] = "1;31", [FRONT_STRONG] = "1",
        [FRONT_FAINT] = "2",         [FRONT_GOOD] = "32",          [FRONT_DOUBTFUL] = "33",
        [FRONT_BAD] = "31",
    };
    if (front_colour(out)) {
        fprintf(out, "\033[%sm%s\033[0m", codes[style], text);
    } else {
        fputs(text, out);
    }
}

typedef struct character {
    int bytes, width;
    wchar_t code;
} character;

/* A byte that the locale cannot read counts as a character. */
static character character_at(const char *text) {
    wchar_t code = 0;
    size_t bytes = mbrtowc(&code, text, MB_CUR_MAX, &(mbstate_t){0});
    if (bytes > MB_CUR_MAX) {
        return (character){1, (*text & 0xc0) != 0x80, '?'};
    }
    return (character){(int)bytes, wcwidth(code) < 0 ? 0 : wcwidth(code), code};
}

int front_text_width(const char *text) {
    int width = 0;
    while (*text) {
        character next = character_at(text);
        width += next.width;
        text += next.bytes;
    }
    return width;
}

void front_print_padded(FILE *out, const char *text, int width) {
    int spaces = width - front_text_width(text);
    fprintf(out, "%s%*s", text, spaces > 0 ? spaces : 0, "");
}

int front_screen_width(FILE *out) {
    struct winsize window = {0};
    ioctl(fileno(out), TIOCGWINSZ, &window);
    return window.ws_col ? window.ws_col : USUAL_WIDTH;
}

/* Japanese has no spaces, and breaks before any wide character but a closing mark. */
static bool may_break_before(character next) {
    return next.code == ' ' || (next.width == 2 && !wcschr(L"、。）」ー", next.code));
}

/* The bytes of `text` that go on a line of `room` columns. A word that is wider stays whole. */
static int line_length(const char *text, int room) {
    int fitting = 0;
    int length = 0;
    for (int width = 0; text[length] && text[length] != '\n';) {
        character next = character_at(text + length);
        fitting = may_break_before(next) ? length : fitting;
        width += next.width;
        if (width > room && fitting > 0) {
            return fitting;
        }
        length += next.bytes;
    }
    return length;
}

void front_print_wrapped(FILE *out, int indent, const char *text) {
    int screen = front_screen_width(out);
    int room = (screen < READABLE_WIDTH ? screen : READABLE_WIDTH) - indent;
    for (int margin = 0; margin == 0 || *text; margin = 1) {
        int length = line_length(text, room);
        fprintf(out, "%*s%.*s\n", margin && length ? indent : 0, "", length, text);
        text += length;
        text += *text == '\n' ? 1 : strspn(text, " ");
    }
}
