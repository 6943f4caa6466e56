/* Where one game of a file ends and the next begins. */
#include "base/encoding.h"
#include "base/error.h"
#include "base/file.h"
#include "base/i18n.h"
#include "base/lines.h"
#include "base/text.h"
#include "game/words.h"

#include <plywise/record.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum { TEXT_SIZE = PW_RECORD_TEXT_MAX + 1 };

typedef struct reader {
    pw_game_file found;
    const pw_game *game;
    FILE *in;
    long lines_read;
    pw_line_read got;
    bool in_array;
    bool put_back; /* the last line belongs to the next game */
    bool too_long;
    size_t length;
    char text[TEXT_SIZE];
    char line[TEXT_SIZE], plain[TEXT_SIZE]; /* the last line, as it is and made plain */
} reader;

pw_game_file *pw_game_file_open(const pw_game *game, const char *path, pw_error *error) {
    reader *file = pw_allocate(1, sizeof *file, error);
    if (!file) {
        return NULL;
    }
    file->found = (pw_game_file){path ? path : "the input", .text = file->text};
    file->game = game;
    file->in = path ? pw_open_text(path) : isatty(STDIN_FILENO) ? stdin : pw_as_utf8(stdin);
    if (!file->in) {
        pw_fail_errno(error, "open", file->found.name);
        free(file);
        return NULL;
    }
    return &file->found;
}

bool pw_game_file_close(pw_game_file *found, pw_error *error) {
    reader *file = (reader *)found;
    bool ok = !ferror(file->in) || pw_fail_errno(error, "read", found->name);
    if (file->in != stdin) {
        fclose(file->in);
    }
    free(file);
    return ok;
}

/* Reads the next line, unless the last one was put back. */
static pw_line_read read_line(reader *file) {
    if (!file->put_back) {
        file->got = pw_read_line(file->in, file->line, TEXT_SIZE);
        file->lines_read += file->got != PW_NO_LINE;
    }
    file->put_back = false;
    return file->got;
}

static void add_line(reader *file) {
    size_t added = strlen(file->line), gap = file->length > 0;
    file->too_long |= file->got == PW_LINE_TOO_LONG || file->length + gap + added >= TEXT_SIZE;
    if (!file->too_long || file->length == 0) {
        file->text[file->length] = '\n';
        memcpy(file->text + file->length + gap, file->line, added + 1);
        file->length += gap + added;
    }
}

/* Joins the lines up to the brace that closes a lone opening one. */
static void join_indented(reader *file) {
    for (int depth = 1; depth > 0 && read_line(file) != PW_NO_LINE;) {
        size_t added = strlen(file->line);
        depth += (added > 0 && file->line[added - 1] == '{') - (*file->line == '}');
        add_line(file);
    }
}

/* What stands around games that were pasted from a web page, or kept as a JSON array. */
static bool is_wrapping(reader *file) {
    const char *line = file->line;
    if (strcmp(line, "[") == 0 || strcmp(line, "]") == 0) {
        file->in_array = *line == '[';
        return true;
    }
    return strncmp(line, "```", 3) == 0 || strncmp(line, "//", 2) == 0;
}

/* What a line of a list holds. */
typedef struct outline {
    int moves;
    bool numbered, opens_game; /* it has a number; and that is the "1." of a first move */
    bool has_result, ends_in_comment, ends_in_number;
} outline;

static outline outline_of(reader *file, bool in_comment) {
    memcpy(file->plain, file->line, strlen(file->line) + 1);
    pw_words words = {pw_text_make_plain(file->plain), in_comment};
    outline line = {0};
    for (pw_word word; (word = pw_read_word(&words)).kind != PW_WORD_END;) {
        if (word.kind == PW_WORD_NUMBER && !line.numbered) {
            line.numbered = true;
            line.opens_game = word.number == 1 && !word.resumes;
        }
        line.ends_in_number = word.kind == PW_WORD_NUMBER;
        line.moves += word.kind == PW_WORD_MOVE;
        line.has_result |= word.kind == PW_WORD_RESULT;
    }
    line.ends_in_comment = words.in_comment;
    return line;
}

static bool is_empty(outline line) {
    return line.moves == 0 && !line.numbered && !line.has_result;
}

/* Whether the line, which has no number, is just one move, as "top 0" is too. */
static bool is_one_move(const reader *file, outline line) {
    const char *last_word = strrchr(file->plain, ' ');
    return line.moves == 1 || (line.moves == 2 && last_word && pw_is_digit(last_word[1]));
}

/* Adds lines while a comment is open, and gives the outline of them all. */
static outline add_with_comments(reader *file, outline line) {
    add_line(file);
    while (line.ends_in_comment && read_line(file) != PW_NO_LINE) {
        outline more = outline_of(file, true);
        add_line(file);
        line.moves += more.moves;
        line.numbered |= more.numbered;
        line.has_result |= more.has_result;
        line.ends_in_comment = more.ends_in_comment;
    }
    return line;
}

/* Joins the lines of a numbered score sheet: those whose numbers go on, and what a line's end may
 * have cut off, which is a comment, the moves of a number, one move or the result. */
static void join_sheet(reader *file, outline last) {
    for (bool parted = false; read_line(file) != PW_NO_LINE;) {
        outline next = outline_of(file, false);
        bool goes_on = next.numbered ? !next.opens_game
                                     : next.moves == 0 || last.ends_in_number ||
                                           (!parted && is_one_move(file, next));
        if (pw_is_json(file->line) || is_wrapping(file) || !goes_on) {
            file->put_back = true;
            return;
        }
        parted = !*file->line || (parted && is_empty(next));
        next = add_with_comments(file, next);
        last = is_empty(next) ? last : next;
        if (last.has_result) {
            return;
        }
    }
}

static bool is_game(const reader *file, const char *text) {
    pw_record record;
    bool legal = pw_record_parse(file->game, text, &record, NULL);
    if (legal) {
        pw_history_free(record.history);
    }
    return legal;
}

/* Joins lines of one move each, if the second cannot be a game of its own. */
static void join_column(reader *file) {
    for (bool joined = false; read_line(file) != PW_NO_LINE;) {
        outline next = outline_of(file, false);
        if (!*file->line || pw_is_json(file->line) || is_wrapping(file) || next.numbered ||
            (next.moves > 0 && !is_one_move(file, next)) ||
            (!joined && next.moves > 0 && is_game(file, file->line))) {
            file->put_back = true;
            return;
        }
        joined |= add_with_comments(file, next).moves > 0;
    }
}

/* Steps to the next line that holds more than comments, and gives false if there is none. */
static bool find_beginning(reader *file) {
    while (read_line(file) != PW_NO_LINE) {
        if (pw_is_json(file->line)) {
            return true;
        }
        outline line = outline_of(file, false);
        if (!is_wrapping(file) && (!is_empty(line) || line.ends_in_comment)) {
            return true;
        }
    }
    return false;
}

/* An array of moves, a line each, as `jq .moves` prints it. */
static void join_array(reader *file) {
    do {
        add_line(file);
    } while (read_line(file) != PW_NO_LINE && !is_wrapping(file));
}

static void join_list(reader *file) {
    outline first = add_with_comments(file, outline_of(file, false));
    while (is_empty(first) && find_beginning(file)) {
        first = add_with_comments(file, outline_of(file, false));
    }
    if (first.has_result) {
        return;
    }
    if (first.numbered) {
        join_sheet(file, first);
    } else if (file->game && is_one_move(file, first) && is_game(file, file->text)) {
        join_column(file);
    }
}

bool pw_game_file_next(pw_game_file *found) {
    reader *file = (reader *)found;
    if (!find_beginning(file)) {
        return false;
    }
    found->games++;
    found->line_number = file->lines_read;
    file->length = 0;
    file->too_long = false;
    if (!pw_is_json(file->line)) {
        (file->in_array ? join_array : join_list)(file);
        return true;
    }
    add_line(file);
    if (strcmp(file->text, "{") == 0) {
        join_indented(file);
    }
    return true;
}

bool pw_game_file_parse(const pw_game_file *found, pw_record *record, pw_error *error) {
    const reader *file = (const reader *)found;
    if (!file->game) {
        return pw_fail(error, PW_ERROR_USAGE, "%s was opened with no game", found->name);
    }
    if (file->too_long) {
        return pw_fail(error, PW_ERROR_INPUT, _("a record is at most %d bytes long"),
                       PW_RECORD_TEXT_MAX);
    }
    return pw_record_parse(file->game, file->text, record, error);
}
