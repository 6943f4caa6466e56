#include "match/referee.h"

#include "base/error.h"
#include "base/host.h"
#include "base/i18n.h"
#include "base/text.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

#define FORFEIT "forfeit: "

static int mover(const pw_record *record) {
    const pw_game *game = pw_history_game(record->history);
    return game->turn(game, pw_history_now(record->history));
}

/* Quick, for training ends millions of games a second. */
static void conclude(pw_record *record, pw_winner winner, const char *reason) {
    record->winner = winner;
    *(char *)mempcpy(record->reason, reason, strnlen(reason, PW_REASON_MAX - 1)) = '\0';
}

void pw_referee_decide(pw_record *record, pw_winner winner, const char *reason) {
    conclude(record, winner, reason);
    pw_text_make_printable(record->reason);
}

void pw_referee_forfeit(pw_record *record, const char *cause) {
    char reason[PW_REASON_MAX];
    snprintf(reason, sizeof reason, FORFEIT "%.200s", cause);
    pw_referee_decide(record, 1 - mover(record), reason);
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
        conclude(record, PW_DRAWN, N_("the game reached its limit of plies"));
    }
}

/* After a move. Returns true. */
static bool judge(pw_record *record) {
    pw_winner winner = pw_history_winner(record->history);
    if (winner != PW_NOT_OVER) {
        conclude(record, winner, pw_history_reason(record->history));
    }
    draw_at_length(record, PW_PLIES_MAX);
    return true;
}

bool pw_referee_play(pw_record *record, pw_move move, pw_error *error) {
    if (move == PW_RESIGN) {
        conclude(record, 1 - mover(record), N_("the loser resigned"));
        return true;
    }
    return pw_history_play(record->history, move, error) && judge(record);
}

bool pw_referee_play_text(pw_record *record, const char *text, pw_error *error) {
    return pw_history_play_text(record->history, text, error) && judge(record);
}

bool pw_referee_turn_sized(size_t limits_size, pw_record *record, pw_player *player,
                           const pw_limits *limits, pw_error *error) {
    if (record->winner != PW_NOT_OVER) {
        return pw_fail(error, PW_ERROR_INPUT, _("the game is over"));
    }
    pw_error fault;
    pw_move move;
    double started = pw_now();
    if (!pw_player_choose_sized(limits_size, player, record->history, limits, &move, &fault)) {
        if (fault.status != PW_ERROR_INPUT) {
            return pw_fail(error, fault.status, "%s", fault.message);
        }
        pw_referee_forfeit(record, fault.message);
    } else if (limits && limits->clock_ms && (pw_now() - started) * 1000 > limits->clock_ms) {
        pw_referee_forfeit(record, "the clock ran out");
    } else if (move == PW_RESIGN) {
        conclude(record, 1 - mover(record), "resignation");
    } else if (!is_legal(record->history, move)) {
        pw_referee_forfeit(record, "an illegal move");
    } else {
        return pw_referee_play(record, move, error);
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
        if (!pw_referee_turn(record, players[side], &turn, error)) {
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
