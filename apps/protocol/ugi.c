/* The Universal Game Interface. A search runs on a thread of its own, so that `stop` and `isready`
 * are heard meanwhile. Other commands wait for it, so a piped script gets every answer in order. */
#include "protocol/engine.h"

#include "base/error.h"
#include "base/lines.h"
#include "base/machine.h"
#include "base/parallel.h"
#include "base/random.h"
#include "base/text.h"
#include "common/program.h"
#include "protocol/ugi_words.h"

#include <inttypes.h>
#include <semaphore.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>

typedef struct engine {
    app_players *players;
    const char *spec;
    int threads;
    uint64_t seed;     /* of the next game */
    pw_player *player; /* NULL until it is needed, if it plays from a table */
    pw_record record;  /* has no history after a bad position */

    bool searching;
    pthread_t searcher;
    pw_limits limits;
    atomic_bool stopping;
    sem_t stopped;
} engine;

static void complain(const pw_error *error) {
    printf("info string error: %s\n", error->message);
}

static int mover(const engine *self) {
    const pw_game *game = self->players->game;
    return self->record.history ? game->turn(game, pw_history_now(self->record.history)) : 0;
}

static bool is_over(const engine *self) {
    return !self->record.history || self->record.winner != PW_NOT_OVER;
}

static bool is_stopping(void *context) {
    return ((engine *)context)->stopping;
}

/* How many of the next `plies` are the mover's. Past the line's end, the turn is taken to pass. */
static int own_moves(const engine *self, const pw_thought *thought, int plies) {
    const pw_game *game = self->players->game;
    pw_state state;
    memcpy(&state, pw_history_now(self->record.history), game->state_size);
    int ply = 0;
    int moves = 0;
    for (; ply < plies && ply < thought->length; ply++) {
        moves += game->turn(game, &state) == mover(self);
        game->apply(game, &state, thought->line[ply]);
    }
    return moves + (plies - ply + (game->turn(game, &state) == mover(self))) / 2;
}

static void print_thought(void *context, const pw_thought *thought) {
    const engine *self = context;
    const pw_game *game = self->players->game;
    flockfile(stdout);
    printf("info depth %d score ", thought->depth);
    if (abs(thought->score) > PW_SCORE_PROVEN) {
        int moves = own_moves(self, thought, PW_SCORE_WIN - abs(thought->score));
        printf("mate %d", thought->score > 0 ? moves : -moves);
    } else {
        printf("cp %d", thought->score);
    }
    printf(" time %.0f nodes %" PRIu64 " nps %.0f pv", thought->seconds * 1000, thought->nodes,
           thought->seconds > 0 ? (double)thought->nodes / thought->seconds : 0);
    pw_state state;
    memcpy(&state, pw_history_now(self->record.history), game->state_size);
    for (int i = 0; i < thought->length; i++) {
        char name[PW_MOVE_TEXT_MAX];
        game->move_name(game, &state, thought->line[i], name);
        game->apply(game, &state, thought->line[i]);
        printf(" %s", name);
    }
    putchar('\n');
    funlockfile(stdout);
}

static void *search(void *context) {
    engine *self = context;
    const pw_game *game = self->players->game;
    char name[PW_MOVE_TEXT_MAX] = "resign";
    pw_move move;
    pw_error error;
    if (!pw_player_choose(self->player, self->record.history, &self->limits, &move, &error)) {
        complain(&error);
        strcpy(name, "none");
    } else if (move != PW_RESIGN) {
        game->move_name(game, pw_history_now(self->record.history), move, name);
    }
    while (self->limits.infinite && !self->stopping) {
        sem_wait(&self->stopped);
    }
    printf("bestmove %s\n", name);
    return NULL;
}

/* Waits for the search to end. One that never would is stopped in any case. */
static void finish_search(engine *self, bool stop) {
    if (self->searching && (stop || self->limits.infinite)) {
        self->stopping = true;
        sem_post(&self->stopped);
    }
    if (self->searching) {
        pthread_join(self->searcher, NULL);
        self->searching = false;
    }
}

static bool go(engine *self, char *text, pw_error *error) {
    if (!pw_ugi_read_go(text, mover(self), &self->limits, error)) {
        complain(error);
    }
    self->limits.stop = is_stopping;
    self->limits.think = print_thought;
    self->limits.context = self;
    self->stopping = false;
    self->searching = is_over(self) ? pw_fail(error, PW_ERROR_INPUT, "there is no move to make")
                                    : pw_thread_start(&self->searcher, search, self, error);
    if (!self->searching) {
        complain(error);
        puts("bestmove none");
    }
    return true;
}

static bool set_position(engine *self, char *text, pw_error *error) {
    return pw_ugi_read_position(self->players->game, text, &self->record, error);
}

static bool go_to_start(engine *self, pw_error *error) {
    char text[] = "startpos";
    return set_position(self, text, error);
}

static bool new_game(engine *self, pw_error *error) {
    pw_player_new_game(self->player, self->seed);
    self->seed = pw_random_stream(self->seed, 0);
    return go_to_start(self, error);
}

static bool answer_query(const engine *self, const char *question, pw_error *error) {
    static const char *const results[] = {"none", "p1win", "p2win", "draw"};
    if (pw_text_alike(question, "p1turn")) {
        printf("response %s\n", mover(self) == 0 ? "true" : "false");
    } else if (pw_text_alike(question, "gameover")) {
        printf("response %s\n", is_over(self) ? "true" : "false");
    } else if (pw_text_alike(question, "result")) {
        printf("response %s\n", results[self->record.winner - PW_NOT_OVER]);
    } else {
        return pw_fail(error, PW_ERROR_INPUT, "query takes p1turn, gameover or result");
    }
    return true;
}

static bool open_player(engine *self, pw_error *error) {
    pw_player *player = app_player(self->players, self->spec, self->seed, self->threads, error);
    if (player) {
        pw_player_close(self->player);
        self->player = player;
    }
    return player;
}

static bool set_option(engine *self, char *text, pw_error *error) {
    bool named = pw_text_alike(pw_next_word(&text), "name");
    const char *name = pw_next_word(&text);
    pw_next_word(&text);
    if (named && pw_text_alike(name, "Seed")) {
        bool ok = pw_parse_number(text, "Seed", 0, UINT64_MAX, &self->seed, error);
        if (self->player) {
            pw_player_new_game(self->player, self->seed);
        }
        return ok;
    }
    if (!named || !pw_text_alike(name, "Threads")) {
        return pw_fail(error, PW_ERROR_INPUT, "there is no option \"%.40s\"", name);
    }
    uint64_t threads;
    if (!pw_parse_number(text, "Threads", 1, PW_THREADS_MAX, &threads, error)) {
        return false;
    }
    self->threads = (int)threads;
    return !self->player || open_player(self, error);
}

static void introduce(const engine *self) {
    printf("id name Plywise %s\n"
           "id author the Plywise project\n"
           "option name Threads type spin default %d min 1 max %d\n"
           "option name Seed type string default %" PRIu64 "\n"
           "ugiok\n",
           pw_version(), self->threads, PW_THREADS_MAX, self->seed);
}

static bool obey(engine *self, const char *command, char *text, pw_error *error) {
    if (pw_text_alike(command, "isready")) {
        puts("readyok");
        return true;
    }
    if (pw_text_alike(command, "stop") || pw_text_alike(command, "quit")) {
        finish_search(self, true);
        return true;
    }
    if (pw_text_alike(command, "ugi")) {
        introduce(self);
        return true;
    }
    bool query = pw_text_alike(command, "query");
    if (!(query && self->limits.infinite)) {
        finish_search(self, false);
    }
    if (query) {
        return answer_query(self, text, error);
    }
    if (pw_text_alike(command, "position")) {
        return set_position(self, text, error);
    }
    if (pw_text_alike(command, "go")) {
        return go(self, text, error);
    }
    if (pw_text_alike(command, "uginewgame")) {
        return new_game(self, error);
    }
    if (pw_text_alike(command, "setoption")) {
        return set_option(self, text, error);
    }
    return pw_fail(error, PW_ERROR_INPUT, "there is no command \"%.40s\"", command);
}

static bool needs_player(const char *command) {
    return pw_text_alike(command, "isready") || pw_text_alike(command, "uginewgame") ||
           pw_text_alike(command, "go");
}

/* Fails only if there is no player to be had. */
static bool converse(engine *self, char *line, pw_error *error) {
    const char *command = "";
    for (pw_line_read found;
         !pw_text_alike(command, "quit") && !ferror(stdout) &&
         (found = pw_read_line(app_stdin(), line, PW_RECORD_TEXT_MAX)) != PW_NO_LINE;) {
        char *text = line;
        command = pw_next_word(&text);
        if (!self->player && needs_player(command) && !open_player(self, error)) {
            complain(error);
            return false;
        }
        pw_error fault = {PW_ERROR_INPUT, "the line is too long"};
        if (found == PW_LINE_TOO_LONG || (*command && !obey(self, command, text, &fault))) {
            complain(&fault);
        }
    }
    finish_search(self, ferror(stdout));
    return true;
}

bool cli_speak_ugi(app_players *players, const char *spec, uint64_t seed, int threads,
                   pw_error *error) {
    engine self = {.players = players, .spec = spec, .threads = threads, .seed = seed};
    sem_init(&self.stopped, 0, 0);
    setvbuf(stdout, NULL, _IOLBF, 0);
    char *line = pw_allocate(PW_RECORD_TEXT_MAX, 1, error);
    /* A table may have to be built, and a host's wait for `ugiok` is short. */
    bool ok = line && go_to_start(&self, error) &&
              (pw_player_needs_table(spec) || open_player(&self, error)) &&
              converse(&self, line, error);
    free(line);
    pw_player_close(self.player);
    pw_history_free(self.record.history);
    sem_destroy(&self.stopped);
    return ok;
}
