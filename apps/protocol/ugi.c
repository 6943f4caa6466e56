/* The Universal Game Interface. `stop` and `isready` are heard during a search. Other commands wait
 * for it, so a piped script gets every answer in order. */
#include "protocol/ugi_words.h"

#include "base/error.h"
#include "base/host.h"
#include "base/lines.h"
#include "base/random.h"
#include "base/text.h"
#include "common/board.h"
#include "common/program.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

static void complain(const pw_error *error) {
    printf("info string error: %s\n", error->message);
}

static void print_thought(const app_engine *engine, const pw_thought *thought) {
    const pw_game *game = engine->players.game;
    flockfile(stdout);
    printf("info depth %d score ", thought->depth);
    if (abs(thought->score) > PW_SCORE_PROVEN) {
        int moves = engine_moves_to_end(engine, thought);
        printf("mate %d", thought->score > 0 ? moves : -moves);
    } else {
        printf("cp %d", thought->score);
    }
    printf(" time %.0f nodes %" PRIu64 " nps %.0f pv", thought->seconds * 1000, thought->nodes,
           thought->seconds > 0 ? (double)thought->nodes / thought->seconds : 0);
    pw_state state;
    memcpy(&state, pw_history_now(engine->record.history), game->state_size);
    for (int i = 0; i < thought->length; i++) {
        printf(" %s", app_move_text(game, &state, thought->line[i]).text);
        game->apply(game, &state, thought->line[i]);
    }
    putchar('\n');
    funlockfile(stdout);
}

static void print_move(const app_engine *engine, const pw_move *move) {
    if (!move || *move == PW_RESIGN) {
        puts(move ? "bestmove resign" : "bestmove none");
        return;
    }
    const void *now = pw_history_now(engine->record.history);
    printf("bestmove %s\n", app_move_text(engine->players.game, now, *move).text);
}

static void go(app_engine *engine, char *text) {
    pw_limits limits;
    pw_error fault;
    if (!ugi_read_go(text, engine_mover(engine), &limits, &fault)) {
        complain(&fault);
    }
    engine_listener listener = {print_thought, complain, print_move};
    if (!engine_think(engine, &limits, listener, &fault)) {
        complain(&fault);
        print_move(engine, NULL);
    }
}

static bool answer_query(const app_engine *engine, const char *question, pw_error *error) {
    static const char *const results[] = {"none", "p1win", "p2win", "draw"};
    if (pw_text_alike(question, "p1turn")) {
        printf("response %s\n", engine_mover(engine) == 0 ? "true" : "false");
    } else if (pw_text_alike(question, "gameover")) {
        printf("response %s\n", engine_is_over(engine) ? "true" : "false");
    } else if (pw_text_alike(question, "result")) {
        printf("response %s\n", results[engine->record.winner - PW_NOT_OVER]);
    } else {
        return pw_fail(error, PW_ERROR_INPUT, "query takes p1turn, gameover or result");
    }
    return true;
}

static bool set_option(app_engine *engine, char *text, pw_error *error) {
    bool named = pw_text_alike(ugi_next_word(&text), "name");
    const char *name = ugi_next_word(&text);
    ugi_next_word(&text);
    if (named && pw_text_alike(name, "Seed")) {
        bool ok = pw_parse_number(text, "Seed", 0, UINT64_MAX, &engine->seed, error);
        if (engine->player) {
            pw_player_new_game(engine->player, engine->seed);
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
    engine->threads = (int)threads;
    return !engine->player || engine_open_player(engine, error);
}

static void introduce(const app_engine *engine) {
    printf("id name Plywise %s\n"
           "id author the Plywise project\n"
           "option name Threads type spin default %d min 1 max %d\n"
           "option name Seed type string default %" PRIu64 "\n"
           "ugiok\n",
           pw_version(), engine->threads, PW_THREADS_MAX, engine->seed);
}

static bool obey(app_engine *engine, const char *command, char *text, pw_error *error) {
    if (pw_text_alike(command, "isready")) {
        puts("readyok");
        return true;
    }
    if (pw_text_alike(command, "stop") || pw_text_alike(command, "quit")) {
        engine_wait(engine, true);
        return true;
    }
    if (pw_text_alike(command, "ugi")) {
        introduce(engine);
        return true;
    }
    bool query = pw_text_alike(command, "query");
    if (!(query && engine->limits.infinite)) {
        engine_wait(engine, false);
    }
    if (query) {
        return answer_query(engine, text, error);
    }
    if (pw_text_alike(command, "position")) {
        return ugi_read_position(engine, text, error);
    }
    if (pw_text_alike(command, "go")) {
        go(engine, text);
        return true;
    }
    if (pw_text_alike(command, "uginewgame")) {
        uint64_t seed = engine->seed;
        engine->seed = pw_random_stream(seed, 0);
        return engine_new_game(engine, seed, error);
    }
    if (pw_text_alike(command, "setoption")) {
        return set_option(engine, text, error);
    }
    return pw_fail(error, PW_ERROR_INPUT, "there is no command \"%.40s\"", command);
}

static bool needs_player(const char *command) {
    return pw_text_alike(command, "isready") || pw_text_alike(command, "uginewgame") ||
           pw_text_alike(command, "go");
}

/* Fails only if there is no player to be had. */
static bool converse(app_engine *engine, char *line, pw_error *error) {
    const char *command = "";
    for (pw_line_read found;
         !pw_text_alike(command, "quit") && !ferror(stdout) &&
         (found = pw_read_line(app_stdin(), line, PW_RECORD_TEXT_MAX)) != PW_NO_LINE;) {
        char *text = line;
        command = ugi_next_word(&text);
        if (!engine->player && needs_player(command) && !engine_open_player(engine, error)) {
            complain(error);
            return false;
        }
        pw_error fault = {PW_ERROR_INPUT, "the line is too long"};
        if (found == PW_LINE_TOO_LONG || (*command && !obey(engine, command, text, &fault))) {
            complain(&fault);
        }
    }
    engine_wait(engine, ferror(stdout));
    return true;
}

bool ugi_speak(app_engine *engine, pw_error *error) {
    setvbuf(stdout, NULL, _IOLBF, 0);
    char *line = pw_allocate(PW_RECORD_TEXT_MAX, 1, error);
    /* A table may have to be built, and a host's wait for `ugiok` is short. */
    bool ok = line && engine_set_position(engine, NULL, error) &&
              (pw_player_needs_table(engine->spec) || engine_open_player(engine, error)) &&
              converse(engine, line, error);
    free(line);
    return ok;
}
