/* Feeds text to the reader of variants files, and plays a little of each section that it accepts.
 * What follows the first NUL is a position and, on its next line, a move. */
#include "games/variant/game.h"
#include "games/variant/play.h"

#include <assert.h>
#include <plywise/plywise.h>
#include <stdlib.h>
#include <string.h>

enum { SECTIONS = 3, PLIES = 40 };

static void play_from(const pw_game *game, const void *start, const char *move_text, size_t seed) {
    pw_history *history = pw_history_new(game, start, NULL);
    int most = pw_variant_most_moves(variant_rules_of(game), start);
    assert(history && most <= PW_MOVES_MAX);
    for (int ply = 0; ply < PLIES && pw_history_outcome(history) == PW_UNDECIDED; ply++) {
        const void *state = pw_history_now(history);
        char text[PW_POSITION_TEXT_MAX];
        pw_state again;
        pw_view view;
        pw_move moves[PW_MOVES_MAX], move;
        game->format(game, state, text);
        bool sound = pw_parse_position(game, text, &again, NULL) &&
                     memcmp(&again, state, game->state_size) == 0 &&
                     pw_view_position(game, state, &view);
        int count = game->moves(game, state, moves);
        assert(sound && count > 0 && count <= most && abs(game->evaluate(game, state)) <= 10000);
        if (ply > 0 || !pw_parse_move(game, state, move_text, &move, NULL)) {
            move = moves[(seed = seed * 31 + 7) % (size_t)count];
        }
        pw_history_play(history, move, NULL);
    }
    assert(pw_history_outcome(history) == PW_UNDECIDED || pw_history_reason(history));
    pw_history_free(history);
}

static void open_excerpt(const pw_variants *variants, int number, const pw_game *game) {
    char *text = pw_variants_excerpt(variants, number, NULL);
    pw_variants *excerpt = pw_variants_from_text(text, NULL, NULL);
    pw_game *twin = pw_variants_open_at(excerpt, 0, NULL);
    assert(twin && strcmp(twin->name, game->name) == 0 && strcmp(twin->rules, game->rules) == 0);
    pw_game_close(twin);
    pw_variants_free(excerpt);
    free(text);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    char *text = calloc(size + 2, 1);
    assert(text);
    memcpy(text, data, size);
    char *position = text + strlen(text) + 1, *move = strchrnul(position, '\n');
    if (*move) {
        *move++ = '\0';
    }
    pw_error error;
    pw_variants *variants = pw_variants_from_text(text, "fuzz.ini", &error);
    for (int i = 0; variants && i < SECTIONS && pw_variants_name(variants, i); i++) {
        pw_game *game = pw_variants_open_at(variants, i, &error);
        pw_state state;
        assert(game || strncmp(error.message, "fuzz.ini:", strlen("fuzz.ini:")) == 0);
        if (game && !pw_parse_position(game, position, &state, &error)) {
            pw_start(game, &state);
        }
        if (game) {
            play_from(game, &state, move, size);
            open_excerpt(variants, i, game);
        }
        pw_game_close(game);
    }
    pw_variants_free(variants);
    free(text);
    return 0;
}
