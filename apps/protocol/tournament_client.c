/* The client's end. The server referees: where the two differ on whether a game has ended, that is
 * counted as a dispute and the tournament goes on. */
#include "protocol/tournament.h"

#include "base/error.h"
#include "base/host.h"
#include "base/text.h"
#include "common/interrupt.h"
#include "http/client.h"
#include "http/server.h"

#include <stdio.h>
#include <string.h>
#include <unistd.h>

/* How long a server that was started together with the client may take to listen. */
enum { STARTING_SECONDS = 2, RETRY_MICROSECONDS = 50000 };

typedef enum sequel { SAME_GAME, WE_BEGIN, THEY_BEGAN, NO_MORE } sequel;

typedef struct reply {
    const char *move; /* "" if there is none */
    sequel sequel;
    const char *opening; /* for THEY_BEGAN */
} reply;

/* Cuts the body into its parts. */
static reply parse_reply(char *body) {
    static const char *const sayings[] = {
        [WE_BEGIN] = SAY_YOUR_TURN, [THEY_BEGAN] = SAY_MOVED, [NO_MORE] = SAY_OVER};
    reply parsed = {pw_text_tidy(body), SAME_GAME, ""};
    for (sequel next = WE_BEGIN; next <= NO_MORE && parsed.sequel == SAME_GAME; next++) {
        char *found = strcasestr(body, sayings[next]);
        if (found) {
            parsed.sequel = next;
            parsed.opening = found + strlen(sayings[next]);
            *found = '\0';
        }
    }
    return parsed;
}

static bool post(tournament_entrant *entrant, http_client *client, const char *move,
                 http_answer *answer, pw_error *error) {
    char header[sizeof TURN_HEADER + 2 + TOURNAMENT_TURN_MAX];
    tournament_format_turn(entrant, stpcpy(header, TURN_HEADER ": "));
    double patience = pw_now() + (entrant->requests ? 0 : STARTING_SECONDS);
    while (!http_post(client, header, *move ? move : SAY_GAME_OVER, answer, error)) {
        if (error->status != PW_ERROR_MISSING || pw_now() >= patience || app_interrupted()) {
            return false;
        }
        usleep(RETRY_MICROSECONDS);
    }
    if (answer->status != 200) {
        return pw_fail(error, PW_ERROR_INPUT, "the server answered with status %d: %.300s",
                       answer->status, pw_text_tidy(answer->body));
    }
    entrant->requests++;
    return true;
}

static bool play_theirs(tournament_entrant *entrant, const char *move, pw_error *error) {
    return tournament_play_their_move(entrant, move, error) ||
           pw_fail(error, error->status, "the server's move makes no sense in %s: %s",
                   entrant->engine.players.game->name, error->message);
}

/* The original ends games on repetitions that are none, and so against whoever moved last. */
static void take_its_word(tournament_entrant *entrant, const char *concession) {
    if (*concession) {
        pw_referee_decide(&entrant->engine.record, entrant->side, concession);
        return;
    }
    entrant->disputes++;
    pw_referee_decide(&entrant->engine.record, engine_mover(&entrant->engine),
                      "disputed: the server ended the game");
}

/* Sends a move and deals with the reply. Sets `more` unless the tournament is over. */
static bool exchange_moves(tournament_entrant *entrant, http_client *client, bool *more,
                           pw_error *error) {
    char move[TOURNAMENT_MOVE_MAX] = "";
    http_answer answer;
    if (engine_is_over(&entrant->engine)) {
        entrant->disputes++; /* the server plays on, so we end it */
    } else if (!tournament_play_own_move(entrant, move, error)) {
        return false;
    }
    if (!post(entrant, client, move, &answer, error)) {
        return false;
    }
    reply said = parse_reply(answer.body);
    if (said.sequel == SAME_GAME && !(*move && *said.move)) {
        return pw_fail(error, PW_ERROR_INPUT, "the server answered \"%s\" with \"%.100s\"",
                       *move ? move : SAY_GAME_OVER, said.move);
    }
    if (*said.move && !engine_is_over(&entrant->engine) &&
        !play_theirs(entrant, said.move, error)) {
        return false;
    }
    if (said.sequel == SAME_GAME) {
        return true;
    }
    if (!engine_is_over(&entrant->engine)) {
        take_its_word(entrant, answer.header);
    }
    *more = said.sequel != NO_MORE;
    return tournament_count_game(entrant, error) &&
           (!*more || tournament_begin_game(entrant, said.sequel == WE_BEGIN, error)) &&
           (said.sequel != THEY_BEGAN || play_theirs(entrant, said.opening, error));
}

bool tournament_join(tournament_entrant *entrant, pw_error *error) {
    char url[HTTP_URL_MAX];
    if (!http_format_url(entrant->host, entrant->port, url, error)) {
        return false;
    }
    http_client_options options = {url, entrant->timeout_seconds, CONCEDES_HEADER, app_interrupted};
    http_client *client = http_client_new(&options, error);
    bool ok = client && tournament_begin_game(entrant, true, error);
    for (bool more = true; ok && more;) {
        ok = exchange_moves(entrant, client, &more, error);
    }
    http_client_free(client);
    return ok;
}
