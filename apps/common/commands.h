/* The commands typed at a session's prompt: finding, listing and completing them, and those that
 * the shell and `dobutsu` share. */
#ifndef COMMON_COMMANDS_H
#define COMMON_COMMANDS_H

#include "common/editor.h"
#include "common/session.h"

typedef bool app_action(app_session *session, const char *argument, pw_error *error);

/* A list of these ends with a zeroed one. */
typedef struct app_command {
    const char *name; /* one word or two: "show board" */
    app_action *run;
    const char *argument; /* "FILE", or NULL if it takes none */
    const char *help;     /* marked with N_; NULL for another name of a command that has some */
} app_command;

/* The command that a tidy line begins with, in any letter case, or NULL. Sets `argument` to the
 * rest of the line. */
const app_command *app_find_command(const app_command *commands, const char *line,
                                    const char **argument);

void app_print_commands(const app_command *commands);

/* Offers the words of commands that may follow `before`, and the legal moves if that is empty. */
void app_offer_commands(const app_command *commands, const app_session *session, const char *before,
                        app_offers *offers);

app_action app_do_exit, app_do_force, app_do_verbose, app_do_quiet;

#endif
