#include "base/random.h"
#include "support/support.h"
#include "table/tiers.h"

#include <plywise/history.h>

static int open_dobutsu(void **game) {
    *game = open_game("dobutsu");
    return 0;
}

static int close_dobutsu(void **game) {
    pw_game_close(*game);
    return 0;
}

static void assert_reads_as(const pw_game *game, const char *text, const char *plain) {
    char written[PW_POSITION_TEXT_MAX];
    pw_state state = position(game, text);
    game->format(game, &state, written);
    assert_string_equal(written, plain);
}

static void move_sequences_are_as_published(void **game) {
    const uint64_t counts[] = {4, 17, 123, 976, 8122, 71677};
    pw_error error;
    pw_history *history = pw_history_new(*game, NULL, &error);
    for (int depth = 1; depth <= (int)COUNT(counts); depth++) {
        uint64_t count;
        require_ok(history && pw_perft(history, depth, &count, &error));
        assert_int_equal(count, counts[depth - 1]);
    }
    pw_history_free(history);
}

static void positions_are_read_in_three_notations(void **game) {
    const char *const starts[] = {
        "s gle -c- -C- ELG -",      "Sgle-c--C-ELG",         "S / gle / .c. / .C. / ELG / -",
        "gle/1c1/1C1/ELG[-] w 0 1", "gle/1c1/1C1/ELG[] W",   "gle/1c1/1C1/ELG b - 1",
        "rkb/1p1/1P1/BKR b - 1",    "rkb 1p1 1P1 BKR B - 1", "gle/1c1/1C1/ELG[] w - - 0 1",
    };
    for (size_t i = 0; i < COUNT(starts); i++) {
        assert_reads_as(*game, starts[i], "S/gle/-c-/-C-/ELG/-");
    }
    const char *const with_hands[] = {"G/-l-/-r-/---/-L-/egEGC", "1l1/1+c1/3/1L1[CGEge] b 0 9",
                                      "1k1/1+p1/3/1K1 w RBPrb 18"};
    for (size_t i = 0; i < COUNT(with_hands); i++) {
        assert_reads_as(*game, with_hands[i], "G/-l-/-r-/---/-L-/CGgEe");
    }
    assert_reads_as(*game, "1k1/3/3/1K1 b 2R2b2P 7", "S/-l-/---/---/-L-/CCGGee");
}

static void impossible_positions_are_refused_with_the_reason(void **game) {
    const char *const cases[][2] = {
        {"S/gle/-c-/-C-/ELG/G", "three giraffes"},
        {"S/glg/-c-/-C-/ELG/-", "three giraffes"},
        {"S/gle/-c-/-CR/ELG/-", "three chicks"},
        {"S/gl-/-c-/-C-/ELG/-", "the elephant must appear twice"},
        {"S/gle/lc-/-C-/ELG/-", "two lions"},
        {"S/g-e/-c-/-C-/ELG/-", "has no lion"},
        {"S/gle/-c-/---/ELG/R", "a hand holds only"},
        {"S/gle/-c/-C-/ELG/-", "rank 2 does not have three squares"},
        {"S/gle/-c-/-C-/EL-G/-", "rank 4 does not have three squares"},
        {"S/gle/-q-/-C-/ELG/-", "'q' is no piece"},
        {"X/gle/-c-/-C-/ELG/-", "the side to move"},
        {"S/gle/-c-/-C-/ELG/-/x", "left over"},
        {"+gle/1c1/1C1/ELG b - 1", "only a chick"},
        {"gle/1c2/1C1/ELG b - 1", "rank 2"},
        {"gle/1c1/1C1/ELG[-]", "b or w"},
    };
    for (size_t i = 0; i < COUNT(cases); i++) {
        assert_position_refused(*game, cases[i][0], cases[i][1]);
    }
}

static void moves_are_read_loosely_or_refused_with_the_reason(void **fixture) {
    const pw_game *game = *fixture;
    const char *const cases[][2] = {
        {"b2b1", "Cb2-b1+"},
        {"cb2 x b1", "Cb2-b1+"},
        {"Rc3-c2", "Cc3-c2"},
        {"c3c2+", "Cc3-c2"},
        {"g  *a3", "G*a3"},
        {"*A3", "G*a3"},
        {"G@a3", "G*a3"},
        {"La4", "Lb4-a4"},
        {"Cc2", "Cc3-c2"},
        {"a3", "more than one move"},
        {"E*a3", "no such piece in hand"},
        {"G*b2", "needs an empty square"},
        {"a2a3", "no piece on a2"},
        {"a1a2", "the lion on a1 is not yours"},
        {"Gb4-a4", "the piece on b4 is your lion"},
        {"b2a2", "the chick on b2 cannot step to a2"},
        {"b4c3", "your own piece stands on c3"},
        {"b4-", "is not a move"},
        {"d4c4", "is not a move"},
    };
    pw_state state = position(game, "S/l--/-C-/--R/-L-/Ggee");
    for (size_t i = 0; i < COUNT(cases); i++) {
        pw_move move;
        pw_error error;
        if (pw_parse_move(game, &state, cases[i][0], &move, &error)) {
            game->move_name(game, &state, move, error.message);
        }
        assert_contains(error.message, cases[i][1]);
    }
}

static pw_analysis analysis_of(const pw_game *game, const char *text) {
    pw_table *table = shared_table(game);
    pw_state state = position(game, text);
    pw_analysis analysis;
    pw_error error;
    require_ok(pw_table_analyse(table, &state, &analysis, &error));
    pw_table_close(table);
    return analysis;
}

static void the_start_is_a_loss_in_78(void **game) {
    pw_analysis start = analysis_of(*game, "start");
    assert_value(start.value, PW_LOSS, 78);
    assert_value(start.moves[2].value, PW_LOSS, 78);
    assert_value(start.moves[3].value, PW_LOSS, 76);
}

static void a_lion_on_an_attacked_far_square_must_be_taken(void **fixture) {
    const pw_game *game = *fixture;
    assert_value(analysis_of(game, "G/L--/---/--l/---/CCGGEE").value, PW_LOSS, 0);
    pw_analysis attacked = analysis_of(game, "G/Lg-/--l/---/-G-/CCEe");
    assert_value(attacked.moves[0].value, PW_WIN, 1);
    for (int i = 1; i < attacked.count; i++) {
        assert_value(attacked.moves[i].value, PW_LOSS, 2);
    }
    pw_analysis with_a_run = analysis_of(game, "G/Lg-/---/--l/---/CCGEe");
    assert_value(with_a_run.moves[2].value, PW_WIN, 1);
    assert_value(with_a_run.moves[3].value, PW_LOSS, 2);

    pw_analysis survived = analysis_of(game, "S/Lge/---/--l/-G-/CCE");
    assert_value(survived.moves[survived.count - 1].value, PW_WIN, 1);
    assert_value(analysis_of(game, "G/Lge/---/--l/CG-/CE/#").value, PW_LOSS, 0);
}

static void a_side_with_no_move_has_lost(void **game) {
    assert_value(analysis_of(*game, "S/LGE/CC-/--l/---/ge").value, PW_LOSS, 0);
}

/* Neighbouring slots, so that few blocks are read. */
static void the_aids_to_look_ups_agree_with_the_rules(void **fixture) {
    const pw_game *game = *fixture;
    pw_table *table = shared_table(game);
    pw_store by_rules = pw_table_store(table);
    by_rules.kernel = NULL;
    int compared = 0;
    for (uint64_t i = 0; i < 20000; i++) {
        uint64_t slot = (pw_mix(i / 50) % game->tier_size(game, 0) + i) % game->tier_size(game, 0);
        pw_state state;
        if (game->position_at(game, 0, slot, &state)) {
            pw_value aided, plain;
            pw_error error;
            require_ok(pw_table_value(table, &state, &aided, &error) &&
                       pw_look_ahead(&by_rules, &state, &plain, &error));
            assert_value(aided, plain.result, plain.plies);
            assert_int_equal(game->index(game, &state), slot);
            compared++;
        }
    }
    assert_true(compared > 10000);
    pw_table_close(table);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(move_sequences_are_as_published),
        cmocka_unit_test(positions_are_read_in_three_notations),
        cmocka_unit_test(impossible_positions_are_refused_with_the_reason),
        cmocka_unit_test(moves_are_read_loosely_or_refused_with_the_reason),
        cmocka_unit_test(the_start_is_a_loss_in_78),
        cmocka_unit_test(a_lion_on_an_attacked_far_square_must_be_taken),
        cmocka_unit_test(a_side_with_no_move_has_lost),
        cmocka_unit_test(the_aids_to_look_ups_agree_with_the_rules),
    };
    return cmocka_run_group_tests(tests, open_dobutsu, close_dobutsu);
}
