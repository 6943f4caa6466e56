#include "protocol/tournament.h"

#include "base/error.h"
#include "base/random.h"
#include "base/text.h"
#include "common/interrupt.h"

#include <inttypes.h>
#include <stdio.h>
#include <string.h>

bool tournament_begin_game(tournament_entrant *entrant, bool moves_first, pw_error *error) {
    app_engine *engine = &entrant->engine;
    uint64_t stream = 2 * entrant->score.games + moves_first;
    bool ok = engine_new_game(engine, pw_random_stream(engine->seed, stream), error);
    pw_player_new_game(entrant->opener, pw_random_stream(~engine->seed, stream));
    entrant->side = engine_mover(engine) ^ !moves_first;
    return ok;
}

bool tournament_count_game(tournament_entrant *entrant, pw_error *error) {
    pw_score_add(&entrant->score, entrant->side, entrant->engine.record.winner);
    return entrant->finished(entrant, error);
}

bool tournament_play_own_move(tournament_entrant *entrant, char *text, pw_error *error) {
    app_engine *engine = &entrant->engine;
    if (engine_mover(engine) != entrant->side) {
        stpcpy(text, SAY_GO_ON);
        return true;
    }
    const pw_history *history = engine->record.history;
    int ply = pw_history_plies(history);
    pw_player *player = ply < entrant->opening_plies ? entrant->opener : engine->player;
    bool ok = pw_referee_turn(&engine->record, player,
                              &(pw_limits){.stop = app_stop_if_interrupted}, error);
    if (app_interrupted()) {
        return pw_fail(error, PW_ERROR_CANCELLED, "interrupted");
    }
    *text = '\0';
    if (ok && pw_history_plies(history) > ply) {
        tournament_format_move(engine->players.game, pw_history_state(history, ply),
                               pw_history_move(history, ply), text);
    }
    return ok;
}

bool tournament_play_their_move(tournament_entrant *entrant, const char *text, pw_error *error) {
    if (engine_mover(&entrant->engine) == entrant->side) {
        return pw_text_alike(text, SAY_GO_ON) ||
               pw_fail(error, PW_ERROR_INPUT,
                       "%s has an extra turn, so \"" SAY_GO_ON "\" is due, not \"%.40s\"",
                       entrant->engine.players.game->sides[entrant->side], text);
    }
    return pw_referee_play_text(&entrant->engine.record, text, error);
}

void tournament_format_move(const pw_game *game, const void *state, pw_move move, char *text) {
    char name[PW_MOVE_TEXT_MAX];
    game->move_name(game, state, move, name);
    size_t letters = strspn(name, "abcdefghijklmnopqrstuvwxyz");
    size_t digits = strspn(name + letters, "0123456789");
    bool splits = letters > 2 && digits > 0 && !name[letters + digits];
    snprintf(text, TOURNAMENT_MOVE_MAX, "%.*s%s%s", (int)letters, name, splits ? " " : "",
             name + letters);
}

void tournament_format_turn(const tournament_entrant *entrant, char *text) {
    snprintf(text, TOURNAMENT_TURN_MAX, "%s after %" PRIu64 " requests",
             entrant->engine.players.game->name, entrant->requests);
}
