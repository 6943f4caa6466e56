/* Who the computer is, and the table that it may need. */
#include "cli/shell/shell.h"

#include "base/error.h"
#include "base/i18n.h"
#include "base/text.h"
#include "common/interrupt.h"
#include "common/players.h"
#include "common/print.h"

/* Opens the table, building it if that is a matter of seconds. On failure, `table_fault` says why,
 * and only a build that was interrupted is tried again. */
static bool seek_table(shell *self) {
    pw_table **table = &self->session.options.table;
    pw_status before = self->table_fault.status;
    if (!*table && (before == PW_OK || before == PW_ERROR_CANCELLED)) {
        fflush(stdout);
        *table = cli_table(self->context, &self->table_fault);
    }
    return *table != NULL;
}

static bool need_table(shell *self, pw_error *error) {
    return seek_table(self) ||
           pw_fail(error, self->table_fault.status, "%s", self->table_fault.message);
}

bool shell_try_table(shell *self, pw_error *error) {
    bool sought_before = self->table_fault.status != PW_OK;
    return sought_before || need_table(self, error) || error->status == PW_ERROR_TOO_BIG;
}

static bool need_table_to_play(shell *self, pw_error *error) {
    return need_table(self, error) ||
           pw_fail(error, error->status,
                   _("%s. The players `search` and `search:depth=D` need no table"),
                   error->message);
}

static bool set_strength(shell *self, const char *text, pw_error *error) {
    return need_table_to_play(self, error) && app_session_set_strength(&self->session, text, error);
}

bool shell_choose_opponent(shell *self, const char *spec, pw_error *error) {
    app_session *session = &self->session;
    char argument[PW_PATH_MAX];
    pw_player_kind kind = pw_player_parse(spec, argument, error);
    if (kind == PW_PLAYER_NONE) {
        return false;
    }
    if (kind == PW_PLAYER_HUMAN) {
        return app_do_force(session, "", error);
    }
    if (kind == PW_PLAYER_STRENGTH) {
        return set_strength(self, *argument ? argument : "1", error);
    }
    return (!pw_player_needs_table(spec) || need_table_to_play(self, error)) &&
           app_session_set_player(session, spec, error);
}

void shell_choose_default_opponent(shell *self) {
    if (seek_table(self)) {
        return;
    }
    if (self->table_fault.status != PW_ERROR_TOO_BIG) {
        fprintf(stderr, _("Playing without a table: %s.\n"), self->table_fault.message);
    }
    app_clear_interrupt();
    app_session_set_player(&self->session, "search", NULL);
}

static void write_player(const app_session *session, int side, char *text, size_t size) {
    if (session->spec) {
        snprintf(text, size, "%.*s", (int)size - 1, pw_shown(session->spec).text);
    } else {
        snprintf(text, size, "strength:%g", session->strength[side]);
    }
}

void shell_print_players(const shell *self) {
    const app_session *session = &self->session;
    const char *const *sides = session->game->sides;
    char text[512];
    if (session->computer[0] || session->computer[1]) {
        int side = session->computer[1];
        char player[128];
        write_player(session, side, player, sizeof player);
        snprintf(text, sizeof text, _("You play %s. The computer plays %s, as `%s`."),
                 _(sides[1 - side]), _(sides[side]), player);
    } else {
        snprintf(text, sizeof text, _("%s and %s take turns at the keyboard."), _(sides[0]),
                 _(sides[1]));
    }
    app_print_wrapped(stdout, 0, text);
}

bool shell_do_opponent(app_session *session, const char *argument, pw_error *error) {
    shell *self = shell_of(session);
    if (*argument && !shell_choose_opponent(self, argument, error)) {
        return false;
    }
    bool is_computer = *argument && !app_is_human(argument);
    if (is_computer && !session->computer[0] && !session->computer[1]) {
        app_session_give_side(session, 1 - app_session_mover(session));
    }
    shell_print_players(self);
    return true;
}

bool shell_do_strength(app_session *session, const char *argument, pw_error *error) {
    if (*argument && !set_strength(shell_of(session), argument, error)) {
        return false;
    }
    for (int side = 0; side < 2; side++) {
        char player[128];
        write_player(session, side, player, sizeof player);
        printf("%s: %s\n", _(session->game->sides[side]), player);
    }
    return true;
}
