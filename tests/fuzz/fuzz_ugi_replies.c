/* Plays Dōbutsu shōgi with an outside engine whose whole output is the input. Whatever that says,
 * a choice is a legal move, a resignation or a fault of the engine's. */
#include "base/file.h"

#include <assert.h>
#include <plywise/plywise.h>
#include <stdio.h>
#include <sys/mman.h>
#include <unistd.h>

static bool is_legal(const pw_history *history, pw_move move) {
    pw_move moves[PW_MOVES_MAX];
    int count = pw_moves(pw_history_game(history), pw_history_now(history), moves);
    while (count > 0 && moves[count - 1] != move) {
        count--;
    }
    return count > 0;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    int replies = memfd_create("replies", 0);
    bool written = pw_write_all(replies, data, size);
    assert(written);
    /* It goes on listening, so that what it said is read however soon it has said it. */
    char spec[80];
    snprintf(spec, sizeof spec, "ugi:cat /proc/self/fd/%d; exec cat >/dev/null", replies);

    pw_error error = {0};
    static pw_game *game;
    game = game ? game : pw_game_open_builtin("dobutsu", &error);
    pw_history *history = pw_history_new(game, NULL, &error);
    pw_player *player = pw_player_open(game, spec, &(pw_player_options){0}, &error);
    assert(history && player);
    for (pw_move move; pw_player_choose(player, history, NULL, &move, &error);) {
        if (move == PW_RESIGN) {
            break;
        }
        bool played = is_legal(history, move) && pw_history_play(history, move, &error);
        assert(played);
    }
    assert(error.status == PW_OK || error.status == PW_ERROR_INPUT);
    pw_player_close(player);
    pw_history_free(history);
    close(replies);
    return 0;
}
