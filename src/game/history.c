#include "base/error.h"
#include "base/i18n.h"

#include <plywise/history.h>
#include <plywise/notation.h>
#include <stdlib.h>
#include <string.h>

/* A position of the game, followed in memory by its state. */
typedef struct step {
    pw_move move; /* the one played from here */
    uint8_t outcome;
    bool repeated; /* the outcome is the repetition rule's */
    uint64_t state[];
} step;

struct pw_history {
    const pw_game *game;
    size_t stride;
    int plies, capacity;
    unsigned char *steps;
};

static step *step_at(const pw_history *history, int ply) {
    return (step *)(history->steps + (size_t)ply * history->stride);
}

static bool reserve(pw_history *history, int capacity, pw_error *error) {
    unsigned char *steps = realloc(history->steps, (size_t)capacity * history->stride);
    if (!steps) {
        return pw_fail(error, PW_ERROR_TOO_BIG, "out of memory");
    }
    history->steps = steps;
    history->capacity = capacity;
    return true;
}

static pw_history *allocate(const pw_game *game, int capacity, pw_error *error) {
    pw_history *history = pw_allocate(1, sizeof *history, error);
    if (!history) {
        return NULL;
    }
    history->game = game;
    history->stride = sizeof(step) + (game->state_size + 7) / 8 * 8;
    if (!reserve(history, capacity, error)) {
        free(history);
        return NULL;
    }
    return history;
}

pw_history *pw_history_new(const pw_game *game, const void *start, pw_error *error) {
    pw_history *history = allocate(game, 64, error);
    if (history) {
        step *first = step_at(history, 0);
        if (start) {
            memcpy(first->state, start, game->state_size);
        } else {
            pw_start(game, first->state);
        }
        *first = (step){.outcome = game->outcome(game, first->state)};
    }
    return history;
}

pw_history *pw_history_copy(const pw_history *history, pw_error *error) {
    pw_history *copy = allocate(history->game, history->capacity, error);
    if (copy) {
        copy->plies = history->plies;
        memcpy(copy->steps, history->steps, (size_t)(history->plies + 1) * history->stride);
    }
    return copy;
}

void pw_history_free(pw_history *history) {
    if (history) {
        free(history->steps);
        free(history);
    }
}

const pw_game *pw_history_game(const pw_history *history) {
    return history->game;
}

int pw_history_plies(const pw_history *history) {
    return history->plies;
}

const void *pw_history_state(const pw_history *history, int ply) {
    return step_at(history, ply)->state;
}

const void *pw_history_now(const pw_history *history) {
    return pw_history_state(history, history->plies);
}

pw_move pw_history_move(const pw_history *history, int ply) {
    return step_at(history, ply)->move;
}

int pw_history_occurrences(const pw_history *history, const void *state) {
    int count = 0;
    for (int ply = 0; ply <= history->plies; ply++) {
        count += memcmp(step_at(history, ply)->state, state, history->game->repetition_size) == 0;
    }
    return count;
}

/* Judges a position that is about to join the history. */
static void judge(const pw_history *history, step *next) {
    const pw_game *game = history->game;
    *next = (step){.outcome = game->outcome(game, next->state)};
    if (next->outcome != PW_UNDECIDED || game->acyclic) {
        return;
    }
    bool repeater_loses = game->repetition == PW_REPEATER_LOSES;
    if (pw_history_occurrences(history, next->state) >= (repeater_loses ? 1 : 2)) {
        next->outcome = repeater_loses ? PW_WIN : PW_DRAW;
        next->repeated = true;
    }
}

static bool check_goes_on(const pw_history *history, pw_error *error) {
    return pw_history_outcome(history) == PW_UNDECIDED ||
           pw_fail(error, PW_ERROR_INPUT, _("the game is over: %s"), _(pw_history_reason(history)));
}

bool pw_history_play(pw_history *history, pw_move move, pw_error *error) {
    if (!check_goes_on(history, error)) {
        return false;
    }
    if (history->plies == PW_PLIES_MAX) {
        return pw_fail(error, PW_ERROR_TOO_BIG, _("a game is at most %d plies long"), PW_PLIES_MAX);
    }
    if (history->plies + 1 == history->capacity &&
        !reserve(history, 2 * history->capacity, error)) {
        return false;
    }
    step *now = step_at(history, history->plies);
    step *next = step_at(history, history->plies + 1);
    now->move = move;
    pw_child(history->game, now->state, move, next->state);
    judge(history, next);
    history->plies++;
    return true;
}

bool pw_history_play_text(pw_history *history, const char *text, pw_error *error) {
    pw_move move;
    return check_goes_on(history, error) &&
           pw_parse_move(history->game, pw_history_now(history), text, &move, error) &&
           pw_history_play(history, move, error);
}

bool pw_history_undo(pw_history *history) {
    if (history->plies == 0) {
        return false;
    }
    history->plies--;
    return true;
}

pw_result pw_history_outcome(const pw_history *history) {
    return step_at(history, history->plies)->outcome;
}

pw_winner pw_history_winner(const pw_history *history) {
    pw_result outcome = pw_history_outcome(history);
    if (outcome == PW_UNDECIDED || outcome == PW_DRAW) {
        return outcome == PW_DRAW ? PW_DRAWN : PW_NOT_OVER;
    }
    int mover = history->game->turn(history->game, pw_history_now(history));
    return outcome == PW_WIN ? mover : 1 - mover;
}

const char *pw_history_reason(const pw_history *history) {
    const pw_game *game = history->game;
    const step *now = step_at(history, history->plies);
    if (now->outcome == PW_UNDECIDED) {
        return NULL;
    }
    if (now->repeated) {
        return now->outcome == PW_DRAW ? N_("a position occurred three times")
                                       : N_("a position was repeated");
    }
    return game->ending ? game->ending(game, now->state) : N_("the rules end it here");
}

const char *pw_winner_name(pw_winner winner) {
    static const char *const names[] = {"first", "second", "draw"};
    return winner == PW_NOT_OVER ? NULL : names[winner];
}
