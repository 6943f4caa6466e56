#include "match/match.h"

#include "base/error.h"
#include "base/parallel.h"
#include "base/random.h"
#include "match/referee.h"

#include <stdatomic.h>
#include <stdlib.h>
#include <time.h>

enum { WATCH_NANOSECONDS = 100000000, SECOND = 1000000000 };

static const pw_error stopped = {PW_ERROR_CANCELLED, "the match was stopped"};

typedef struct hall {
    const pw_match *match;
    atomic_bool stopping;
    pthread_mutex_t lock; /* over what follows, and the log */
    pthread_cond_t board_left;
    pw_tally *tally;
    uint64_t next_game;
    int boards_taken, boards_busy;
    pw_error error; /* the first one */
} hall;

static bool is_stopping(void *context) {
    const hall *self = context;
    return self->stopping || (self->match->interrupted && self->match->interrupted());
}

static void stop_on(hall *self, const pw_error *error) {
    if (!self->stopping) {
        self->error = *error;
        self->stopping = true;
    }
}

static bool take_game(hall *self, uint64_t *number) {
    while (self->next_game < self->tally->games && pw_tally_has(self->tally, self->next_game)) {
        self->next_game++;
    }
    *number = self->next_game++;
    return *number < self->tally->games && !self->stopping;
}

static bool hand_in(hall *self, uint64_t number, int opening_plies, const pw_record *record,
                    pw_error *error) {
    pw_match_log *log = self->match->log;
    pthread_mutex_lock(&self->lock);
    bool ok = !log || pw_match_log_add(log, number, opening_plies, record, error);
    if (ok) {
        pw_tally_note(self->tally, number, record);
    }
    if (pw_tally_is_final(self->tally)) {
        self->stopping = true;
    }
    pthread_mutex_unlock(&self->lock);
    return ok;
}

static bool play_game(hall *self, const pw_board *board, uint64_t number, pw_error *error) {
    const pw_match *match = self->match;
    pw_history *history = pw_openings_begin(match->openings, number / 2, error);
    if (!history) {
        return false;
    }
    int side = pw_side_in_game(number);
    pw_player *const players[2] = {board->players[side], board->players[1 - side]};
    for (uint64_t i = 0; i < 2; i++) {
        pw_player_new_game(players[i], pw_random_stream(match->seed, 2 * number + i));
    }
    pw_limits limits = match->limits;
    limits.think = NULL;
    limits.stop = is_stopping;
    limits.context = self;
    int opening_plies = pw_history_plies(history);
    pw_record record = pw_record_of(history);
    bool ok = pw_referee_game(players, &limits, match->max_plies, &record, error) &&
              hand_in(self, number, opening_plies, &record, error);
    pw_history_free(history);
    return ok;
}

static void *run_board(void *context) {
    hall *self = context;
    pthread_mutex_lock(&self->lock);
    const pw_board *board = &self->match->boards[self->boards_taken++];
    for (uint64_t number; take_game(self, &number);) {
        pthread_mutex_unlock(&self->lock);
        pw_error error;
        bool ok = play_game(self, board, number, &error);
        pthread_mutex_lock(&self->lock);
        if (!ok) {
            stop_on(self, error.status == PW_ERROR_CANCELLED ? &stopped : &error);
        }
    }
    self->boards_busy--;
    pthread_cond_signal(&self->board_left);
    pthread_mutex_unlock(&self->lock);
    return NULL;
}

static void watch_boards(hall *self) {
    const pw_match *match = self->match;
    while (self->boards_busy > 0) {
        if (match->watch && !match->watch(match->context, self->tally)) {
            stop_on(self, &stopped);
        }
        struct timespec until;
        clock_gettime(CLOCK_MONOTONIC, &until);
        until.tv_sec += (until.tv_nsec + WATCH_NANOSECONDS) / SECOND;
        until.tv_nsec = (until.tv_nsec + WATCH_NANOSECONDS) % SECOND;
        pthread_cond_clockwait(&self->board_left, &self->lock, CLOCK_MONOTONIC, &until);
    }
}

/* Returns how many threads were started. One is enough to play all the games. */
static int start_boards(hall *self, pthread_t *threads) {
    pw_error error;
    while (self->boards_busy < self->match->board_count) {
        if (!pw_thread_start(&threads[self->boards_busy], run_board, self, &error)) {
            if (self->boards_busy == 0) {
                stop_on(self, &error);
            }
            break;
        }
        self->boards_busy++;
    }
    return self->boards_busy;
}

bool pw_match_play(const pw_match *match, pw_tally *tally, pw_error *error) {
    pthread_t *threads = pw_allocate((size_t)match->board_count, sizeof *threads, error);
    if (!threads) {
        return false;
    }
    hall self = {
        .match = match,
        .stopping = pw_tally_is_final(tally),
        .lock = PTHREAD_MUTEX_INITIALIZER,
        .board_left = PTHREAD_COND_INITIALIZER,
        .tally = tally,
    };
    pthread_mutex_lock(&self.lock);
    int started = start_boards(&self, threads);
    watch_boards(&self);
    pthread_mutex_unlock(&self.lock);
    for (int i = 0; i < started; i++) {
        pthread_join(threads[i], NULL);
    }
    free(threads);
    return pw_tally_is_final(tally) || pw_fail(error, self.error.status, "%s", self.error.message);
}
