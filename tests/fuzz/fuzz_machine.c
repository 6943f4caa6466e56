/* Feeds text to the reader of machines, ours and hexapawn-go's. The first byte picks the game.
 * A machine that is accepted must be fit to train and assess, and be read back as it is written. */
#include <assert.h>
#include <plywise/plywise.h>
#include <stdlib.h>
#include <string.h>

static const char *const names[] = {"hexapawn", "dobutsu", "pousse:3"};
enum { GAMES = sizeof names / sizeof *names };

static void check_round_trip(const pw_matchbox *machine) {
    pw_error error;
    char *text = pw_matchbox_format(machine, &error);
    assert(text);
    pw_matchbox *copy = pw_matchbox_parse(pw_matchbox_game(machine), text, strlen(text), &error);
    assert(copy);
    char *again = pw_matchbox_format(copy, &error);
    assert(again && strcmp(again, text) == 0);
    free(again);
    pw_matchbox_free(copy);
    free(text);
}

static void use(pw_matchbox *machine) {
    pw_error error;
    pw_matchbox_figures figures;
    pw_curve_point curve[PW_CURVE_MAX];
    pw_training training = {.games = 2};
    training.opponent =
        pw_player_open(pw_matchbox_game(machine), "random", &(pw_player_options){0}, &error);
    bool used = pw_matchbox_train(machine, &training, &error) &&
                pw_matchbox_assess(machine, NULL, &figures, &error);
    assert(used && pw_matchbox_curve(machine, curve) > 0);
    pw_player_close(training.opponent);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    static pw_game *games[GAMES];
    if (size == 0) {
        return 0;
    }
    pw_game **game = &games[data[0] % GAMES];
    *game = *game ? *game : pw_game_open_builtin(names[data[0] % GAMES], NULL);
    pw_error error;
    pw_matchbox *machine = pw_matchbox_parse(*game, (const char *)data + 1, size - 1, &error);
    if (machine) {
        check_round_trip(machine);
        use(machine);
        check_round_trip(machine);
    }
    assert(machine || error.status == PW_ERROR_DAMAGED);
    pw_matchbox_free(machine);
    return 0;
}
