/* Playing training games, and the machine as a player. */
#include "player/matchbox/machine.h"

#include "base/error.h"
#include "base/machine.h"
#include "base/random.h"

#include <stdio.h>
#include <stdlib.h>

/* A spell of training, and how far it has come. */
typedef struct spell {
    const pw_training *training;
    double fraction;
    bool cancelled;
} spell;

static bool goes_on(spell *work, pw_error *error) {
    work->cancelled =
        work->cancelled || !pw_report(&work->training->progress, "training", work->fraction, NULL);
    return !work->cancelled || pw_fail(error, PW_ERROR_CANCELLED, "interrupted");
}

static bool is_cancelled(void *work) {
    return !goes_on(work, NULL);
}

static bool choose(pw_matchbox *machine, spell *work, const pw_history *history, bool own_turn,
                   pw_random *random, pw_move *move, pw_error *error) {
    const pw_training *training = work->training;
    if (!own_turn && training->opponent) {
        pw_limits limits = {.stop = is_cancelled, .context = work};
        bool chosen = pw_player_choose(training->opponent, history, &limits, move, error);
        /* A move from a search that was cut short is not the opponent's, so its game is dropped. */
        return work->cancelled ? goes_on(work, error) : chosen;
    }
    pw_bead_draw draw;
    if (!pw_matchbox_draw(own_turn ? machine : training->rival, history, pw_random_next(random),
                          &draw, error)) {
        return false;
    }
    *move = draw.move;
    return true;
}

/* A game that reaches the most plies that a history holds is drawn. */
static bool play(pw_matchbox *machine, spell *work, pw_history *history, int side,
                 pw_winner *winner, pw_error *error) {
    const pw_training *training = work->training;
    pw_random random = {pw_random_stream(training->seed, machine->score.games)};
    if (training->opponent) {
        pw_player_new_game(training->opponent, pw_random_next(&random));
    }
    while (pw_history_undo(history)) {
    }
    for (int ply = 0; (*winner = pw_history_winner(history)) == PW_NOT_OVER; ply++) {
        if (ply == PW_PLIES_MAX) {
            *winner = PW_DRAWN;
            break;
        }
        int mover = machine->game->turn(machine->game, pw_history_now(history));
        pw_move move;
        if (!choose(machine, work, history, mover == side, &random, &move, error)) {
            return false;
        }
        if (move == PW_RESIGN) {
            *winner = 1 - mover;
            break;
        }
        if (!pw_history_play(history, move, error)) {
            return false;
        }
    }
    return true;
}

static bool tell(const pw_training *training, pw_history *history, int side, pw_winner winner,
                 pw_error *error) {
    pw_record record = pw_record_of(history);
    if (record.winner == PW_NOT_OVER) {
        record.winner = winner;
        snprintf(record.reason, sizeof record.reason, "%s",
                 winner == PW_DRAWN ? "the game grew too long" : "the loser resigned");
    }
    return training->played(training->context, &record, side, error);
}

static bool train_once(pw_matchbox *machine, spell *work, pw_history *history, pw_error *error) {
    const pw_training *training = work->training;
    int side = pw_matchbox_next_side(machine);
    pw_matchbox *rival = training->rival;
    pw_winner winner;
    if (!play(machine, work, history, side, &winner, error) ||
        !pw_matchbox_learn(machine, history, side, winner, NULL, error)) {
        return false;
    }
    if (rival == machine) {
        if (!pw_machine_study(machine, history, 1 - side, winner, error)) {
            return false;
        }
        pw_machine_watch(machine);
    } else if (rival && !pw_matchbox_learn(rival, history, 1 - side, winner, NULL, error)) {
        return false;
    }
    return !training->played || tell(training, history, side, winner, error);
}

int pw_matchbox_next_side(const pw_matchbox *machine) {
    pw_sides sides = machine->settings.sides;
    return sides == PW_BOTH_SIDES ? (int)(machine->score.games % 2) : sides == PW_SECOND_SIDE;
}

static bool prepare(pw_matchbox *machine, const pw_training *training, pw_error *error) {
    pw_matchbox *rival = training->rival;
    if (!rival == !training->opponent || (rival && rival->game != machine->game)) {
        return pw_fail(error, PW_ERROR_USAGE, "training takes one opponent, of the same game");
    }
    pw_sides sides = machine->settings.sides;
    return !rival ||
           pw_machine_stock(rival, sides == PW_BOTH_SIDES ? sides : sides ^ PW_BOTH_SIDES, error);
}

bool pw_matchbox_train(pw_matchbox *machine, const pw_training *training, pw_error *error) {
    pw_history *history =
        prepare(machine, training, error) ? pw_history_new(machine->game, NULL, error) : NULL;
    bool ok = history;
    spell work = {.training = training};
    /* Reports must not slow quick games down, nor be rare among slow ones. */
    uint64_t next_report = 0, interval = 1;
    double last_report = pw_now();
    for (uint64_t game = 0; ok && game < training->games; game++) {
        if (game == next_report) {
            double now = pw_now();
            interval = now - last_report < 0.005 ? 2 * interval : 1;
            next_report += interval;
            last_report = now;
            work.fraction = (double)game / (double)training->games;
            ok = goes_on(&work, error);
        }
        ok = ok && train_once(machine, &work, history, error);
    }
    pw_history_free(history);
    return ok;
}

typedef struct matchbox_player {
    pw_player player;
    pw_matchbox *machine;
    pw_random random;
} matchbox_player;

static bool player_choose(pw_player *player, const pw_history *history, const pw_limits *limits,
                          pw_move *move, pw_error *error) {
    (void)limits;
    matchbox_player *self = (matchbox_player *)player;
    return pw_machine_choose(self->machine, history, pw_random_next(&self->random), move, error);
}

static void player_new_game(pw_player *player, uint64_t seed) {
    ((matchbox_player *)player)->random.state = seed;
}

static void player_free(pw_player *player) {
    pw_matchbox_free(((matchbox_player *)player)->machine);
    free(player);
}

pw_player *pw_matchbox_player_open(const pw_game *game, const char *path,
                                   const pw_player_options *options, pw_error *error) {
    pw_matchbox *machine = pw_matchbox_load(game, path, error);
    matchbox_player *self = machine ? pw_allocate(1, sizeof *self, error) : NULL;
    if (!self) {
        pw_matchbox_free(machine);
        return NULL;
    }
    *self = (matchbox_player){
        .player = {player_choose, player_new_game, player_free},
        .machine = machine,
        .random = {options ? options->seed : 0},
    };
    return &self->player;
}
