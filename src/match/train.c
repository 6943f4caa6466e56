/* Training a matchbox machine. */
#include "player/matchbox/machine.h"

#include "base/error.h"
#include "base/host.h"
#include "base/random.h"
#include "base/sized.h"

#include <plywise/match.h>

/* A spell of training, and how far it has come. */
typedef struct spell {
    pw_training training;
    pw_record record; /* of the game in hand */
    double fraction;
    bool cancelled;
} spell;

static bool goes_on(spell *work, pw_error *error) {
    work->cancelled =
        work->cancelled || !pw_report(&work->training.progress, "training", work->fraction, NULL);
    return !work->cancelled || pw_fail(error, PW_ERROR_CANCELLED, "interrupted");
}

static bool is_cancelled(void *work) {
    return !goes_on(work, NULL);
}

static bool choose(pw_matchbox *machine, spell *work, const pw_history *history, bool own_turn,
                   pw_random *random, pw_move *move, pw_error *error) {
    const pw_training *training = &work->training;
    if (!own_turn && training->opponent) {
        /* Asked directly, for the checks of pw_player_choose tell in games this quick. */
        pw_limits limits = {.stop = is_cancelled, .context = work};
        bool chosen = training->opponent->choose(training->opponent, history, &limits, move, error);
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

static bool play(pw_matchbox *machine, spell *work, int side, pw_error *error) {
    pw_record *record = &work->record;
    pw_history *history = record->history;
    const pw_training *training = &work->training;
    pw_random random = {pw_random_stream(training->seed, machine->career.now.games)};
    if (training->opponent) {
        pw_player_new_game(training->opponent, pw_random_next(&random));
    }
    while (pw_history_undo(history)) {
    }
    for (record->winner = pw_history_winner(history); record->winner == PW_NOT_OVER;) {
        int mover = machine->game->turn(machine->game, pw_history_now(history));
        pw_move move;
        if (!choose(machine, work, history, mover == side, &random, &move, error) ||
            !pw_referee_play(record, move, error)) {
            return false;
        }
    }
    if (record->winner == PW_DRAWN && pw_history_winner(history) == PW_NOT_OVER) {
        pw_referee_decide(record, PW_DRAWN, "the game grew too long");
    }
    return true;
}

static bool train_once(pw_matchbox *machine, spell *work, pw_error *error) {
    const pw_record *record = &work->record;
    const pw_history *history = record->history;
    const pw_training *training = &work->training;
    int side = pw_matchbox_next_side(machine);
    pw_matchbox *rival = training->rival;
    if (!play(machine, work, side, error) ||
        !pw_matchbox_learn(machine, history, side, record->winner, NULL, error)) {
        return false;
    }
    if (rival == machine) {
        if (!pw_machine_study(machine, history, 1 - side, record->winner, error)) {
            return false;
        }
        pw_machine_watch(machine);
    } else if (rival && !pw_matchbox_learn(rival, history, 1 - side, record->winner, NULL, error)) {
        return false;
    }
    return !training->played || training->played(training->context, record, side, error);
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

bool pw_matchbox_train_sized(size_t training_size, pw_matchbox *machine,
                             const pw_training *training, pw_error *error) {
    pw_error unheard;
    error = error ? error : &unheard;
    spell work = {0};
    bool ready = pw_sized_take(&work.training, training, training_size, error) &&
                 prepare(machine, &work.training, error);
    pw_history *history = ready ? pw_history_new(machine->game, NULL, error) : NULL;
    if (!history) {
        return false;
    }
    work.record = pw_record_of(history);
    bool ok = true;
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
        ok = ok && train_once(machine, &work, error);
    }
    pw_history_free(history);
    return ok;
}

bool(pw_matchbox_train)(pw_matchbox *machine, const pw_training *training, pw_error *error) {
    return pw_matchbox_train_sized(PW_SIZE_UP_TO(pw_training, progress), machine, training, error);
}
