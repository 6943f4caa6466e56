#include "protocol/tournament.h"

#include "base/error.h"
#include "base/random.h"
#include "base/text.h"
#include "common/interrupt.h"

#include <inttypes.h>
#include <plywise/match.h>
#include <stdio.h>
#include <string.h>

bool net_begin_game(net_entrant *entrant, bool moves_first, pw_error *error) {
    pw_history *history = pw_history_new(entrant->game, NULL, error);
    if (!history) {
        return false;
    }
    pw_history_free(entrant->record.history);
    entrant->record = pw_record_of(history);
    entrant->side = entrant->game->turn(entrant->game, pw_history_now(history)) ^ !moves_first;
    uint64_t stream = 2 * entrant->score.games + moves_first;
    pw_player_new_game(entrant->player, pw_random_stream(entrant->seed, stream));
    pw_player_new_game(entrant->opener, pw_random_stream(~entrant->seed, stream));
    return true;
}

bool net_count_game(net_entrant *entrant, pw_error *error) {
    pw_score_add(&entrant->score, entrant->side, entrant->record.winner);
    return entrant->finished(entrant, error);
}

static bool is_our_turn(const net_entrant *entrant) {
    const pw_game *game = entrant->game;
    return game->turn(game, pw_history_now(entrant->record.history)) == entrant->side;
}

void net_award_game(net_entrant *entrant, int winner, const char *reason) {
    entrant->record.winner = winner;
    snprintf(entrant->record.reason, sizeof entrant->record.reason, "%.200s", reason);
    pw_text_make_printable(entrant->record.reason);
}

static bool interrupted(void *context) {
    (void)context;
    return app_interrupted();
}

bool net_play_own_move(net_entrant *entrant, char *text, pw_error *error) {
    if (!is_our_turn(entrant)) {
        stpcpy(text, NET_SAY_GO_ON);
        return true;
    }
    const pw_history *history = entrant->record.history;
    int ply = pw_history_plies(history);
    pw_player *player = ply < entrant->opening_plies ? entrant->opener : entrant->player;
    bool ok = pw_referee_turn(&entrant->record, player, &(pw_limits){.stop = interrupted}, error);
    if (app_interrupted()) {
        return pw_fail(error, PW_ERROR_CANCELLED, "interrupted");
    }
    *text = '\0';
    if (ok && pw_history_plies(history) > ply) {
        net_format_move(entrant->game, pw_history_state(history, ply),
                        pw_history_move(history, ply), text);
    }
    return ok;
}

bool net_play_their_move(net_entrant *entrant, const char *text, pw_error *error) {
    if (is_our_turn(entrant)) {
        return pw_text_alike(text, NET_SAY_GO_ON) ||
               pw_fail(error, PW_ERROR_INPUT,
                       "%s has an extra turn, so \"" NET_SAY_GO_ON "\" is due, not \"%.40s\"",
                       entrant->game->sides[entrant->side], text);
    }
    pw_history *history = entrant->record.history;
    if (!pw_history_play_text(history, text, error)) {
        return false;
    }
    entrant->record = pw_record_of(history);
    if (!net_game_is_over(entrant) && pw_history_plies(history) == PW_PLIES_MAX) {
        net_award_game(entrant, PW_DRAWN, "the game reached its limit of plies");
    }
    return true;
}

void net_format_move(const pw_game *game, const void *state, pw_move move, char *text) {
    char name[PW_MOVE_TEXT_MAX];
    game->move_name(game, state, move, name);
    size_t letters = strspn(name, "abcdefghijklmnopqrstuvwxyz");
    size_t digits = strspn(name + letters, "0123456789");
    bool splits = letters > 2 && digits > 0 && !name[letters + digits];
    snprintf(text, NET_MOVE_MAX, "%.*s%s%s", (int)letters, name, splits ? " " : "", name + letters);
}

void net_format_turn(const net_entrant *entrant, char *text) {
    snprintf(text, NET_TURN_MAX, "%s after %" PRIu64 " requests", entrant->game->name,
             entrant->requests);
}
