#include "game/words.h"

#include "base/text.h"

#include <plywise/notation.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define SEPARATORS " \n,;\""
#define MARKS "!?#"

/* The length of the move number that comes next, or 0. A game may name its moves "1.2". */
static size_t number_length(const char *text) {
    size_t digits = strspn(text, "0123456789");
    size_t length = digits + (text[digits] == ')' ? 1 : strspn(text + digits, "."));
    return digits > 0 && length > digits && !pw_is_digit(text[length]) ? length : 0;
}

static void skip_to_word(pw_words *words) {
    for (const char *c = words->next;; c++) {
        if (words->in_comment || *c == '{') {
            c = strchrnul(c, '}');
            words->in_comment = !*c;
        } else if (*c == '#') {
            c = strchrnul(c, '\n');
        } else if (!strchr(SEPARATORS, *c)) {
            size_t marks = strspn(c, "!?.");
            if (!strchr(SEPARATORS "{", c[marks]) && strncmp(c, "...", 3) != 0) {
                words->next = c;
                return;
            }
            c += marks - 1;
        }
        if (!*c) {
            words->next = c;
            return;
        }
    }
}

static void recognise_result(pw_word *word) {
    static const struct {
        const char *text;
        pw_winner winner;
    } results[] = {{"1-0", PW_FIRST},  {"0-1", PW_SECOND}, {"1/2-1/2", PW_DRAWN}, {"1:0", PW_FIRST},
                   {"0:1", PW_SECOND}, {"½-½", PW_DRAWN},  {"*", PW_NOT_OVER}};
    for (size_t i = 0; i < sizeof results / sizeof *results; i++) {
        if (strcmp(word->text, results[i].text) == 0) {
            word->kind = PW_WORD_RESULT;
            word->winner = results[i].winner;
        }
    }
}

pw_word pw_read_word(pw_words *words) {
    skip_to_word(words);
    const char *start = words->next;
    size_t length = number_length(start);
    pw_word word = {.kind = length ? PW_WORD_NUMBER : *start ? PW_WORD_MOVE : PW_WORD_END};
    if (length) {
        word.number = strtol(start, NULL, 10);
        word.resumes = start[length - 2] == '.';
    } else {
        length = strcspn(start, SEPARATORS "{");
    }
    snprintf(word.text, sizeof word.text, "%.*s", (int)length, start);
    recognise_result(&word);
    words->next += length;
    return word;
}

bool pw_is_json(const char *text) {
    return *text == '{' && strchr("\"'}", text[1 + strspn(text + 1, " \n")]);
}

char *pw_drop_comments(char *text) {
    for (char *c = text; *c; c++) {
        char *close = *c == '{' ? strchr(c, '}') : NULL;
        if (close) {
            memset(c, ' ', (size_t)(close + 1 - c));
        } else if (*c == '#' && (c == text || c[-1] == ' ')) {
            *c = '\0';
            break;
        }
    }
    return pw_text_tidy(text);
}

char *pw_strip_move(char *text) {
    size_t length = strlen(pw_drop_comments(pw_text_make_plain(text)));
    while (length > 1 && strchr(MARKS " ", text[length - 1])) {
        text[--length] = '\0';
    }
    size_t number = number_length(text);
    memset(text, ' ', number < length ? number : 0);
    return pw_text_tidy(text);
}

const char *pw_fen_board_end(const char *text) {
    for (const char *c = text; *c; c++) {
        if (*c == '[' || (*c == ' ' && c[1] && strchr("bwBW", c[1]) && strchr(" ", c[2]))) {
            return c;
        }
    }
    return NULL;
}

bool pw_is_spaced_out(const char *text, int squares) {
    for (; *text && text[1] && squares > 0; text++) {
        squares -= *text != ' ' && *text != '/';
        if (text[0] != ' ' && text[1] != ' ') {
            return false;
        }
    }
    return true;
}
