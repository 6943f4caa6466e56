/* The dialogue: the first screen, the prompt, and the moves of both sides. */
#include "cli/shell/shell.h"

#include "base/error.h"
#include "base/i18n.h"
#include "base/text.h"
#include "common/board.h"
#include "common/interrupt.h"
#include "common/review.h"

#include <plywise/notation.h>
#include <string.h>
#include <strings.h>

enum { LINE_SIZE = PW_PATH_MAX };

static void draw(const shell *self) {
    putchar('\n');
    app_draw_game(stdout, self->session.record.history);
    putchar('\n');
}

void shell_note_change(shell *self) {
    self->changed = true;
    if (self->session.drawing == APP_EVERY_MOVE) {
        draw(self);
    }
}

bool shell_check_goes_on(const shell *self, pw_error *error) {
    return !app_session_is_over(&self->session) ||
           pw_fail(error, PW_ERROR_INPUT, _("the game is over; type `new` or `undo`"));
}

bool shell_play(shell *self, pw_move move, pw_error *error) {
    if (!pw_referee_play(&self->session.record, move, error)) {
        return false;
    }
    shell_note_change(self);
    if (app_session_is_over(&self->session)) {
        shell_print_record(self);
    }
    return true;
}

bool shell_let_computer_move(shell *self, pw_error *error) {
    app_session *session = &self->session;
    while (app_session_computer_is_to_move(session)) {
        const char *side = _(session->game->sides[app_session_mover(session)]);
        pw_move move;
        if (!app_session_choose(session, &move, error)) {
            return pw_fail(error, error->status,
                           _("%s. Type `go` to let the computer try again, or move for %s"),
                           error->message, side);
        }
        printf("%d. ", pw_history_plies(session->record.history) + 1);
        if (move == PW_RESIGN) {
            printf(_("%s resigned\n"), side);
        } else {
            printf(_("%s played %s\n"), side,
                   app_move_text(session->game, app_session_now(session), move).text);
        }
        if (!shell_play(self, move, error)) {
            return false;
        }
    }
    return true;
}

/* Shows where the last command has led. */
static void show_change(shell *self) {
    const app_session *session = &self->session;
    if (!self->changed) {
        return;
    }
    self->changed = false;
    if (self->session.drawing == APP_BEFORE_TURN) {
        draw(self);
    }
    if (app_session_is_over(session)) {
        app_print_result(stdout, &session->record);
    }
    if (app_session_is_over(session) && self->interactive) {
        app_print_wrapped(
            stdout, 0,
            _("Type `review` to see where it was decided, `new` to play again, or `undo`."));
    }
}

static void complain(pw_error *error) {
    /* The terminal has echoed ^C. */
    fputs(app_interrupted() ? "\n" : "", stdout);
    fflush(stdout);
    app_clear_interrupt();
    app_paint(stderr, APP_BAD, _("Error:"));
    fprintf(stderr, " %s%s", error->message, _(".\n"));
}

static bool refuse(const shell *self, const char *line, pw_error *error) {
    if (pw_text_alike(line, "show") || strncasecmp(line, "show ", 5) == 0) {
        return pw_fail(error, PW_ERROR_INPUT,
                       _("after `show` comes board, setup, moves, eval, lines, line or history"));
    }
    if (!strpbrk(line, "0123456789")) {
        return pw_fail(error, PW_ERROR_INPUT,
                       _("\"%.40s\" is neither a command nor a legal move; see `help` and `moves`"),
                       line);
    }
    return shell_check_goes_on(self, error) &&
           pw_fail(error, PW_ERROR_INPUT, _("illegal move: %s"), error->message);
}

static bool execute(shell *self, const char *line, pw_error *error) {
    app_session *session = &self->session;
    const char *argument;
    const app_command *command = app_find_command(shell_commands, line, &argument);
    if (command && *argument && !command->argument) {
        return pw_fail(error, PW_ERROR_INPUT, _("nothing may follow `%s`"), command->name);
    }
    if (command) {
        return command->run(session, argument, error);
    }
    pw_move move;
    if (!pw_parse_move(session->game, app_session_now(session), line, &move, error)) {
        return refuse(self, line, error);
    }
    return shell_check_goes_on(self, error) && shell_play(self, move, error) &&
           shell_let_computer_move(self, error);
}

static void print_first_steps(const shell *self) {
    const app_session *session = &self->session;
    pw_move moves[PW_MOVES_MAX];
    if (pw_moves(session->game, app_session_now(session), moves) == 0) {
        return;
    }
    char text[512];
    snprintf(text, sizeof text,
             _("Type a move, such as %s; `moves` lists them and Tab completes them.\n"
               "`rules` explains the game, `hint` helps, and `help` lists every command."),
             app_move_text(session->game, app_session_now(session), moves[0]).text);
    app_print_wrapped(stdout, 0, text);
}

static void greet(shell *self) {
    app_paint(stdout, APP_STRONG, _(self->session.game->title));
    putchar('\n');
    shell_print_players(self);
    pw_error error;
    if (!shell_let_computer_move(self, &error)) {
        complain(&error);
    }
    self->changed = true;
    show_change(self);
    print_first_steps(self);
}

static void write_prompt(const shell *self, char *prompt, size_t size) {
    const app_session *session = &self->session;
    if (!self->interactive || app_session_is_over(session)) {
        snprintf(prompt, size, "%s", self->interactive ? "> " : "");
    } else {
        snprintf(prompt, size, "%d. %s> ", pw_history_plies(session->record.history) + 1,
                 _(session->game->sides[app_session_mover(session)]));
    }
}

static void take_command(shell *self, app_editor *editor) {
    char prompt[128];
    char line[LINE_SIZE];
    pw_error error;
    write_prompt(self, prompt, sizeof prompt);
    app_input got = app_editor_read(editor, prompt, line, sizeof line);
    if (got == APP_INPUT_END) {
        self->session.leaving = true;
    } else if (got == APP_INPUT_INTERRUPTED) {
        app_clear_interrupt();
        puts(_("To leave, type `exit` or press Ctrl-D."));
    } else if (got == APP_INPUT_TOO_LONG) {
        pw_fail(&error, PW_ERROR_INPUT, _("a line is at most %d bytes long"), LINE_SIZE - 1);
        complain(&error);
    } else if (!pw_is_blank_or_comment(line) && !execute(self, line, &error)) {
        complain(&error);
    }
    show_change(self);
}

bool shell_run(shell *self, pw_error *error) {
    app_editor *editor = app_editor_open(shell_complete, self, error);
    if (!editor) {
        return false;
    }
    greet(self);
    while (!self->session.leaving && !ferror(stdout)) {
        take_command(self, editor);
    }
    app_editor_close(editor);
    shell_leave_game(self);
    return true;
}
