/* A file of games, one after another. Each form says where its games end. */
#include "base/encoding.h"
#include "base/error.h"
#include "base/file.h"
#include "base/i18n.h"
#include "base/text.h"
#include "records/forms/form.h"
#include "records/forms/words.h"

#include <errno.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

typedef struct reader {
    pw_game_file found;
    bool by_lines, owns_stream, has_too_many;
    pw_source source;
} reader;

static reader *open_stream(const pw_game *game, FILE *in, const char *name, pw_error *error) {
    reader *file = pw_allocate(1, sizeof *file, error);
    if (file) {
        file->found = (pw_game_file){name, .text = file->source.text};
        file->source.game = game;
        file->source.in = in;
    }
    return file;
}

pw_game_file *pw_game_file_of_stream(const pw_game *game, FILE *in, const char *name,
                                     pw_error *error) {
    return (pw_game_file *)open_stream(game, in, name, error);
}

pw_game_file *pw_game_file_of_setups(const pw_game *game, FILE *in, const char *name,
                                     pw_error *error) {
    reader *file = open_stream(game, in, name, error);
    if (file) {
        file->by_lines = true;
    }
    return (pw_game_file *)file;
}

pw_game_file *pw_game_file_open(const pw_game *game, const char *path, pw_error *error) {
    const char *name = path ? path : "the input";
    struct stat status;
    if ((path ? stat(path, &status) : fstat(STDIN_FILENO, &status)) == 0 &&
        S_ISREG(status.st_mode) && (uint64_t)status.st_size > PW_GAME_FILE_BYTES_MAX) {
        pw_fail(error, PW_ERROR_TOO_BIG, _("%s is too large: a file of games has at most %s"), name,
                pw_size_text(PW_GAME_FILE_BYTES_MAX).text);
        return NULL;
    }
    reader *file = open_stream(game, NULL, name, error);
    if (!file) {
        return NULL;
    }
    file->source.in = path ? pw_open_text(path) : isatty(STDIN_FILENO) ? stdin : pw_as_utf8(stdin);
    file->owns_stream = file->source.in != stdin;
    if (!file->source.in) {
        pw_fail_errno(error, "open", name);
        free(file);
        return NULL;
    }
    return &file->found;
}

bool pw_game_file_close(pw_game_file *found, pw_error *error) {
    reader *file = (reader *)found;
    errno = file->source.cause;
    bool ok = !ferror(file->source.in) || pw_fail_errno(error, "read", found->name);
    if (file->has_too_many) {
        ok = pw_fail(error, PW_ERROR_TOO_BIG, _("%s is too large: a file has at most %s games"),
                     found->name, pw_count_text(PW_GAME_FILE_GAMES_MAX).text);
    }
    if (file->owns_stream) {
        fclose(file->source.in);
    }
    free(file);
    return ok;
}

/* Steps to the next line that holds more than comments, and gives its form; or NULL. */
static const pw_form_reader *find_beginning(reader *file) {
    pw_source *source = &file->source;
    while (pw_source_read(source)) {
        const pw_form_reader *form = pw_form_of(source->game, source->line);
        if (form != &pw_list_reader ||
            (file->by_lines
                 ? *source->line
                 : !pw_source_is_wrapping(source) && !pw_is_idle_line(pw_source_plain(source)))) {
            return form;
        }
    }
    return NULL;
}

bool pw_game_file_next(pw_game_file *found) {
    reader *file = (reader *)found;
    const pw_form_reader *form = find_beginning(file);
    file->has_too_many |= form && !file->by_lines && found->games == PW_GAME_FILE_GAMES_MAX;
    if (!form || file->has_too_many) {
        return false;
    }
    found->games++;
    found->line_number = file->source.lines_read;
    file->source.length = 0;
    file->source.too_long = false;
    (file->by_lines && !form->spans_lines ? pw_source_add : form->gather)(&file->source);
    return true;
}

static bool check_text(const reader *file, pw_error *error) {
    if (!file->source.game) {
        return pw_fail(error, PW_ERROR_USAGE, "%s was opened with no game", file->found.name);
    }
    return !file->source.too_long ||
           pw_fail(error, PW_ERROR_INPUT, _("a record is at most %d bytes long"),
                   PW_RECORD_TEXT_MAX);
}

bool pw_game_file_parse(const pw_game_file *found, pw_record *record, pw_error *error) {
    const reader *file = (const reader *)found;
    return check_text(file, error) &&
           pw_record_parse(file->source.game, found->text, record, error);
}

pw_transcript *pw_game_file_read(const pw_game_file *found, pw_notation notation, pw_error *error) {
    const reader *file = (const reader *)found;
    return check_text(file, error)
               ? pw_transcript_parse(file->source.game, found->text, notation, error)
               : NULL;
}

pw_history *pw_game_file_setup(const pw_game_file *found, pw_notation notation, pw_error *error) {
    const reader *file = (const reader *)found;
    return check_text(file, error)
               ? pw_history_parse(file->source.game, found->text, notation, error)
               : NULL;
}
