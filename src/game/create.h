/* Plug-ins, and the two halves of pw_game_create, between which their loader has work to do. */
#ifndef PW_GAME_CREATE_H
#define PW_GAME_CREATE_H

#include <plywise/game.h>

/* A game just as `setup` left it. */
pw_game *pw_game_begin(pw_game_setup *setup, const char *variant, pw_error *error);

/* Refuses a game that lacks a part, and fills in defaults, so that no other code need ask. */
bool pw_game_complete(pw_game *game, pw_error *error);

/* Copies "hexapawn: 4x3" tidied to PW_NAME_MAX bytes, cuts that at the colon, and gives what
 * followed it. NULL if it is too long. */
const char *pw_split_name(const char *name, char *family);

/* Opens a game by the path of its plug-in. One whose name `is_taken` is given another. */
pw_game *pw_plugin_open(const char *name, bool is_taken(const char *family), pw_error *error);
/* Unloads a game's plug-in. Takes NULL. */
void pw_plugin_close(struct pw_loaded_plugin *plugin);

#endif
