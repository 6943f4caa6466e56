#include "match/referee.h"

#include "base/error.h"
#include "base/machine.h"
#include "base/text.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

#define FORFEIT "forfeit: "

static int mover(const pw_record *record) {
    const pw_game *game = pw_history_game(record->history);
    return game->turn(game, pw_history_now(record->history));
}

static void decide(pw_record *record, pw_winner winner, const char *kind, const char *cause) {
    record->winner = winner;
    snprintf(record->reason, sizeof record->reason, "%s%.200s", kind, cause);
    pw_text_make_printable(record->reason);
}

void pw_referee_forfeit(pw_record *record, const char *cause) {
    decide(record, 1 - mover(record), FORFEIT, cause);
}

bool pw_record_is_forfeit(const pw_record *record) {
    return record->winner != PW_DRAWN && strncmp(record->reason, FORFEIT, strlen(FORFEIT)) == 0;
}

static bool is_legal(const pw_history *history, pw_move move) {
    pw_move moves[PW_MOVES_MAX];
    int count = pw_moves(pw_history_game(history), pw_history_now(history), moves);
    for (int i = 0; i < count; i++) {
        if (moves[i] == move) {
            return true;
        }
    }
    return false;
}

static void draw_at_length(pw_record *record, int max_plies) {
    if (record->winner == PW_NOT_OVER && pw_history_plies(record->history) >= max_plies) {
        decide(record, PW_DRAWN, "", "the game reached its limit of plies");
    }
}

bool pw_referee_turn(pw_player *player, const pw_limits *limits, pw_record *record,
                     pw_error *error) {
    pw_error fault;
    pw_move move;
    double started = pw_now();
    if (!pw_player_choose(player, record->history, limits, &move, &fault)) {
        if (fault.status != PW_ERROR_INPUT) {
            return pw_fail(error, fault.status, "%s", fault.message);
        }
        pw_referee_forfeit(record, fault.message);
    } else if (limits && limits->clock_ms && (pw_now() - started) * 1000 > limits->clock_ms) {
        pw_referee_forfeit(record, "the clock ran out");
    } else if (move == PW_RESIGN) {
        decide(record, 1 - mover(record), "", "resignation");
    } else if (!is_legal(record->history, move)) {
        pw_referee_forfeit(record, "an illegal move");
    } else if (pw_history_play(record->history, move, error)) {
        *record = pw_record_of(record->history);
        draw_at_length(record, PW_PLIES_MAX);
    } else {
        return false;
    }
    return true;
}

/* Never 0 for a clock that runs, since that would mean "no clock". */
static int clock_reading(const pw_limits *limits, double left_ms) {
    return limits->clock_ms ? (int)fmin(fmax(left_ms, 1), INT32_MAX) : 0;
}

bool pw_referee_game(pw_player *const players[2], const pw_limits *limits, int max_plies,
                     pw_record *record, pw_error *error) {
    double left_ms[2] = {limits->clock_ms, limits->clock_ms};
    draw_at_length(record, max_plies);
    while (record->winner == PW_NOT_OVER) {
        int side = mover(record);
        pw_limits turn = *limits;
        turn.clock_ms = clock_reading(limits, left_ms[side]);
        turn.other_clock_ms = clock_reading(limits, left_ms[1 - side]);
        double started = pw_now();
        if (!pw_referee_turn(players[side], &turn, record, error)) {
            return false;
        }
        /* A move that was cut short is not the player's own, so the game must not count. */
        if (limits->stop && limits->stop(limits->context)) {
            return pw_fail(error, PW_ERROR_CANCELLED, "the game was stopped");
        }
        left_ms[side] += limits->increment_ms - (pw_now() - started) * 1000;
        draw_at_length(record, max_plies);
    }
    return true;
}
