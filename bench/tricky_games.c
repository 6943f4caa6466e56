/* usage: tricky_games DATA GAME PLAYER OPPONENT GAMES
 * PLAYER plays the side that moves first, from the start. Prints its wins, draws and losses. */
#include "base/random.h"
#include "match/referee.h"
#include "require.h"

#include <plywise/solve.h>

/* Room for every block, so that the run is not spent on decoding. */
static const size_t cache_bytes = (size_t)4 << 30;
enum { PLIES_MAX = 1000 };

static void play_share(pw_table *table, char **specs, long games, long *verdicts) {
    const pw_game *game = pw_table_game(table);
    pw_error error;
    pw_player *players[2];
    for (int side = 0; side < 2; side++) {
        players[side] =
            pw_player_open(game, specs[side], &(pw_player_options){.table = table}, &error);
        require(players[side], &error);
    }
#pragma omp for schedule(dynamic)
    for (long number = 0; number < games; number++) {
        pw_history *history = pw_history_new(game, NULL, &error);
        require(history, &error);
        pw_record record = pw_record_of(history);
        for (int side = 0; side < 2; side++) {
            pw_player_new_game(players[side], pw_random_stream((uint64_t)side, (uint64_t)number));
        }
        require(pw_referee_game(players, &(pw_limits){0}, PLIES_MAX, &record, &error), &error);
#pragma omp atomic
        verdicts[record.winner]++;
        pw_history_free(history);
    }
    pw_player_close(players[0]);
    pw_player_close(players[1]);
}

int main(int argc, char **argv) {
    pw_error error = {.message = "usage: tricky_games DATA GAME PLAYER OPPONENT GAMES"};
    require(argc == 6, &error);
    char path[PW_PATH_MAX];
    pw_game *game = pw_game_open(argv[2], &error);
    require(game && pw_table_path(game, argv[1], path, &error), &error);
    pw_table *table = pw_table_open_file(game, path, cache_bytes, &error);
    require(table, &error);
    long verdicts[PW_DRAWN + 1] = {0};
#pragma omp parallel
    play_share(table, argv + 3, strtol(argv[5], NULL, 10), verdicts);
    printf("%ld %ld %ld\n", verdicts[PW_FIRST], verdicts[PW_DRAWN], verdicts[PW_SECOND]);
    pw_table_close(table);
    pw_game_close(game);
    return 0;
}
