#ifndef CLI_CHECK_H
#define CLI_CHECK_H

#include "cli/cli.h"

/* The short check that a solve gives a plug-in, but in a child process, so that a crash or an
 * endless loop is named with its position too. */
bool cli_check_briefly(const pw_game *game, pw_error *error);

#endif
