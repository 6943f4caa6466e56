/* The dialogue of the original `dobutsu`. */
#ifndef COMPAT_DOBUTSU_DIALOGUE_H
#define COMPAT_DOBUTSU_DIALOGUE_H

#include "common/session.h"
#include "compat/dobutsu/notation.h"

typedef struct dobutsu_dialogue {
    app_session session;
    dobutsu_pieces pieces_at_start;
} dobutsu_dialogue;

/* Begins a game in which the computer plays neither side. `position` may be "start". */
bool dobutsu_new_game(dobutsu_dialogue *dialogue, const char *position, pw_error *error);

/* Plays the computer's first moves, if it has any, and takes commands until the user leaves. */
bool dobutsu_converse(dobutsu_dialogue *dialogue, pw_error *error);

/* Prints "Error (REASON) : LINE". */
void dobutsu_print_error(const pw_error *error, const char *line);

#endif
