/* `perfect` and `search` against brute force, in games where the history matters. */
#include "support/support.h"

#include "base/random.h"
#include "player/perfect.h"

#include <stdio.h>
#include <string.h>

/* A token walks on a random graph. A state is its node and the side to move. */
enum { NODES = 14, ENDS = 2, EDGES = 3, GRAPHS = 60, WALKS = 4, WALK_PLIES = 40 };

typedef struct walker {
    uint8_t node, side;
} walker;

static void start(const pw_game *game, void *state) {
    (void)game;
    ((walker *)state)->node = NODES - 1;
}

static int turn(const pw_game *game, const void *state) {
    (void)game;
    return ((const walker *)state)->side;
}

static pw_result outcome(const pw_game *game, const void *state) {
    (void)game;
    int node = ((const walker *)state)->node;
    return node >= ENDS ? PW_UNDECIDED : node ? PW_WIN : PW_LOSS;
}

static int list_moves(const pw_game *game, const void *state, pw_move *moves) {
    pw_random random = {pw_random_stream(game->revision, ((const walker *)state)->node)};
    int count = 1 + (int)pw_random_below(&random, EDGES);
    uint64_t target = pw_random_below(&random, NODES);
    for (int i = 0; i < count; i++) {
        target += 1 + pw_random_below(&random, NODES / EDGES);
        moves[i] = (pw_move)(target % NODES);
    }
    return count;
}

static void apply(const pw_game *game, void *state, pw_move move) {
    *(walker *)state = (walker){(uint8_t)move, (uint8_t)!turn(game, state)};
}

static bool parse(const pw_game *game, const char *text, void *state, pw_error *error) {
    (void)game, (void)state;
    return pw_fail(error, PW_ERROR_INPUT, "%s is no position", text);
}

static void move_name(const pw_game *game, const void *state, pw_move move, char *text) {
    (void)game, (void)state;
    sprintf(text, "%u", move);
}

static void format(const pw_game *game, const void *state, char *text) {
    move_name(game, state, ((const walker *)state)->node, text);
}

/* The variant is the rule (d: draws, l: loses, b: loses on the node alone) and a seed. */
static bool setup(pw_game *game, const char *variant, pw_error *error) {
    (void)error;
    *game = (pw_game){
        .state_size = sizeof(walker),
        .start = start,
        .turn = turn,
        .outcome = outcome,
        .moves = list_moves,
        .apply = apply,
        .parse = parse,
        .format = format,
        .move_name = move_name,
        .repetition = *variant == 'd' ? PW_THIRD_TIME_DRAWS : PW_REPEATER_LOSES,
        .repetition_size = *variant == 'b',
        .revision = strtoul(variant + 1, NULL, 10),
    };
    snprintf(game->name, sizeof game->name, "graph:%s", variant);
    return true;
}

/* Whether the side to move can force a win, or is bound to lose, within so many plies, under the
 * referee's own rules. */
static bool ends_within(pw_history *history, pw_result result, int plies) {
    if (pw_history_outcome(history) != PW_UNDECIDED || plies == 0) {
        return pw_history_outcome(history) == result;
    }
    pw_move moves[PW_MOVES_MAX];
    int count = pw_moves(pw_history_game(history), pw_history_now(history), moves);
    bool winning = result == PW_WIN;
    bool ends = !winning;
    for (int i = 0; i < count && ends != winning; i++) {
        require(pw_history_play(history, moves[i], NULL));
        ends = ends_within(history, winning ? PW_LOSS : PW_WIN, plies - 1);
        pw_history_undo(history);
    }
    return ends;
}

static pw_value brute_force(pw_history *history, int depth) {
    for (int plies = 0; plies <= depth; plies++) {
        for (pw_result result = PW_WIN; result <= PW_LOSS; result++) {
            if (ends_within(history, result, plies)) {
                return (pw_value){result, (uint32_t)plies};
            }
        }
    }
    return (pw_value){PW_DRAW, 0};
}

/* Where the repeater loses, no game outlasts the states. Otherwise no win in these graphs is longer
 * than there are nodes. */
static int full_depth(const pw_history *history) {
    return pw_history_game(history)->repetition == PW_REPEATER_LOSES ? 2 * NODES : NODES;
}

static int64_t rank_of_move(pw_history *history, pw_move move) {
    require(pw_history_play(history, move, NULL));
    pw_value value = pw_value_before(brute_force(history, full_depth(history) - 1));
    pw_history_undo(history);
    return pw_value_rank(value);
}

static void keep_score(void *context, const pw_thought *thought) {
    *(int *)context = thought->score;
}

static void check_search(pw_player *search, pw_history *history, pw_value truth) {
    pw_error error;
    pw_move move;
    int score = 0;
    pw_limits limits = {.depth = full_depth(history), .think = keep_score, .context = &score};
    require_ok(pw_player_choose(search, history, &limits, &move, &error));
    int proven = PW_SCORE_WIN - (int)truth.plies;
    assert_int_equal(score, truth.result == PW_WIN    ? proven
                            : truth.result == PW_LOSS ? -proven
                                                      : 0);
    assert_true(rank_of_move(history, move) == pw_value_rank(truth));
}

static void check_perfect(pw_player *perfect, pw_history *history, pw_value truth) {
    pw_error error;
    pw_analysis best;
    require_ok(pw_perfect_moves(perfect, history, &(pw_limits){0}, &best, &error));
    assert_true(pw_value_rank(best.value) == pw_value_rank(truth));
    for (int i = 0; i < best.count; i++) {
        assert_true(rank_of_move(history, best.moves[i].move) == pw_value_rank(truth));
    }
}

/* Shies from ending the game, so that positions get the time to come again. */
static void wander(pw_player *random, pw_history *history) {
    for (int tries = 3; tries > 0; tries--) {
        pw_move move;
        require(pw_player_choose(random, history, NULL, &move, NULL));
        require(pw_history_play(history, move, NULL));
        if (tries == 1 || pw_history_winner(history) == PW_NOT_OVER) {
            return;
        }
        pw_history_undo(history);
    }
}

/* Returns in how many positions the history had changed the value. */
static int check_walks(const pw_game *game, pw_table *table) {
    pw_error error;
    pw_player_options options = {.table = table, .seed = game->revision};
    pw_player *perfect = pw_player_open(game, "perfect", &options, &error);
    pw_player *search = pw_player_open(game, "search", &options, &error);
    pw_player *random = pw_player_open(game, "random", &options, &error);
    pw_history *history = pw_history_new(game, NULL, &error);
    require_ok(perfect && search && random && history);
    int changed = 0;
    for (int walk = 0; walk < WALKS; walk++) {
        while (pw_history_winner(history) == PW_NOT_OVER &&
               pw_history_plies(history) < WALK_PLIES) {
            pw_value truth = brute_force(history, full_depth(history));
            pw_value told;
            require_ok(pw_table_value(table, pw_history_now(history), &told, &error));
            changed += pw_value_rank(told) != pw_value_rank(truth);
            check_perfect(perfect, history, truth);
            check_search(search, history, truth);
            wander(random, history);
        }
        while (pw_history_undo(history)) {
        }
    }
    pw_history_free(history);
    pw_player_close(perfect);
    pw_player_close(search);
    pw_player_close(random);
    return changed;
}

static void check_graphs(char rule) {
    char folder[PW_PATH_MAX];
    make_scratch(folder);
    int changed = 0;
    for (int seed = 0; seed < GRAPHS; seed++) {
        pw_error error;
        char variant[16];
        snprintf(variant, sizeof variant, "%c%d", rule, seed);
        pw_game *game = pw_game_create(setup, variant, &error);
        require_ok(game);
        pw_table *table =
            pw_table_obtain(game, &(pw_solve_options){.directory = folder, .threads = 1}, &error);
        require_ok(table);
        changed += check_walks(game, table);
        pw_table_close(table);
        pw_game_close(game);
    }
    remove_scratch(folder);
    assert_true(changed >= 20);
}

TEST(players_are_exact_where_the_third_time_draws) {
    check_graphs('d');
}

TEST(players_are_exact_where_the_repeater_loses) {
    check_graphs('l');
}

TEST(players_are_exact_where_a_repetition_ignores_the_side_to_move) {
    check_graphs('b');
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(players_are_exact_where_the_third_time_draws),
        cmocka_unit_test(players_are_exact_where_the_repeater_loses),
        cmocka_unit_test(players_are_exact_where_a_repetition_ignores_the_side_to_move),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
