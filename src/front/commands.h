/* The commands typed at a session's prompt: finding, listing and completing them, and those that
 * the shell and `dobutsu` share. */
#ifndef FRONT_COMMANDS_H
#define FRONT_COMMANDS_H

#include "front/editor.h"
#include "front/session.h"

typedef bool front_action(front_session *session, const char *argument, pw_error *error);

/* A list of these ends with a zeroed one. */
typedef struct front_command {
    const char *name; /* one word or two: "show board" */
    front_action *run;
    const char *argument; /* "FILE", or NULL if it takes none */
    const char *help;     /* marked with N_; NULL for another name of a command that has some */
} front_command;

/* The command that a tidy line begins with, in any letter case, or NULL. Sets `argument` to the
 * rest of the line. */
const front_command *front_find_command(const front_command *commands, const char *line,
                                        const char **argument);

void front_print_commands(const front_command *commands);

/* Offers the words of commands that may follow `before`, and the legal moves if that is empty. */
void front_offer_commands(const front_command *commands, const front_session *session,
                          const char *before, front_offers *offers);

front_action front_do_exit, front_do_force, front_do_verbose, front_do_quiet;

#endif
