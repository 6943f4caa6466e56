/* Feeds commands to our engine. The first byte picks the game and the player. */
#include "protocol/engine.h"

#include <assert.h>
#include <stdio.h>

/* Only a game that is soon searched to its end gets a player that searches. */
static const char *const engines[][2] = {
    {"tictactoe", "search"}, {"dobutsu", "random"}, {"pousse:4", "random"}, {"hexapawn", "search"}};
enum { ENGINES = sizeof engines / sizeof *engines };

static FILE *commands;

// NOLINTNEXTLINE(bugprone-reserved-identifier): the linker's name
FILE *__wrap_app_stdin(void) {
    return commands;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    if (size < 2) {
        return 0;
    }
    const char *const *engine = engines[data[0] % ENGINES];
    pw_error error;
    pw_game *game = pw_game_open_builtin(engine[0], &error);
    commands = fmemopen((void *)(data + 1), size - 1, "r");
    assert(game && commands);
    bool spoke = cli_speak_ugi(&(app_players){.game = game}, engine[1], 1, 1, &error);
    assert(spoke);
    fclose(commands);
    pw_game_close(game);
    return 0;
}
