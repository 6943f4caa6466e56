/* A machine in the least game that can repeat: the first side may win, lose, or wait for the
 * second side to hand the move back. */
#include "support/support.h"

#include <math.h>
#include <plywise/matchbox.h>
#include <stdio.h>
#include <string.h>

/* A move is the place that it leads to. */
enum { START, WAIT, WIN, LOSE };
static const char *const NAMES[] = {"back", "wait", "win", "lose"};

static int place_of(const void *state) {
    return *(const uint8_t *)state;
}

static void apply(const pw_game *game, void *state, pw_move move) {
    (void)game;
    *(uint8_t *)state = (uint8_t)move;
}

static void start(const pw_game *game, void *state) {
    apply(game, state, START);
}

static int turn(const pw_game *game, const void *state) {
    (void)game;
    return place_of(state) != START;
}

static pw_result outcome(const pw_game *game, const void *state) {
    (void)game;
    return place_of(state) == WIN ? PW_LOSS : place_of(state) == LOSE ? PW_WIN : PW_UNDECIDED;
}

static int moves(const pw_game *game, const void *state, pw_move *list) {
    int count = turn(game, state) ? 1 : 3;
    for (int i = 0; i < count; i++) {
        list[i] = count == 1 ? START : WAIT + i;
    }
    return count;
}

static void move_name(const pw_game *game, const void *state, pw_move move, char *text) {
    (void)game, (void)state;
    snprintf(text, PW_MOVE_TEXT_MAX, "%s", NAMES[move]);
}

static void format(const pw_game *game, const void *state, char *text) {
    move_name(game, state, (pw_move)place_of(state), text);
}

static bool parse(const pw_game *game, const char *text, void *state, pw_error *error) {
    for (pw_move place = START; place <= LOSE; place++) {
        if (strcmp(text, NAMES[place]) == 0) {
            apply(game, state, place);
            return true;
        }
    }
    return pw_fail(error, PW_ERROR_INPUT, "no such place");
}

static bool setup(pw_game *game, const char *variant, pw_error *error) {
    (void)variant, (void)error;
    *game = (pw_game){.name = "waiting",
                      .state_size = 1,
                      .start = start,
                      .turn = turn,
                      .outcome = outcome,
                      .moves = moves,
                      .apply = apply,
                      .parse = parse,
                      .format = format,
                      .move_name = move_name};
    return true;
}

static pw_matchbox_figures after_game(pw_matchbox *machine, pw_table *table, const char *list) {
    pw_error error;
    pw_record record;
    pw_matchbox_figures figures;
    require_ok(pw_record_parse(pw_matchbox_game(machine), list, &record, &error));
    require_ok(pw_matchbox_learn(machine, record.history, 0, PW_NOT_OVER, NULL, &error));
    require_ok(pw_matchbox_assess(machine, table, &figures, &error));
    pw_history_free(record.history);
    return figures;
}

TEST(a_machine_that_may_repeat_is_unbeatable_before_it_is_perfect) {
    pw_error error;
    pw_game *game = pw_game_create(setup, "", &error);
    require_ok(game);
    pw_table *table = shared_table(game);
    pw_matchbox_settings settings = {PW_FIRST_SIDE, PW_REWARD, .draw = -1, .loss = -1};
    memcpy(settings.beads, pw_matchbox_defaults(PW_PUNISH).beads, sizeof settings.beads);
    pw_matchbox *machine = pw_matchbox_new(game, &settings, &error);
    require_ok(machine);

    pw_matchbox_figures figures = after_game(machine, table, "win");
    assert_int_equal(figures.losing_beads, 1);
    assert_int_equal(figures.unbeatable, PW_KNOWN_FALSE);
    assert_true(isnan(figures.now.loss_to_random));

    figures = after_game(machine, table, "lose");
    assert_int_equal(figures.unbeatable_after, 2);
    assert_true(figures.now.loss_to_best == 0);
    assert_int_equal(figures.perfect, PW_KNOWN_FALSE);

    figures = after_game(machine, table, "wait back wait back");
    assert_int_equal(figures.now.draws, 1);
    assert_int_equal(figures.beads, 1);
    assert_int_equal(figures.unbeatable_after, 2);
    assert_int_equal(figures.perfect, PW_KNOWN_TRUE);

    pw_matchbox_free(machine);
    pw_table_close(table);
    pw_game_close(game);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_machine_that_may_repeat_is_unbeatable_before_it_is_perfect),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
