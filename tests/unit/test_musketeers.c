/* Three Musketeers: its rules, its index and its known figures. */
#include "base/random.h"
#include "games/musketeers/musketeers.h"
#include "support/support.h"
#include "table/tiers.h"

static void assert_ended(const pw_game *game, const char *text, pw_result result, const char *why) {
    pw_state state = position(game, text);
    assert_int_equal(game->outcome(game, &state), result);
    assert_string_equal(game->ending(game, &state), why);
}

TEST(a_line_is_tested_before_a_lack_of_moves) {
    pw_game *game = open_game("musketeers");
    assert_ended(game, "M O.O.O ..... ..... ..... .....", PW_LOSS,
                 "the musketeers stand in a line");
    assert_ended(game, "E ....O ....O ..... ..... ....O", PW_WIN, "the musketeers stand in a line");
    assert_ended(game, "M O.... .O... ..O.. ..... ....X", PW_WIN, "no musketeer can move");
    assert_ended(game, "E XO... O.... ..O.. ..... .....", PW_LOSS, "no enemy can move");
    /* The end of one row is not next to the start of the next. */
    assert_ended(game, "M ....O X.... ..O.. ..... O....", PW_WIN, "no musketeer can move");
    pw_game_close(game);
}

TEST(positions_are_read_as_people_type_them) {
    pw_game *game = open_game("musketeers");
    const char *forms[] = {"start", "m xxxxo/xxxxx/xxoxx/xxxxx/oxxxx\r\n",
                           "MXXXXOXXXXXXXOXXXXXXXOXXXX"};
    for (size_t i = 0; i < COUNT(forms); i++) {
        pw_state state = position(game, forms[i]);
        char text[PW_POSITION_TEXT_MAX];
        game->format(game, &state, text);
        assert_string_equal(text, "M XXXXO XXXXX XXOXX XXXXX OXXXX");
    }
    pw_game_close(game);
}

TEST(impossible_positions_are_refused_with_the_reason) {
    pw_game *game = open_game("musketeers");
    const char *cases[][2] = {
        {"M XXXXO XXXXX XXOXX XXXXX OXXXO", "three musketeers (O), not 4"},
        {"E ..... ..... ..... ..... .....", "three musketeers (O), not 0"},
        {"XXXXO XXXXX XXOXX XXXXX OXXXX", "side to move"},
        {"M XXXXO XXXXX XXOXX XXXXX OXXX", "row 5 should have 5 squares, not 4"},
    };
    for (size_t i = 0; i < COUNT(cases); i++) {
        assert_position_refused(game, cases[i][0], cases[i][1]);
    }
    pw_game_close(game);
}

TEST(illegal_moves_are_refused_with_the_reason) {
    pw_game *game = open_game("musketeers");
    const char *cases[][3] = {
        {"M XXXO. XXXXX XXOXX XXXXX OXXXX", "a1-a2", "musketeers are to move"},
        {"M XXXO. XXXXX XXOXX XXXXX OXXXX", "d1-e1", "no enemy on e1"},
        {"M XXXO. XXXXX XXOXX XXXXX OXXXX", "c3-d4", "one square up"},
        {"E XXXO. XXXXX XXOXX XXXXX OXXXX", "d1-e1", "enemies are to move"},
        {"E XXXO. XXXXX XXOXX XXXXX OXXXX", "c1-d1", "d1 is occupied"},
        {"E XXXO. XXXXX XXOXX XXXXX OXXXX", "a2-e1", "one square up"},
        {"E XXXO. XXXXX XXOXX XXXXX OXXXX", "e2-f2", "from a1 to e5"},
    };
    for (size_t i = 0; i < COUNT(cases); i++) {
        pw_state state = position(game, cases[i][0]);
        pw_move move;
        pw_error error;
        assert_false(pw_parse_move(game, &state, cases[i][1], &move, &error));
        assert_contains(error.message, cases[i][2]);
    }
    pw_game_close(game);
}

TEST(there_are_319_placements_up_to_symmetry) {
    pw_game *game = open_game("musketeers");
    int placements = 0;
    for (int code = 0; code < SQUARES * SQUARES * SQUARES; code++) {
        int a = code % SQUARES, b = code / SQUARES % SQUARES, c = code / SQUARES / SQUARES;
        musketeers state = {{1U << a | 1U << b | 1U << c, 0}, MUSKETEERS};
        musketeers canonical;
        placements += a < b && b < c && pw_canonical(game, &state, &canonical) == 0;
    }
    assert_int_equal(placements, 319);
    pw_game_close(game);
}

/* Random play seldom reaches the corners of the index, so this draws from all positions. */
static musketeers any_position(pw_random *random) {
    musketeers state = {.turn = (uint32_t)pw_random_below(random, 2)};
    while (__builtin_popcount(state.pieces[MUSKETEERS]) < 3) {
        state.pieces[MUSKETEERS] |= 1U << pw_random_below(random, SQUARES);
    }
    for (uint64_t draws = pw_random_below(random, 80); draws > 0; draws--) {
        state.pieces[ENEMIES] |= 1U << pw_random_below(random, SQUARES);
    }
    state.pieces[ENEMIES] &= ~state.pieces[MUSKETEERS];
    return state;
}

TEST(a_slot_holds_a_position_and_its_images_alone) {
    pw_game *game = open_game("musketeers");
    pw_random random = {1};
    for (int i = 0; i < 50000; i++) {
        musketeers state = any_position(&random);
        if (game->outcome(game, &state) != PW_UNDECIDED) {
            continue;
        }
        musketeers image, found, canonical[2];
        game->transform(game, &state, i % SYMMETRIES, &image);
        uint64_t slot = game->index(game, &state);
        assert_int_equal(game->index(game, &image), slot);
        require(game->position_at(game, game->tier(game, &state), slot, &found));
        pw_canonical(game, &state, &canonical[0]);
        pw_canonical(game, &found, &canonical[1]);
        assert_memory_equal(&canonical[0], &canonical[1], sizeof state);
    }
    pw_game_close(game);
}

static pw_value value_in(pw_table *table, const void *state) {
    pw_value value;
    pw_error error;
    require_ok(pw_table_value(table, state, &value, &error));
    return value;
}

/* From an independent solver. */
TEST(known_values) {
    const struct {
        const char *text;
        pw_value value;
    } cases[] = {
        {"start", {PW_LOSS, 33}},
        {"E XXXO. XXXXX XXOXX XXXXX OXXXX", {PW_WIN, 32}},
        {"M .X.X. XXXXX OX.OX O.X.. XX.X.", {PW_LOSS, 19}},
        {"M ....X .XO.. ..O.. .X.OX ....X", {PW_WIN, 9}},
        {"M X.OXX XXXX. XXXXO XXOXX XXX.X", {PW_LOSS, 25}},
    };
    pw_game *game = open_game("musketeers");
    pw_table *table = shared_table(game);
    for (size_t i = 0; i < COUNT(cases); i++) {
        pw_state state = position(game, cases[i].text);
        assert_value(value_in(table, &state), cases[i].value.result, cases[i].value.plies);
    }
    assert_in_range(pw_table_bytes(table), 1, 330000000);
    pw_table_close(table);
    pw_game_close(game);
}

TEST(stored_values_follow_from_the_plain_rules) {
    pw_game *game = open_game("musketeers");
    pw_table *table = shared_table(game);
    pw_random random = {2};
    for (int i = 0; i < 1000; i++) {
        musketeers state = any_position(&random);
        state.turn = ENEMIES;
        pw_move moves[PW_MOVES_MAX];
        int64_t best = INT64_MIN;
        for (int move = pw_moves(game, &state, moves); move-- > 0;) {
            musketeers child;
            pw_child(game, &state, moves[move], &child);
            int64_t rank = pw_value_rank(pw_value_before(value_in(table, &child)));
            best = rank > best ? rank : best;
        }
        assert_true(best == INT64_MIN || best == pw_value_rank(value_in(table, &state)));
    }
    pw_table_close(table);
    pw_game_close(game);
}

/* Every second ply takes an enemy, so only tiers with 19 or more can hold a distance of 38. */
TEST(the_longest_distance_is_39) {
    pw_game *game = open_game("musketeers");
    pw_table *table = shared_table(game);
    uint32_t longest = 0;
    for (uint32_t number = 2 * 19; number < game->tiers; number++) {
        pw_tier tier;
        pw_error error;
        require_ok(pw_table_read_tier(table, number, 1, &tier, &error));
        for (uint64_t slot = 0; slot < tier.count; slot++) {
            musketeers state;
            if (pw_tier_value(&tier, slot).plies < 38 ||
                !game->position_at(game, number, slot, &state)) {
                continue;
            }
            assert_int_equal(pw_tier_value(&tier, slot).plies, 38);
            pw_move unmoves[PW_MOVES_MAX];
            for (int i = game->unmoves(game, &state, unmoves); i-- > 0;) {
                musketeers parent = state;
                game->unapply(game, &parent, unmoves[i]);
                uint32_t plies = value_in(table, &parent).plies;
                longest = plies > longest ? plies : longest;
            }
        }
        pw_tier_free(&tier);
    }
    assert_int_equal(longest, 39);
    pw_table_close(table);
    pw_game_close(game);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_line_is_tested_before_a_lack_of_moves),
        cmocka_unit_test(positions_are_read_as_people_type_them),
        cmocka_unit_test(impossible_positions_are_refused_with_the_reason),
        cmocka_unit_test(illegal_moves_are_refused_with_the_reason),
        cmocka_unit_test(there_are_319_placements_up_to_symmetry),
        cmocka_unit_test(a_slot_holds_a_position_and_its_images_alone),
        cmocka_unit_test(known_values),
        cmocka_unit_test(stored_values_follow_from_the_plain_rules),
        cmocka_unit_test(the_longest_distance_is_39),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
