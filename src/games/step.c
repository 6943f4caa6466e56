#include "games/step.h"

#include "base/error.h"
#include "base/i18n.h"

#include <plywise/notation.h>
#include <string.h>

static void name_square(int file, int rank, char *text) {
    text[0] = (char)('a' + file);
    text[1] = (char)('1' + rank);
    text[2] = '\0';
}

void pw_step_name(pw_step step, char *text) {
    name_square(step.from_file, step.from_rank, text);
    text[2] = '-';
    name_square(step.to_file, step.to_rank, text + 3);
}

bool pw_step_parse(const pw_game *game, const char *text, pw_step *step, pw_error *error) {
    const char *next = text;
    bool found =
        pw_parse_square(&next, game->columns, game->rows, &step->from_file, &step->from_rank);
    next += strspn(next, " -xX:");
    if (!found ||
        !pw_parse_square(&next, game->columns, game->rows, &step->to_file, &step->to_rank) ||
        *next) {
        char last[3];
        name_square(game->columns - 1, game->rows - 1, last);
        return pw_fail(error, PW_ERROR_INPUT,
                       _("\"%s\" is no move: give two squares from a1 to %s, as in b1-b2"), text,
                       last);
    }
    name_square(step->from_file, step->from_rank, step->from);
    name_square(step->to_file, step->to_rank, step->to);
    return true;
}
