#include "front/game_file.h"

#include "base/error.h"
#include "base/file.h"
#include "base/i18n.h"
#include "front/lines.h"

#include <stdlib.h>
#include <string.h>

enum { TEXT_SIZE = PW_RECORD_TEXT_MAX + 1 };

bool front_game_file_open(front_game_file *file, const char *path, pw_error *error) {
    *file = (front_game_file){path ? pw_open_text(path) : stdin, .name = path ? path : "the input"};
    if (!file->in) {
        return pw_fail_errno(error, "open", file->name);
    }
    file->text = pw_allocate(2, TEXT_SIZE, error);
    if (!file->text) {
        front_game_file_close(file, NULL);
        return false;
    }
    file->line = file->text + TEXT_SIZE;
    return true;
}

bool front_game_file_close(front_game_file *file, pw_error *error) {
    bool ok = !ferror(file->in) || pw_fail_errno(error, "read", file->name);
    if (file->in != stdin) {
        fclose(file->in);
    }
    free(file->text);
    return ok;
}

static front_line read_line(front_game_file *file) {
    front_line got = front_read_line(file->in, file->line, TEXT_SIZE);
    file->lines_read += got != FRONT_END;
    return got;
}

/* Joins the lines up to the brace that closes a lone opening one. */
static void join_indented(front_game_file *file) {
    size_t length = strlen(file->text);
    for (int depth = 1; depth > 0 && read_line(file) != FRONT_END;) {
        size_t added = strlen(file->line);
        depth += (added > 0 && file->line[added - 1] == '{') - (*file->line == '}');
        file->too_long |= length + added >= TEXT_SIZE;
        if (!file->too_long) {
            memcpy(file->text + length, file->line, added + 1);
            length += added;
        }
    }
}

bool front_game_file_next(front_game_file *file) {
    front_line got;
    do {
        got = read_line(file);
    } while (got != FRONT_END && (!*file->line || *file->line == '#'));
    if (got == FRONT_END) {
        return false;
    }
    file->games++;
    file->line_number = file->lines_read;
    file->too_long = got == FRONT_TOO_LONG;
    memcpy(file->text, file->line, strlen(file->line) + 1);
    if (strcmp(file->text, "{") == 0) {
        join_indented(file);
    }
    return true;
}

bool front_game_file_parse(const front_game_file *file, const pw_game *game, pw_record *record,
                           pw_error *error) {
    if (file->too_long) {
        return pw_fail(error, PW_ERROR_INPUT, _("a record is at most %d bytes long"),
                       PW_RECORD_TEXT_MAX);
    }
    return pw_record_parse(game, file->text, record, error);
}
