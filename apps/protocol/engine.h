/* The protocols of the `engine` command. Each speaks on stdin and stdout until its input ends. */
#ifndef CLI_ENGINE_H
#define CLI_ENGINE_H

#include "cli/cli.h"
#include "common/players.h"

/* `players` is filled in for the command's game; `threads` are those of a search. */
bool cli_speak_ugi(app_players *players, const char *spec, uint64_t seed, int threads,
                   pw_error *error);
/* If the size of the board was named, the input must agree. */
bool cli_speak_icfp(app_players *players, bool size_was_named, const char *spec, uint64_t seed,
                    int threads, pw_error *error);

#endif
