/* usage: tricky_games DATA GAME PLAYER OPPONENT GAMES
 * PLAYER plays the side that moves first, from the start. Prints its wins, draws and losses. */
#include "base/host.h"
#include "base/parallel.h"
#include "base/random.h"
#include "bench.h"

#include <stdatomic.h>

/* Enough for every block, so that the run is not spent on decoding. */
static const size_t cache_bytes = (size_t)4 << 30;
enum { PLIES_MAX = 1000 };

static char **specs;
static atomic_long verdicts[PW_DRAWN + 1];

static bool play(void *table, int thread, uint64_t number, pw_error *error) {
    (void)thread;
    const pw_game *game = pw_table_game(table);
    pw_history *history = pw_history_new(game, NULL, error);
    pw_player *players[2];
    for (int side = 0; side < 2; side++) {
        players[side] =
            pw_player_open(game, specs[side], &(pw_player_options){.table = table}, error);
        require(history && players[side], error);
        pw_player_new_game(players[side], pw_random_stream((uint64_t)side, number));
    }
    pw_record record = pw_record_of(history);
    while (record.winner == PW_NOT_OVER && pw_history_plies(history) < PLIES_MAX) {
        pw_player *mover = players[game->turn(game, pw_history_now(history))];
        require(pw_referee_turn(&record, mover, NULL, error), error);
    }
    verdicts[record.winner == PW_NOT_OVER ? PW_DRAWN : record.winner]++;
    pw_player_close(players[0]);
    pw_player_close(players[1]);
    pw_history_free(history);
    return true;
}

int main(int argc, char **argv) {
    pw_error error = {.message = "usage: tricky_games DATA GAME PLAYER OPPONENT GAMES"};
    require(argc == 6, &error);
    specs = argv + 3;
    pw_table *table = open_table(argv[1], argv[2], cache_bytes);
    pw_loop loop = {play, table, strtoull(argv[5], NULL, 10), .threads = pw_thread_count(0)};
    require(pw_loop_run(&loop, &error), &error);
    printf("%ld %ld %ld\n", verdicts[PW_FIRST], verdicts[PW_DRAWN], verdicts[PW_SECOND]);
    return 0;
}
