#include <plywise/game.h>

pw_game *pw_game_open(const char *name, pw_error *error) {
    return pw_game_open_builtin(name, error);
}
