/* usage: tricky_games DATA GAME PLAYER OPPONENT GAMES
 * PLAYER plays the side that moves first, from the start. Prints its wins, draws and losses. */
#include "base/machine.h"
#include "base/parallel.h"
#include "base/random.h"
#include "match/referee.h"
#include "require.h"

#include <plywise/solve.h>
#include <stdatomic.h>

/* Room for every block, so that the run is not spent on decoding. */
static const size_t cache_bytes = (size_t)4 << 30;
enum { PLIES_MAX = 1000 };

typedef struct series {
    const pw_game *game;
    pw_player *players[PW_THREADS_MAX][2];
    atomic_long verdicts[PW_DRAWN + 1];
} series;

static bool play(void *context, int thread, uint64_t number, pw_error *error) {
    series *self = context;
    pw_history *history = pw_history_new(self->game, NULL, error);
    require(history, error);
    pw_record record = pw_record_of(history);
    for (int side = 0; side < 2; side++) {
        pw_player_new_game(self->players[thread][side], pw_random_stream((uint64_t)side, number));
    }
    require(pw_referee_game(self->players[thread], &(pw_limits){0}, PLIES_MAX, &record, error),
            error);
    self->verdicts[record.winner]++;
    pw_history_free(history);
    return true;
}

int main(int argc, char **argv) {
    pw_error error = {.message = "usage: tricky_games DATA GAME PLAYER OPPONENT GAMES"};
    require(argc == 6, &error);
    char path[PW_PATH_MAX];
    pw_game *game = pw_game_open(argv[2], &error);
    require(game && pw_table_path(game, argv[1], path, &error), &error);
    pw_table *table = pw_table_open_file(game, path, cache_bytes, &error);
    require(table, &error);
    series games = {.game = game};
    pw_loop loop = {play, &games, strtoull(argv[5], NULL, 10), .threads = pw_thread_count(0)};
    for (int i = 0; i < 2 * loop.threads; i++) {
        pw_player_options options = {.table = table};
        games.players[i / 2][i % 2] = pw_player_open(game, argv[3 + i % 2], &options, &error);
        require(games.players[i / 2][i % 2], &error);
    }
    require(pw_loop_run(&loop, &error), &error);
    printf("%ld %ld %ld\n", games.verdicts[PW_FIRST], games.verdicts[PW_DRAWN],
           games.verdicts[PW_SECOND]);
    for (int i = 0; i < 2 * loop.threads; i++) {
        pw_player_close(games.players[i / 2][i % 2]);
    }
    pw_table_close(table);
    pw_game_close(game);
    return 0;
}
