/* usage: client GAME FOLDER
 * A program that is built against the release's headers. Every struct that it hands to the library
 * ends where an unreadable page begins, so reading or writing past its released size kills it. */
#include <assert.h>
#include <inttypes.h>
#include <plywise/plywise.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

static void *before_guard_page(size_t size) {
    size_t page = (size_t)getpagesize(), usable = (size + page - 1) / page * page;
    char *pages = mmap(NULL, usable + page, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    int fault = mprotect(pages, usable, PROT_READ | PROT_WRITE);
    assert(!fault);
    return pages + usable - size;
}

#define GUARDED(type, ...)                                                                         \
    ((type *)memcpy(before_guard_page(sizeof(type)), &(type){__VA_ARGS__}, sizeof(type)))

static pw_error *error;

static void require(bool ok) {
    if (!ok) {
        fprintf(stderr, "client: %s\n", error->message);
        exit(1);
    }
}

static pw_table *solve(const pw_game *game, const char *folder) {
    pw_check_report *check = GUARDED(pw_check_report, 0);
    require(pw_check(game, 50, 1, check, error));
    printf("checked %" PRIu64 "\n", check->positions);

    pw_solve_options *options = GUARDED(pw_solve_options, .directory = folder, .threads = 1);
    pw_solve_report *report = GUARDED(pw_solve_report, 0);
    require(pw_solve(game, options, report, error));
    pw_table *table = pw_table_obtain(game, options, error);
    require(table);
    assert(report->solved && report->threads == 1 && report->bytes == pw_table_bytes(table));
    uint64_t checked = 0;
    require(pw_verify(table, GUARDED(pw_verify_options, .threads = 1), &checked, error));
    assert(checked > 0);

    pw_state *start = GUARDED(pw_state, 0);
    pw_start(game, start);
    pw_analysis *analysis = GUARDED(pw_analysis, 0);
    require(pw_table_analyse(table, start, analysis, error));
    printf("%s in %u\n", pw_result_name(analysis->value.result), analysis->value.plies);
    if (game->view) {
        pw_view *view = GUARDED(pw_view, 0);
        game->view(game, start, view);
        assert(view->columns == game->columns);
    }
    return table;
}

static void note_depth(void *depth, const pw_thought *thought) {
    *(int *)depth = thought->depth;
}

static pw_record *play(pw_table *table, const char *spec) {
    const pw_game *game = pw_table_game(table);
    pw_player_options *options = GUARDED(pw_player_options, .table = table, .seed = 1);
    pw_player *player = pw_player_open(game, spec, options, error);
    pw_history *history = pw_history_new(game, NULL, error);
    require(player && history);
    int depth = 0;
    pw_limits *limits = GUARDED(pw_limits, .depth = 2, .think = note_depth, .context = &depth);
    for (pw_move move; pw_history_winner(history) == PW_NOT_OVER;) {
        require(pw_player_choose(player, history, limits, &move, error) &&
                pw_history_play(history, move, error));
    }
    assert(strcmp(spec, "search") != 0 || depth == 1 || depth == 2);
    pw_player_close(player);

    pw_record *written = GUARDED(pw_record, 0), *read = GUARDED(pw_record, 0);
    *written = pw_record_of(history);
    char *line = pw_record_format(written, error);
    require(line && pw_record_parse(game, line, read, error));
    assert(read->winner == written->winner);
    free(line);
    return read;
}

static bool choose_first(pw_player *player, const pw_history *history, const pw_limits *limits,
                         pw_move *move, pw_error *fault) {
    (void)player, (void)limits, (void)fault;
    pw_move moves[PW_MOVES_MAX];
    pw_moves(pw_history_game(history), pw_history_now(history), moves);
    *move = moves[0];
    return true;
}

static void learn(pw_table *table, const char *folder) {
    const pw_game *game = pw_table_game(table);
    pw_matchbox_settings *settings = GUARDED(pw_matchbox_settings, 0);
    *settings = pw_matchbox_defaults(PW_REWARD);
    settings->sides = PW_FIRST_SIDE;
    pw_matchbox *machine = pw_matchbox_new(game, settings, error);
    require(machine && pw_matchbox_configure(machine, settings, error));
    assert(pw_matchbox_settings_of(machine).loss == settings->loss);

    pw_player *opponent = GUARDED(pw_player, .choose = choose_first);
    pw_record *record = play(table, "random");
    pw_lesson *lesson = GUARDED(pw_lesson, 0);
    pw_matchbox_figures *figures = GUARDED(pw_matchbox_figures, 0);
    require(
        pw_matchbox_train(machine, GUARDED(pw_training, .games = 9, .opponent = opponent), error) &&
        pw_matchbox_learn(machine, record->history, 0, record->winner, lesson, error) &&
        pw_matchbox_assess(machine, table, figures, error));
    pw_curve_point *curve = before_guard_page(PW_CURVE_MAX * sizeof *curve);
    int points = pw_matchbox_curve(machine, curve);
    assert(curve[points - 1].games == figures->now.games);
    printf("learnt %" PRIu64 "\n", figures->now.games);

    pw_history *history = pw_history_new(game, NULL, error);
    pw_bead_draw *draw = GUARDED(pw_bead_draw, 0);
    pw_box *box = GUARDED(pw_box, 0);
    require(history && pw_matchbox_draw(machine, history, 1, draw, error) &&
            pw_matchbox_box(machine, 1, 1, box));
    assert(draw->box.step == 1 && draw->box.count == box->count);

    char path[PW_PATH_MAX];
    snprintf(path, sizeof path, "%s/machine.json", folder);
    require(pw_matchbox_save(machine, path, NULL, error) &&
            pw_matchbox_player_open(game, path, GUARDED(pw_player_options, 0), error));
}

int main(int argc, char **argv) {
    assert(argc == 3 && strcmp(pw_builtin_at(0)->name, "dobutsu") == 0);
    error = GUARDED(pw_error, 0);
    pw_game *game = pw_game_open(argv[1], error);
    require(game);
    pw_table *table = solve(game, argv[2]);
    play(table, "search");
    play(table, "tricky");
    printf("winner: %s\n", pw_winner_name(play(table, "perfect")->winner));
    learn(table, argv[2]);
    return 0;
}
