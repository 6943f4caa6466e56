/* Probing from C: prints the value of a position and of each move, solving the game if need be.
 *
 *     cc probe.c -o probe $(pkg-config --cflags --libs plywise)
 *     ./probe hexapawn:4x4 start
 */
#include <plywise/plywise.h>
#include <stdio.h>

static void print_value(const char *label, pw_value value) {
    printf("%s: %s", label, pw_result_name(value.result));
    if (pw_value_is_decisive(value)) {
        printf(" in %u", value.plies);
    }
    putchar('\n');
}

static bool probe(const pw_game *game, const char *position, pw_error *error) {
    pw_state state;
    if (!pw_parse_position(game, position, &state, error)) {
        return false;
    }
    pw_analysis analysis;
    pw_table *table = pw_table_obtain(game, NULL, error);
    bool ok = table && pw_table_analyse(table, &state, &analysis, error);
    pw_table_close(table);
    if (!ok) {
        return false;
    }
    char text[PW_POSITION_TEXT_MAX];
    game->format(game, &state, text);
    print_value(text, analysis.value);
    for (int i = 0; i < analysis.count; i++) {
        game->move_name(game, &state, analysis.moves[i].move, text);
        print_value(text, analysis.moves[i].value);
    }
    return true;
}

int main(int argc, char **argv) {
    if (argc != 3) {
        fputs("usage: probe GAME POSITION\n", stderr);
        return 2;
    }
    pw_error error;
    pw_game *game = pw_game_open(argv[1], &error);
    bool ok = game && probe(game, argv[2], &error);
    pw_game_close(game);
    if (!ok) {
        fprintf(stderr, "probe: %s\n", error.message);
    }
    return ok ? 0 : 1;
}
