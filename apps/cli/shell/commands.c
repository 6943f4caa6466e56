/* The list of commands, the small ones, and completion. */
#include "cli/shell/shell.h"

#include "base/error.h"
#include "base/i18n.h"
#include "base/text.h"
#include "common/board.h"

#include <glob.h>
#include <plywise/notation.h>
#include <stdlib.h>
#include <string.h>

static bool do_help(app_session *session, const char *argument, pw_error *error) {
    (void)session, (void)argument, (void)error;
    app_print_commands(shell_commands);
    app_print_wrapped(stdout, 0,
                      _("Anything else is read as a move. The word `show` may be left out, "
                        "except before `setup`."));
    return true;
}

static bool tells_sides_by_case(const pw_game *game) {
    pw_board_info board = {.size = sizeof board};
    for (int i = pw_board_describe(game, &board, NULL) ? board.kinds : 0; i-- > 0;) {
        if (board.pieces[i].side == 1 &&
            board.pieces[i].symbol != pw_upper(board.pieces[i].symbol)) {
            return true;
        }
    }
    return false;
}

static bool do_rules(app_session *session, const char *argument, pw_error *error) {
    (void)argument;
    char *rules = pw_translate_rules(session->game, error);
    if (!rules) {
        return false;
    }
    app_print_wrapped(stdout, 0, *rules ? rules : _("This game does not describe its rules."));
    free(rules);
    if (tells_sides_by_case(session->game)) {
        printf(_("The capitals on the board belong to %s.\n"), _(session->game->sides[0]));
    }
    return true;
}

static bool do_version(app_session *session, const char *argument, pw_error *error) {
    (void)session, (void)argument, (void)error;
    printf("plywise %s\n", pw_version());
    return true;
}

static bool do_board(app_session *session, const char *argument, pw_error *error) {
    (void)argument, (void)error;
    app_draw_game(stdout, session->record.history);
    return true;
}

static bool do_position(app_session *session, const char *argument, pw_error *error) {
    (void)argument, (void)error;
    puts(app_position_text(session->game, app_session_now(session)).text);
    return true;
}

void shell_hand_over_move(shell *self) {
    app_session *session = &self->session;
    if (app_session_computer_is_to_move(session)) {
        app_session_give_side(session, 1 - app_session_mover(session));
        shell_print_players(self);
    }
    shell_note_change(self);
}

static bool do_setup(app_session *session, const char *argument, pw_error *error) {
    shell *self = shell_of(session);
    pw_history *history =
        pw_history_parse(session->game, *argument ? argument : "start", self->notation, error);
    if (!history) {
        return pw_fail(error, error->status, _("invalid position: %s"), error->message);
    }
    shell_leave_game(self);
    pw_record record = pw_record_of(history);
    app_session_adopt(session, &record);
    if (*argument) {
        shell_hand_over_move(self);
        return true;
    }
    shell_note_change(self);
    return shell_let_computer_move(self, error);
}

/* The plies to take back for it to be a human's turn again, which may be more than were played. */
static int plies_to_own_turn(const app_session *session) {
    const pw_history *history = session->record.history;
    int ply = pw_history_plies(history) - 1;
    while (ply >= 0 && session->computer[app_side_at(history, ply)]) {
        ply--;
    }
    return pw_history_plies(history) - ply;
}

static bool take_back(app_session *session, int plies, pw_error *error) {
    if (plies > pw_history_plies(session->record.history)) {
        return pw_fail(error, PW_ERROR_INPUT, _("there is nothing to take back"));
    }
    session->record = pw_record_of(session->record.history);
    for (int i = 0; i < plies; i++) {
        app_session_undo(session);
    }
    shell_note_change(shell_of(session));
    return shell_let_computer_move(shell_of(session), error);
}

static bool do_undo(app_session *session, const char *argument, pw_error *error) {
    (void)argument;
    bool resigned = session->record.winner != pw_history_winner(session->record.history);
    bool by_human = resigned && !session->computer[app_session_mover(session)];
    return take_back(session, by_human ? 0 : plies_to_own_turn(session), error);
}

static bool do_remove(app_session *session, const char *argument, pw_error *error) {
    (void)argument;
    return take_back(session, pw_history_plies(session->record.history) == 1 ? 1 : 2, error);
}

static bool do_resign(app_session *session, const char *argument, pw_error *error) {
    (void)argument;
    return shell_check_goes_on(shell_of(session), error) &&
           shell_play(shell_of(session), PW_RESIGN, error);
}

/* A shell that began with two humans has had no use for a computer player yet. */
static bool prepare_computer(shell *self, pw_error *error) {
    if (!shell_check_goes_on(self, error)) {
        return false;
    }
    if (!self->session.spec) {
        shell_choose_default_opponent(self);
    }
    return true;
}

static bool do_go(app_session *session, const char *argument, pw_error *error) {
    (void)argument;
    if (!prepare_computer(shell_of(session), error)) {
        return false;
    }
    app_session_give_side(session, app_session_mover(session));
    return shell_let_computer_move(shell_of(session), error);
}

static bool do_both(app_session *session, const char *argument, pw_error *error) {
    (void)argument;
    if (!prepare_computer(shell_of(session), error)) {
        return false;
    }
    bool before[2] = {session->computer[0], session->computer[1]};
    session->computer[0] = session->computer[1] = true;
    bool ok = shell_let_computer_move(shell_of(session), error);
    memcpy(session->computer, before, sizeof before);
    return ok;
}

const app_command shell_commands[] = {
    {"help", do_help, "", N_("list the commands")},
    {"rules", do_rules, NULL, N_("explain the game")},
    {"hint", shell_do_hint, NULL, N_("name a best move")},
    {"show board", do_board, NULL, N_("draw the board")},
    {"show setup", do_position, NULL, N_("print the position, as `setup` reads it")},
    {"show moves", shell_do_moves, NULL, N_("list the legal moves")},
    {"show eval", shell_do_eval, NULL, N_("say who wins, and how soon")},
    {"show lines", shell_do_lines, NULL,
     N_("rank the moves, with the computer's chance of playing each")},
    {"show line", shell_do_line, NULL, N_("give the best line to the end")},
    {"show history", shell_do_history, NULL, N_("list the moves so far")},
    {"review", shell_do_review, NULL, N_("mark the mistakes of this game")},
    {"undo", do_undo, NULL, N_("take back your last move, and the computer's reply")},
    {"remove", do_remove, NULL, N_("take back two plies")},
    {"resign", do_resign, NULL, N_("give up this game")},
    {"new", do_setup, "", N_("begin a new game")},
    {"setup", do_setup, "POSITION", N_("begin from a position")},
    {"save", shell_do_save, "FILE", N_("save this game")},
    {"load", shell_do_load, "FILE [N]", N_("go on with a file's last game, or its game N")},
    {"opponent", shell_do_opponent, "[PLAYER]",
     N_("choose human, random, perfect, tricky, search or another player")},
    {"strength", shell_do_strength, "[S [S]]",
     N_("show or set the strength, from above 0 to 700 (perfect)")},
    {"go", do_go, NULL, N_("give the computer the side to move")},
    {"both", do_both, NULL, N_("let the computer play both sides to the end")},
    {"force", app_do_force, NULL, N_("make the moves of both sides yourself")},
    {"verbose", app_do_verbose, NULL, N_("draw the board after every move")},
    {"quiet", app_do_quiet, NULL, N_("draw the board only when asked")},
    {"version", do_version, NULL, N_("print the version")},
    {"exit", app_do_exit, NULL, N_("leave")},
    {.name = "quit", app_do_exit},
    {.name = "?", do_help},
    {.name = "setboard", do_setup, "POSITION"},
    {.name = "board", do_board},
    {.name = "moves", shell_do_moves},
    {.name = "eval", shell_do_eval},
    {.name = "lines", shell_do_lines},
    {.name = "line", shell_do_line},
    {.name = "best", shell_do_line},
    {.name = "history", shell_do_history},
    {0},
};

static void offer_files(const char *word, app_offers *offers) {
    const char *home = strncmp(word, "~/", 2) == 0 ? getenv("HOME") : NULL;
    char text[PW_PATH_MAX];
    snprintf(text, sizeof text, "%s%s*", home ? home : "", word + (home != NULL));
    glob_t found = {0};
    glob(text, GLOB_MARK, NULL, &found);
    for (size_t i = 0; i < found.gl_pathc; i++) {
        size_t skipped = home ? strnlen(found.gl_pathv[i], strlen(home)) : 0;
        snprintf(text, sizeof text, "%s%s", home ? "~" : "", found.gl_pathv[i] + skipped);
        app_offer(offers, text);
    }
    globfree(&found);
}

void shell_complete(void *context, const char *before, const char *word, app_offers *offers) {
    static const char *const players[] = {
        "human",         "random",       "perfect",   "tricky", "strength:", "search",
        "search:depth=", "search:time=", "matchbox:", "ugi:",   "uci:",      "usi:",
    };
    const shell *self = context;
    app_offer_commands(shell_commands, &self->session, before, offers);
    if (pw_text_alike(before, "save") || pw_text_alike(before, "load")) {
        offer_files(word, offers);
    }
    for (size_t i = 0; pw_text_alike(before, "opponent") && i < sizeof players / sizeof *players;
         i++) {
        app_offer(offers, players[i]);
    }
}
