#include "base/error.h"
#include "base/i18n.h"
#include "game/history_rules.h"

#include <plywise/history.h>
#include <plywise/notation.h>
#include <stdlib.h>
#include <string.h>

#define XXH_INLINE_ALL
#include <xxhash.h>

enum { BUCKETS = 1 << 12 };
_Static_assert(PW_PLIES_MAX < UINT16_MAX, "links hold a ply and one");

/* A position of the game, followed in memory by its state. */
typedef struct step {
    pw_move move; /* the one played from here */
    uint8_t outcome;
    bool repeated;            /* the outcome is that of a rule about history */
    uint16_t bucket, earlier; /* the link to the step before it in its bucket */
    int quiet;                /* for `history_rules` */
    uint64_t state[];
} step;

struct pw_history {
    const pw_game *game;
    size_t stride;
    int plies, capacity;
    unsigned char *steps;
    /* Finds a position without a scan. A link is a ply and one, or 0 for none. */
    uint16_t latest[BUCKETS];
};

static step *step_at(const pw_history *history, int ply) {
    return (step *)(history->steps + (size_t)ply * history->stride);
}

/* A game that cannot repeat is spared the hashing. */
static uint16_t bucket_of(const pw_game *game, const void *state) {
    return game->acyclic ? 0 : XXH3_64bits(state, game->repetition_size) % BUCKETS;
}

static int count_in_bucket(const pw_history *history, uint16_t bucket, const void *state) {
    int count = 0;
    for (int link = history->latest[bucket]; link; link = step_at(history, link - 1)->earlier) {
        const void *earlier = step_at(history, link - 1)->state;
        count += memcmp(earlier, state, history->game->repetition_size) == 0;
    }
    return count;
}

/* Whether a position that the plain rules let go on has stood too often to come again. */
static bool is_barred(const pw_history *history, uint16_t bucket, const void *state) {
    int times = history->game->repetition == PW_REPEATER_LOSES ? 1 : 2;
    return !history->game->acyclic && count_in_bucket(history, bucket, state) >= times;
}

/* The position that a move leads to from the one at `ply` - 1; or, at 0, the first. */
static pw_arrival arrival_at(const pw_history *history, int ply, pw_move move, const void *state) {
    const pw_game *game = history->game;
    const pw_history_rules *rules = game->history_rules;
    pw_arrival arrival = {history, ply, state, 0};
    if (rules && ply > 0) {
        const step *before = step_at(history, ply - 1);
        arrival.quiet = rules->restarts(game, before->state, move) ? 0 : before->quiet + 1;
    } else if (rules && rules->quiet_before) {
        pw_state start;
        pw_start(game, &start);
        arrival.quiet = memcmp(&start, state, game->state_size) == 0 ? rules->quiet_before : 0;
    }
    return arrival;
}

/* What its history makes of a position whose plain outcome is known. */
static pw_result judge(const pw_arrival *arrival, uint16_t bucket, pw_result outcome) {
    const pw_game *game = arrival->history->game;
    const char *reason;
    if (game->history_rules) {
        return game->history_rules->judge(arrival, &reason);
    }
    if (outcome != PW_UNDECIDED || !is_barred(arrival->history, bucket, arrival->state)) {
        return PW_UNDECIDED;
    }
    if (game->repetition != PW_REPEATER_LOSES) {
        return PW_DRAW;
    }
    const void *before = step_at(arrival->history, arrival->ply - 1)->state;
    return pw_is_extra_turn(game, before, arrival->state) ? PW_LOSS : PW_WIN;
}

/* Judges and files the step whose state `move` has just written at the history's end. */
static void enter(pw_history *history, pw_move move) {
    const pw_game *game = history->game;
    step *now = step_at(history, history->plies);
    uint16_t bucket = bucket_of(game, now->state);
    pw_arrival arrival = arrival_at(history, history->plies, move, now->state);
    pw_result outcome = game->outcome(game, now->state), verdict = judge(&arrival, bucket, outcome);
    *now = (step){.outcome = verdict != PW_UNDECIDED ? verdict : outcome,
                  .repeated = verdict != PW_UNDECIDED,
                  .bucket = bucket,
                  .earlier = history->latest[bucket],
                  .quiet = arrival.quiet};
    history->latest[bucket] = (uint16_t)(history->plies + 1);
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
        enter(history, 0);
    }
    return history;
}

pw_history *pw_history_copy(const pw_history *history, pw_error *error) {
    pw_history *copy = allocate(history->game, history->capacity, error);
    if (copy) {
        copy->plies = history->plies;
        memcpy(copy->latest, history->latest, sizeof copy->latest);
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
    return count_in_bucket(history, bucket_of(history->game, state), state);
}

pw_result pw_history_verdict(const pw_history *history, pw_move move) {
    const pw_game *game = history->game;
    pw_state child;
    pw_child(game, pw_history_now(history), move, &child);
    pw_arrival arrival = arrival_at(history, history->plies + 1, move, &child);
    return judge(&arrival, bucket_of(game, &child), game->outcome(game, &child));
}

bool pw_history_repeats(const pw_history *history, pw_move move) {
    return pw_history_verdict(history, move) != PW_UNDECIDED;
}

bool pw_history_has_time(const pw_history *history, uint32_t plies) {
    const pw_history_rules *rules = history->game->history_rules;
    return !rules || !rules->quiet_plies ||
           step_at(history, history->plies)->quiet + (int64_t)plies < rules->quiet_plies;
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
    history->plies++;
    enter(history, move);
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
    const step *last = step_at(history, history->plies--);
    history->latest[last->bucket] = last->earlier;
    return true;
}

void pw_history_go_back(pw_history *history, int plies) {
    while (history->plies > plies && pw_history_undo(history)) {
    }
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
    if (now->repeated && game->history_rules) {
        const char *reason = NULL;
        pw_move last = history->plies ? pw_history_move(history, history->plies - 1) : 0;
        pw_arrival arrival = arrival_at(history, history->plies, last, now->state);
        game->history_rules->judge(&arrival, &reason);
        return reason;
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
