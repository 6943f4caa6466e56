/* Under any memory cap, and on any number of threads and ranks, a solve writes the values that
 * plain minimax gives, in the same bytes, or else refuses. The games are random graphs. */
#include "support/maze.h"
#include "support/support.h"

#include "base/file.h"
#include "base/random.h"
#include "table/section.h"

#include <pthread.h>
#include <string.h>

enum { GAMES = 40, CAPS = 12, RANKS_MAX = 3, MIB = 1 << 20 };

static char scratch[PW_PATH_MAX];

// NOLINTNEXTLINE(bugprone-reserved-identifier): the linker's name
uint64_t __wrap_pw_memory_resident(void) {
    return 0;
}

/* Threads stand in for ranks. */
static pthread_barrier_t barrier;
static struct {
    const void *bytes;
    size_t size;
} offers[RANKS_MAX];

static void *gather(void *context, const void *mine, size_t size, size_t *total) {
    const pw_ranks *own = context;
    offers[own->rank].bytes = mine;
    offers[own->rank].size = size;
    pthread_barrier_wait(&barrier);
    char *all = NULL;
    FILE *out = open_memstream(&all, total);
    for (int rank = 0; rank < own->count; rank++) {
        fwrite(offers[rank].bytes, 1, offers[rank].size, out);
    }
    fclose(out);
    pthread_barrier_wait(&barrier);
    return all;
}

typedef struct rank {
    const pw_game *game;
    pw_solve_options options;
    pw_ranks place;
    pthread_t thread;
    bool ok;
    pw_error error;
} rank;

static void *run_rank(void *context) {
    rank *self = context;
    self->options.ranks = self->place.context = &self->place;
    self->ok = pw_solve(self->game, &self->options, NULL, &self->error);
    return NULL;
}

/* The table's bytes, or NULL if the memory was too little. */
static char *solve(const pw_game *game, pw_solve_options options, int count, size_t *size) {
    rank ranks[RANKS_MAX];
    options.directory = scratch;
    options.force = true;
    pthread_barrier_init(&barrier, NULL, (unsigned)count);
    for (int i = 0; i < count; i++) {
        ranks[i] = (rank){
            game, options, {sizeof(pw_ranks), i, count, count, .gather = gather}, .ok = false};
        require(pthread_create(&ranks[i].thread, NULL, run_rank, &ranks[i]) == 0);
    }
    for (int i = 0; i < count; i++) {
        pthread_join(ranks[i].thread, NULL);
    }
    pthread_barrier_destroy(&barrier);
    pw_error error = ranks[0].error;
    require_ok(ranks[0].ok || (options.memory && error.status == PW_ERROR_TOO_BIG));
    char path[PW_PATH_MAX];
    require_ok(pw_table_path(game, scratch, path, &error));
    return ranks[0].ok ? pw_read_file(path, 1 << 26, size, &error) : NULL;
}

typedef struct seen {
    int results[PW_DRAW + 1], unknown, long_wins, solved, refused;
} seen;

static void compare_with_minimax(const pw_game *game, unsigned kind, seen *all) {
    pw_error error;
    pw_table *table = pw_table_open(game, scratch, &error);
    require_ok(table);
    for (uint32_t room = 0; room < maze_rooms(game); room++) {
        pw_value value, expected = maze_value(game, room);
        int found = 0;
        for (uint32_t image = 0; image < 2; image++) {
            if (pw_table_value(table, &(pw_state){.alignment = 2 * room + image}, &value, &error)) {
                assert_value(value, expected.result, expected.plies);
                found++;
            } else {
                assert_int_equal(error.status, PW_ERROR_MISSING);
            }
        }
        /* With neither an index nor symmetry, only one image of a room may have been reached. */
        bool needed = maze_is_reachable(game, room) || (game->index && !(kind & MAZE_GAPS));
        require(!needed || found > (game->index || game->symmetries > 1));
        all->results[expected.result] += found;
        all->unknown += game->index && !found;
        all->long_wins += found && expected.plies > 125;
    }
    pw_table_close(table);
}

/* Raises the cap from too little, and goes on by `step` once it has been enough. */
static void try_caps(const pw_game *game, pw_random *random, uint64_t step, seen *all) {
    size_t size, wanted_size;
    char *wanted = solve(game, (pw_solve_options){.threads = 1}, 1, &wanted_size);
    require(wanted);
    uint64_t spare = pw_random_below(random, step);
    for (int solved = 0; solved < CAPS; spare += solved ? step : step + spare / 4) {
        int threads = 1 + (int)pw_random_below(random, 3);
        int ranks = 1 + (int)pw_random_below(random, RANKS_MAX);
        pw_solve_options options = {.threads = threads,
                                    .memory = 3 * MIB + threads * PW_SECTION_SCRATCH + spare};
        char *bytes = solve(game, options, ranks, &size);
        require(!bytes || (size == wanted_size && memcmp(bytes, wanted, size) == 0));
        solved += bytes != NULL;
        all->solved += bytes != NULL;
        all->refused += bytes == NULL;
        free(bytes);
    }
    free(wanted);
}

TEST(the_generic_solver_agrees_with_minimax_or_refuses) {
    seen all = {0};
    for (uint64_t seed = 0; seed < GAMES; seed++) {
        pw_random random = {seed};
        unsigned kind = (unsigned)pw_random_below(&random, MAZE_ALL_KINDS + 1);
        /* Lists of parents and long distances compete for memory, so have more of those. */
        if (seed % 4 == 0) {
            kind = (kind | MAZE_CORRIDORS | MAZE_INDEX) &
                   ~(unsigned)(MAZE_UNMOVES | MAZE_ACYCLIC | MAZE_TIERS);
        }
        pw_game *game = maze_random(1000 + (uint32_t)pw_random_below(&random, 4000), kind, seed);
        /* Less than wider codes take, so that some cap has room for lists or for those alone. */
        uint64_t step = 3 * maze_rooms(game) / (kind & MAZE_FOLDED ? 2 : 1);
        try_caps(game, &random, step, &all);
        compare_with_minimax(game, kind, &all);
        pw_game_close(game);
    }
    assert_true(all.results[PW_WIN] > 10000 && all.results[PW_LOSS] > 10000);
    assert_true(all.results[PW_DRAW] > 10000 && all.long_wins > 1000 && all.unknown > 100);
    assert_true(all.refused > GAMES);
}

TEST(a_kernel_writes_the_same_bytes_or_refuses) {
    seen all = {0};
    pw_game *game = open_game("pousse:3");
    try_caps(game, &(pw_random){1}, 2 << 10, &all);
    assert_true(all.refused > 0);
    pw_game_close(game);
}

static int begin(void **unused) {
    (void)unused;
    make_scratch(scratch);
    return 0;
}

static int end(void **unused) {
    (void)unused;
    remove_scratch(scratch);
    return 0;
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_generic_solver_agrees_with_minimax_or_refuses),
        cmocka_unit_test(a_kernel_writes_the_same_bytes_or_refuses),
    };
    return cmocka_run_group_tests(tests, begin, end);
}
