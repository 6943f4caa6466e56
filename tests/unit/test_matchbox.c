#include "support/support.h"

#include <math.h>
#include <plywise/matchbox.h>
#include <string.h>

static pw_matchbox *build(const pw_game *game, pw_learning_rule rule, pw_sides sides, bool apart) {
    pw_matchbox_settings settings = pw_matchbox_defaults(rule);
    settings.sides = sides;
    settings.mirrors_apart = apart;
    pw_error error;
    pw_matchbox *machine = pw_matchbox_new(game, &settings, &error);
    require_ok(machine);
    return machine;
}

static void train(pw_matchbox *machine, uint64_t games, uint64_t seed) {
    pw_error error;
    pw_player *random =
        pw_player_open(pw_matchbox_game(machine), "random", &(pw_player_options){0}, &error);
    require_ok(random);
    pw_training training = {.games = games, .seed = seed, .opponent = random};
    require_ok(pw_matchbox_train(machine, &training, &error));
    pw_player_close(random);
}

static pw_matchbox_figures assess(pw_matchbox *machine, pw_table *table) {
    pw_error error;
    pw_matchbox_figures figures;
    require_ok(pw_matchbox_assess(machine, table, &figures, &error));
    return figures;
}

static int boxes_of_step(const pw_matchbox *machine, int step) {
    int count = 0;
    for (pw_box box; pw_matchbox_box(machine, step, count + 1, &box);) {
        count++;
    }
    return count;
}

static pw_history *replay(const pw_game *game, const char *moves) {
    pw_error error;
    pw_record record;
    require_ok(pw_record_parse(game, moves, &record, &error));
    return record.history;
}

static pw_lesson learn(pw_matchbox *machine, const char *moves, int side, pw_winner winner) {
    pw_history *history = replay(pw_matchbox_game(machine), moves);
    pw_error error;
    pw_lesson lesson;
    require_ok(pw_matchbox_learn(machine, history, side, winner, &lesson, &error));
    pw_history_free(history);
    return lesson;
}

static pw_bead_draw draw_in(pw_matchbox *machine, const pw_history *history, uint64_t seed) {
    pw_error error;
    pw_bead_draw draw;
    require_ok(pw_matchbox_draw(machine, history, seed, &draw, &error));
    return draw;
}

static uint32_t beads_for(pw_matchbox *machine, const char *moves, const char *move) {
    const pw_game *game = pw_matchbox_game(machine);
    pw_history *history = replay(game, moves);
    pw_box box = draw_in(machine, history, 0).box;
    pw_history_free(history);
    for (int i = 0; i < box.count; i++) {
        char name[PW_MOVE_TEXT_MAX];
        game->move_name(game, box.state, box.moves[i], name);
        if (strcmp(name, move) == 0) {
            return box.beads[i];
        }
    }
    fail_msg("no bead for %s", move);
    return 0;
}

TEST(hexapawn_has_its_known_boxes) {
    pw_game *game = open_game("hexapawn");
    pw_table *table = shared_table(game);
    pw_matchbox *shared = build(game, PW_PUNISH, PW_SECOND_SIDE, false);
    pw_matchbox *apart = build(game, PW_PUNISH, PW_SECOND_SIDE, true);
    pw_matchbox_figures figures = assess(shared, table);
    assert_int_equal(figures.boxes, 19);
    assert_int_equal(figures.beads, 47);
    assert_int_equal(figures.losing_beads, 17);
    assert_int_equal(figures.perfect, PW_KNOWN_FALSE);
    assert_int_equal(assess(apart, table).boxes, 37);
    assert_int_equal(assess(apart, NULL).losing_beads, -1);
    assert_int_equal(assess(apart, NULL).perfect, PW_NOT_KNOWN);
    pw_matchbox_free(shared);
    pw_matchbox_free(apart);
    pw_table_close(table);
    pw_game_close(game);
}

TEST(menace_has_304_boxes_and_none_for_the_ninth_ply) {
    pw_game *game = open_game("tictactoe");
    pw_matchbox *machine = build(game, PW_REWARD, PW_FIRST_SIDE, false);
    const int counts[] = {1, 12, 108, 183};
    assert_int_equal(pw_matchbox_steps(machine), 7);
    for (int turn = 0; turn < 4; turn++) {
        pw_box box;
        assert_int_equal(boxes_of_step(machine, 2 * turn + 1), counts[turn]);
        require(pw_matchbox_box(machine, 2 * turn + 1, 1, &box));
        assert_int_equal(box.beads[0], 4 - turn);
    }
    train(machine, 500, 1);
    assert_int_equal(assess(machine, NULL).boxes, 304);
    pw_matchbox_free(machine);
    pw_game_close(game);
}

TEST(punishing_needs_at_most_17_losses_and_spares_winning_beads) {
    pw_game *game = open_game("hexapawn");
    pw_table *table = shared_table(game);
    for (uint64_t seed = 0; seed < 200; seed++) {
        pw_matchbox *machine = build(game, PW_PUNISH, PW_SECOND_SIDE, false);
        pw_matchbox_figures figures = assess(machine, table);
        while (figures.unbeatable == PW_KNOWN_FALSE) {
            require(figures.now.games < 5000);
            assert_int_equal(figures.unbeatable_after, -1);
            train(machine, 1, seed);
            figures = assess(machine, table);
            assert_int_equal(figures.beads - figures.losing_beads, 47 - 17);
            assert_int_equal(figures.beads, 47 - figures.now.losses);
        }
        assert_in_range(figures.now.losses, 1, 17);
        assert_int_equal(figures.unbeatable_after, figures.now.games);
        assert_int_equal(figures.perfect, PW_KNOWN_TRUE);
        train(machine, 200, seed);
        pw_matchbox_figures later = assess(machine, table);
        assert_int_equal(later.now.losses, figures.now.losses);
        assert_int_equal(later.unbeatable_after, figures.unbeatable_after);
        pw_matchbox_free(machine);
    }
    pw_table_close(table);
    pw_game_close(game);
}

TEST(an_empty_box_resigns_and_costs_the_bead_before_it) {
    pw_game *game = open_game("hexapawn");
    pw_matchbox *machine = build(game, PW_PUNISH, PW_SECOND_SIDE, false);
    assert_int_equal(learn(machine, "a1-a2 b3-a2 b1-a2 c3-c2", 1, PW_NOT_OVER).count, 0);
    pw_lesson lesson = learn(machine, "b1-b2 a3-a2 c1-c2 c3-b2 c2-c3", 1, PW_NOT_OVER);
    assert_int_equal(lesson.count, 1);
    assert_int_equal(lesson.changes[0].ply, 3);
    assert_int_equal(lesson.changes[0].change, -1);
    assert_int_equal(beads_for(machine, "b1-b2 a3-a2 c1-c2", "c3-b2"), 0);
    assert_int_equal(beads_for(machine, "b1-b2 c3-c2 a1-a2", "a3-b2"), 0);
    assert_int_equal(beads_for(machine, "b1-b2", "a3-a2"), 1);

    learn(machine, "b1-b2 a3-a2 c1-c2 b3-c2", 1, PW_FIRST);
    pw_history *history = replay(game, "b1-b2 a3-a2 c1-c2");
    assert_int_equal(draw_in(machine, history, 0).move, PW_RESIGN);
    learn(machine, "b1-b2 a3-a2 c1-c2", 1, PW_FIRST);
    assert_int_equal(beads_for(machine, "b1-b2", "a3-a2"), 0);
    assert_int_equal(beads_for(machine, "b1-b2", "c3-c2"), 1);
    pw_history_free(history);
    pw_matchbox_free(machine);
    pw_game_close(game);
}

TEST(rewards_change_every_bead_that_was_drawn) {
    pw_game *game = open_game("tictactoe");
    pw_matchbox *machine = build(game, PW_REWARD, PW_FIRST_SIDE, false);
    assert_int_equal(learn(machine, "a1 a2 b1 b2 c1", 0, PW_NOT_OVER).count, 3);
    assert_int_equal(beads_for(machine, "", "a1"), 4 + 3);
    assert_int_equal(beads_for(machine, "c3 c2", "b3"), 3 + 3);
    assert_int_equal(learn(machine, "b2 a1 a3 c1 b1 b3 a2 c2 c3", 0, PW_NOT_OVER).count, 4);
    assert_int_equal(beads_for(machine, "", "b2"), 4 + 1);
    for (int i = 0; i < 5; i++) {
        learn(machine, "b1 a1 b2 a2 c3 a3", 0, PW_NOT_OVER);
    }
    assert_int_equal(beads_for(machine, "", "b1"), 0);
    pw_matchbox_free(machine);
    pw_game_close(game);
}

TEST(beads_are_drawn_by_their_number) {
    pw_game *game = open_game("hexapawn");
    pw_matchbox *machine = build(game, PW_REWARD, PW_FIRST_SIDE, false);
    learn(machine, "b1-b2", 0, PW_FIRST);
    learn(machine, "c1-c2", 0, PW_SECOND);
    pw_history *history = replay(game, "");
    double shares[3] = {0};
    for (uint64_t seed = 0; seed < 20000; seed++) {
        shares[draw_in(machine, history, seed).bead] += 1 / 20000.0;
    }
    assert_float_equal(shares[0], 4 / 14.0, 0.015);
    assert_float_equal(shares[1], 7 / 14.0, 0.015);
    pw_history_free(history);
    pw_matchbox_free(machine);
    pw_game_close(game);
}

/* The chance of losing over the whole tree of games, with no map and no symmetry. */
static double loss_by_tree(pw_matchbox *machine, pw_history *history, int side, bool best) {
    const pw_game *game = pw_matchbox_game(machine);
    if (pw_history_winner(history) != PW_NOT_OVER) {
        return pw_history_winner(history) == 1 - side;
    }
    bool own_turn = game->turn(game, pw_history_now(history)) == side;
    pw_move moves[PW_MOVES_MAX];
    int count = pw_moves(game, pw_history_now(history), moves);
    double sum = 0, total = 0, most = 0;
    for (int i = 0; i < count; i++) {
        pw_box box = own_turn ? draw_in(machine, history, 0).box : (pw_box){0};
        double weight = box.step ? box.beads[i] : 1;
        require(pw_history_play(history, box.step ? box.moves[i] : moves[i], NULL));
        double loss = weight > 0 ? loss_by_tree(machine, history, side, best) : 0;
        pw_history_undo(history);
        sum += weight * loss;
        total += weight;
        most = fmax(most, loss);
    }
    return best && !own_turn ? most : total > 0 ? sum / total : 1;
}

TEST(chances_agree_with_the_whole_tree_of_games) {
    const char *const names[] = {"hexapawn", "hexapawn:4x3", "hexapawn:3x4", "tictactoe"};
    for (size_t i = 0; i < COUNT(names); i++) {
        pw_game *game = open_game(names[i]);
        pw_history *history = replay(game, "");
        for (int kind = 0; kind < (i < 3 ? 8 : 1); kind++) {
            int side = kind >> 1 & 1;
            pw_matchbox *machine =
                build(game, kind & 1 ? PW_PUNISH : PW_REWARD, 1 << side, kind & 4);
            train(machine, 40, (uint64_t)kind);
            pw_curve_point now = assess(machine, NULL).now;
            assert_true(fabs(now.loss_to_random - loss_by_tree(machine, history, side, false)) <
                        1e-12);
            assert_true(fabs(now.loss_to_best - loss_by_tree(machine, history, side, true)) <
                        1e-12);
            pw_matchbox_free(machine);
        }
        pw_history_free(history);
        pw_game_close(game);
    }
}

TEST(a_lost_side_gives_up_and_is_perfect_all_the_same) {
    pw_game *game = open_game("hexapawn");
    pw_table *table = shared_table(game);
    pw_matchbox *white = build(game, PW_PUNISH, PW_FIRST_SIDE, false);
    pw_matchbox *black = build(game, PW_PUNISH, PW_SECOND_SIDE, false);
    pw_error error;
    require_ok(pw_matchbox_train(white, &(pw_training){.games = 500, .rival = black}, &error));
    pw_matchbox_figures figures = assess(white, table);
    assert_true(figures.now.loss_to_random == 1);
    assert_int_equal(figures.unbeatable, PW_KNOWN_FALSE);
    assert_int_equal(figures.perfect, PW_KNOWN_TRUE);
    assert_int_equal(assess(black, table).now.wins, figures.now.losses);
    assert_int_equal(assess(black, table).beads, 47 - figures.now.wins);
    pw_matchbox_free(white);
    pw_matchbox_free(black);
    pw_table_close(table);
    pw_game_close(game);
}

TEST(the_curve_stays_short_and_even) {
    pw_game *game = open_game("hexapawn");
    pw_matchbox *machine = build(game, PW_PUNISH, PW_SECOND_SIDE, false);
    pw_curve_point points[PW_CURVE_MAX];
    assert_int_equal(pw_matchbox_curve(machine, points), 1);
    train(machine, 200, 1);
    assert_int_equal(pw_matchbox_curve(machine, points), 201);
    train(machine, 9801, 1);
    int count = pw_matchbox_curve(machine, points);
    assert_in_range(count, 100, PW_CURVE_MAX);
    for (int i = 0; i < count; i++) {
        assert_int_equal(points[i].games, i < count - 1 ? 64 * i : 10001);
        assert_int_equal(points[i].wins + points[i].losses, points[i].games);
    }
    assert_true(points[0].loss_to_best == 0.875 && points[count - 1].loss_to_best == 0);
    pw_matchbox_free(machine);
    pw_game_close(game);
}

TEST(a_big_board_makes_boxes_on_first_use_and_guesses_nothing) {
    pw_game *game = open_game("hexapawn:9x9");
    pw_matchbox *machine = build(game, PW_PUNISH, PW_SECOND_SIDE, false);
    assert_int_equal(pw_matchbox_steps(machine), 0);
    train(machine, 20, 1);
    pw_matchbox_figures figures = assess(machine, NULL);
    assert_false(figures.listed);
    assert_in_range(figures.boxes, 100, 20 * 64);
    assert_in_range(boxes_of_step(machine, 2), 2, 5);
    assert_true(isnan(figures.now.loss_to_random) && isnan(figures.now.loss_to_best));
    assert_int_equal(figures.unbeatable, PW_KNOWN_FALSE);
    assert_int_equal(figures.perfect, PW_NOT_KNOWN);
    pw_matchbox_free(machine);
    pw_game_close(game);
}

TEST(a_full_machine_plays_on_and_blames_no_earlier_bead) {
    pw_game *game = open_game("hexapawn:9x9");
    pw_matchbox *machine = build(game, PW_PUNISH, PW_BOTH_SIDES, true);
    pw_error error;
    require_ok(pw_matchbox_train(machine, &(pw_training){.games = 9000, .rival = machine}, &error));
    pw_matchbox_figures full = assess(machine, NULL);
    assert_true(full.full);
    assert_int_equal(full.boxes, PW_BOXES_MAX);
    train(machine, 50, 1);
    pw_matchbox_figures later = assess(machine, NULL);
    assert_true(later.now.losses > full.now.losses);
    assert_int_equal(later.beads, full.beads);
    pw_matchbox_free(machine);
    pw_game_close(game);
}

TEST(bead_colours_all_differ) {
    for (int a = 0; a < PW_MOVES_MAX; a++) {
        pw_bead_colour first = pw_bead_colour_at(a);
        for (int b = 0; b < a; b++) {
            pw_bead_colour second = pw_bead_colour_at(b);
            assert_true(strcmp(first.name, second.name) != 0 &&
                        strcmp(first.mark, second.mark) != 0);
        }
    }
}

TEST(sides_and_rules_have_names) {
    pw_sides sides;
    pw_learning_rule rule;
    assert_true(pw_sides_named(" Both", &sides));
    assert_true(pw_rule_named("REWARD", &rule));
    assert_string_equal(pw_sides_name(sides), "both");
    assert_string_equal(pw_rule_name(rule), "reward");
    assert_false(pw_sides_named("third", &sides) || pw_rule_named(NULL, &rule));
}

TEST(a_machine_tells_what_a_table_would_be_to_it) {
    pw_game *small = open_game("hexapawn"), *repeating = open_game("pousse:5");
    pw_matchbox *listed = build(small, PW_PUNISH, PW_SECOND_SIDE, false);
    pw_matchbox *unlisted = build(repeating, PW_PUNISH, PW_SECOND_SIDE, false);
    assert_true(pw_matchbox_uses_table(small) && pw_matchbox_game_is_small(listed));
    assert_false(pw_matchbox_uses_table(repeating) || pw_matchbox_game_is_small(unlisted));
    pw_matchbox_free(listed);
    pw_matchbox_free(unlisted);
    pw_game_close(small);
    pw_game_close(repeating);
}

TEST(a_lost_side_is_given_up_and_callers_of_the_release_are_not_told) {
    pw_error error;
    pw_game *game = open_game("hexapawn");
    pw_matchbox *machine = build(game, PW_PUNISH, PW_BOTH_SIDES, false);
    assert_int_equal(assess(machine, NULL).given_up, 0);
    train(machine, 4000, 1);
    assert_int_equal(pw_matchbox_score(machine).games, 4000);
    pw_matchbox_figures figures = assess(machine, NULL);
    assert_int_equal(figures.given_up, PW_FIRST_SIDE);
    assert_true(figures.now.loss_to_best == 0.5 && figures.next_loss_to_best == 1);

    figures = (pw_matchbox_figures){.given_up = PW_BOTH_SIDES};
    require_ok((pw_matchbox_assess)(machine, NULL, &figures, &error));
    assert_true(figures.now.games == 4000 && figures.given_up == PW_BOTH_SIDES);
    pw_matchbox_free(machine);
    pw_game_close(game);
}

TEST(settings_of_a_later_version_are_taken_unless_they_are_set) {
    pw_error error;
    pw_game *game = open_game("hexapawn");
    struct {
        pw_matchbox_settings known;
        int later;
    } settings = {(pw_matchbox_defaults)(PW_REWARD), 1};
    assert_null(pw_matchbox_new_sized(sizeof settings, game, &settings.known, &error));
    settings.later = 0;
    pw_matchbox *machine = pw_matchbox_new_sized(sizeof settings, game, &settings.known, &error);
    require_ok(machine);
    assert_int_equal((pw_matchbox_settings_of)(machine).beads[0], 4);
    pw_matchbox_free(machine);
    pw_game_close(game);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(hexapawn_has_its_known_boxes),
        cmocka_unit_test(menace_has_304_boxes_and_none_for_the_ninth_ply),
        cmocka_unit_test(punishing_needs_at_most_17_losses_and_spares_winning_beads),
        cmocka_unit_test(an_empty_box_resigns_and_costs_the_bead_before_it),
        cmocka_unit_test(rewards_change_every_bead_that_was_drawn),
        cmocka_unit_test(beads_are_drawn_by_their_number),
        cmocka_unit_test(chances_agree_with_the_whole_tree_of_games),
        cmocka_unit_test(a_lost_side_gives_up_and_is_perfect_all_the_same),
        cmocka_unit_test(the_curve_stays_short_and_even),
        cmocka_unit_test(a_big_board_makes_boxes_on_first_use_and_guesses_nothing),
        cmocka_unit_test(a_full_machine_plays_on_and_blames_no_earlier_bead),
        cmocka_unit_test(bead_colours_all_differ),
        cmocka_unit_test(sides_and_rules_have_names),
        cmocka_unit_test(a_machine_tells_what_a_table_would_be_to_it),
        cmocka_unit_test(a_lost_side_is_given_up_and_callers_of_the_release_are_not_told),
        cmocka_unit_test(settings_of_a_later_version_are_taken_unless_they_are_set),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
