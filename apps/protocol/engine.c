#include "protocol/engine.h"

#include "base/error.h"
#include "base/parallel.h"
#include "common/board.h"

#include <stdlib.h>
#include <string.h>

bool engine_open_player(app_engine *engine, pw_error *error) {
    pw_player *player =
        app_player(&engine->players, engine->spec, engine->seed, engine->threads, error);
    if (player) {
        pw_player_close(engine->player);
        engine->player = player;
    }
    return player;
}

void engine_close(app_engine *engine) {
    engine_clear(engine);
    pw_player_close(engine->player);
    pw_table_close(engine->players.table);
}

void engine_clear(app_engine *engine) {
    pw_history_free(engine->record.history);
    engine->record = (pw_record){.winner = PW_NOT_OVER};
}

bool engine_set_position(app_engine *engine, const void *start, pw_error *error) {
    pw_history *history = pw_history_new(engine->players.game, start, error);
    if (history) {
        engine_clear(engine);
        engine->record = pw_record_of(history);
    }
    return history;
}

bool engine_new_game(app_engine *engine, uint64_t seed, pw_error *error) {
    pw_player_new_game(engine->player, seed);
    return engine_set_position(engine, NULL, error);
}

int engine_mover(const app_engine *engine) {
    return engine->record.history ? app_mover(engine->record.history) : 0;
}

bool engine_is_over(const app_engine *engine) {
    return !engine->record.history || engine->record.winner != PW_NOT_OVER;
}

/* Past the end of the thought's line, the turn is taken to pass. */
int engine_moves_to_end(const app_engine *engine, const pw_thought *thought) {
    const pw_game *game = engine->players.game;
    pw_state state;
    memcpy(&state, pw_history_now(engine->record.history), game->state_size);
    int plies = PW_SCORE_WIN - abs(thought->score), ply = 0, moves = 0;
    for (; ply < plies && ply < thought->length; ply++) {
        moves += game->turn(game, &state) == engine_mover(engine);
        game->apply(game, &state, thought->line[ply]);
    }
    return moves + (plies - ply + (game->turn(game, &state) == engine_mover(engine))) / 2;
}

static bool is_stopping(void *engine) {
    return ((app_engine *)engine)->stopping;
}

static void tell_thought(void *engine, const pw_thought *thought) {
    ((app_engine *)engine)->listener.thought(engine, thought);
}

static void *think(void *context) {
    app_engine *engine = context;
    pw_move move;
    pw_error fault;
    bool ok =
        pw_player_choose(engine->player, engine->record.history, &engine->limits, &move, &fault);
    if (!ok) {
        engine->listener.failed(&fault);
    }
    while (engine->limits.infinite && !engine->stopping) {
        sem_wait(&engine->stopped);
    }
    engine->listener.chosen(engine, ok ? &move : NULL);
    return NULL;
}

bool engine_think(app_engine *engine, const pw_limits *limits, engine_listener listener,
                  pw_error *error) {
    if (engine_is_over(engine)) {
        return pw_fail(error, PW_ERROR_INPUT, "there is no move to make");
    }
    engine->limits = *limits;
    engine->limits.stop = is_stopping;
    engine->limits.think = tell_thought;
    engine->limits.context = engine;
    engine->listener = listener;
    engine->stopping = false;
    sem_init(&engine->stopped, 0, 0);
    return (engine->thinking = pw_thread_start(&engine->thinker, think, engine, error));
}

void engine_wait(app_engine *engine, bool stop) {
    if (!engine->thinking) {
        return;
    }
    if (stop || engine->limits.infinite) {
        engine->stopping = true;
        sem_post(&engine->stopped);
    }
    pthread_join(engine->thinker, NULL);
    sem_destroy(&engine->stopped);
    engine->thinking = false;
}
