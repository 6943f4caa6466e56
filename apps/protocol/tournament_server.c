/* The server's end. Requests are handled one at a time on the server's thread, while the caller's
 * thread waits for the end. */
#include "protocol/tournament.h"

#include "base/error.h"
#include "base/host.h"
#include "base/text.h"
#include "common/interrupt.h"
#include "http/server.h"

#include <math.h>
#include <stdatomic.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

enum { BODY_MAX = 256, REPLY_MAX = 2 * TOURNAMENT_MOVE_MAX + 32, WATCH_MICROSECONDS = 20000 };

typedef struct host {
    tournament_entrant *entrant;
    uint64_t games;
    bool over; /* the last game has been counted, or `fault` is set */
    pw_error fault;
    atomic_bool closed;      /* it is over, and the client has been told */
    _Atomic double deadline; /* for the client's next move */
} host;

static void reply(http_request *request, int status, const char *text) {
    http_reply(request, status, "text/plain; charset=utf-8", text, strlen(text));
    http_reply_header(request, "X-Content-Type-Options", "nosniff");
}

static bool check_request(const host *self, const http_request *request, pw_error *error) {
    if (strcmp(request->method, "POST") != 0 || strcmp(request->path, "/") != 0) {
        return pw_fail(error, PW_ERROR_INPUT, "POST a move to /");
    }
    if (http_header(request, "Origin")) {
        return pw_fail(error, PW_ERROR_INPUT, "a web page may not move here");
    }
    if (request->too_large || strlen(request->body) != request->body_size) {
        return pw_fail(error, PW_ERROR_INPUT, "a move is a text of at most %d bytes", BODY_MAX);
    }
    char ours[TOURNAMENT_TURN_MAX];
    tournament_format_turn(self->entrant, ours);
    const char *theirs = http_header(request, TURN_HEADER);
    if (theirs && strcmp(theirs, ours) != 0) {
        return pw_fail(error, PW_ERROR_INPUT, "this server plays %s, not %.100s", ours, theirs);
    }
    return !self->over || pw_fail(error, PW_ERROR_INPUT, SAY_OVER);
}

static bool accept_move(tournament_entrant *entrant, const char *body, pw_error *error) {
    char text[BODY_MAX + 1];
    pw_text_copy_tidy(text, sizeof text, body);
    if (engine_is_over(&entrant->engine)) {
        return true; /* it ended at our first turn, where the protocol cannot say so */
    }
    if (pw_text_alike(text, SAY_GAME_OVER)) {
        pw_referee_decide(&entrant->engine.record, entrant->side, "resignation");
        return true;
    }
    return tournament_play_their_move(entrant, text, error);
}

/* Begins the next game, if there is one, and adds to `text` what the client must know of it. */
static bool go_on(host *self, char *text, pw_error *error) {
    tournament_entrant *entrant = self->entrant;
    text += strlen(text);
    self->over = entrant->score.games == self->games;
    bool moves_first = entrant->score.games % 2;
    if (self->over || !moves_first) {
        stpcpy(text, self->over ? SAY_OVER : SAY_YOUR_TURN);
        return self->over || tournament_begin_game(entrant, false, error);
    }
    text = stpcpy(text, SAY_MOVED);
    if (!tournament_begin_game(entrant, true, error) ||
        !tournament_play_own_move(entrant, text, error)) {
        return false;
    }
    if (!*text) {
        /* The player has lost already, but the client awaits a move. */
        const pw_game *game = entrant->engine.players.game;
        const void *start = pw_history_now(entrant->engine.record.history);
        pw_move moves[PW_MOVES_MAX];
        game->moves(game, start, moves);
        tournament_format_move(game, start, moves[0], text);
    }
    return true;
}

static bool answer(host *self, http_request *request, pw_error *error) {
    tournament_entrant *entrant = self->entrant;
    const pw_record *record = &entrant->engine.record;
    char text[REPLY_MAX] = "";
    char concession[PW_REASON_MAX] = "";
    if (!engine_is_over(&entrant->engine) && !tournament_play_own_move(entrant, text, error)) {
        return false;
    }
    if (record->winner == !entrant->side && pw_history_winner(record->history) == PW_NOT_OVER) {
        pw_text_copy_tidy(concession, sizeof concession, record->reason);
    }
    if (engine_is_over(&entrant->engine) &&
        !(tournament_count_game(entrant, error) && go_on(self, text, error))) {
        return false;
    }
    reply(request, 200, text);
    if (*concession) {
        http_reply_header(request, CONCEDES_HEADER, concession);
    }
    return true;
}

static void handle(void *context, http_request *request) {
    host *self = context;
    pw_error refusal;
    if (!check_request(self, request, &refusal) ||
        !accept_move(self->entrant, request->body, &refusal)) {
        pw_text_make_printable(refusal.message);
        reply(request, 400, refusal.message);
        return;
    }
    self->entrant->requests++;
    self->deadline = INFINITY;
    if (!answer(self, request, &self->fault)) {
        self->over = true;
        reply(request, 503, "the server has stopped");
    }
    self->deadline = pw_now() + self->entrant->timeout_seconds;
}

static void replied(void *context) {
    host *self = context;
    self->closed = self->over;
}

bool tournament_serve(tournament_entrant *entrant, uint64_t games, pw_error *error) {
    host self = {.entrant = entrant, .games = games, .deadline = INFINITY};
    http_server_options options = {
        .host = entrant->host,
        .port = entrant->port,
        .body_limit = BODY_MAX,
        .one_at_a_time = true,
        .handle = handle,
        .replied = replied,
        .context = &self,
    };
    http_server *server =
        tournament_begin_game(entrant, false, error) ? http_server_start(&options, error) : NULL;
    if (!server) {
        return false;
    }
    fprintf(stderr, "Waiting for a client at %s\n", http_server_url(server));
    while (!self.closed && !app_interrupted() && pw_now() < self.deadline) {
        usleep(WATCH_MICROSECONDS);
    }
    http_server_stop(server);
    if (self.fault.status != PW_OK) {
        *error = self.fault;
        return false;
    }
    if (self.over || app_interrupted()) {
        return self.over || pw_fail(error, PW_ERROR_CANCELLED, "interrupted");
    }
    return pw_fail(error, PW_ERROR_SYSTEM, "the client has sent no move for %d s (see --timeout)",
                   entrant->timeout_seconds);
}
