#include "common/commands.h"

#include "base/i18n.h"
#include "base/text.h"
#include "common/board.h"

#include <string.h>

/* What follows `words` in `text`, if it begins with them, else NULL. */
static const char *after_words(const char *text, const char *words) {
    for (; *words; words++) {
        if (pw_lower(pw_text_next_plain(&text)) != pw_lower(*words)) {
            return NULL;
        }
    }
    return !*text || pw_text_next_plain(&text) == ' ' ? text : NULL;
}

const app_command *app_find_command(const app_command *commands, const char *line,
                                    const char **argument) {
    for (; commands->name; commands++) {
        *argument = after_words(line, commands->name);
        if (*argument) {
            *argument = !commands->argument && pw_is_blank_or_comment(*argument) ? "" : *argument;
            return commands;
        }
    }
    return NULL;
}

void app_print_commands(const app_command *commands) {
    enum { USAGE_WIDTH = 20 };
    for (; commands->name; commands++) {
        if (commands->help) {
            char usage[64];
            snprintf(usage, sizeof usage, "%s %s", commands->name,
                     commands->argument ? commands->argument : "");
            printf("%-*s", USAGE_WIDTH, usage);
            app_print_wrapped(stdout, USAGE_WIDTH, _(commands->help));
        }
    }
}

void app_offer_commands(const app_command *commands, const app_session *session, const char *before,
                        app_offers *offers) {
    if (!*before && !app_session_is_over(session)) {
        const void *now = app_session_now(session);
        pw_move moves[PW_MOVES_MAX];
        int count = pw_moves(session->game, now, moves);
        for (int i = 0; i < count; i++) {
            app_offer(offers, app_move_text(session->game, now, moves[i]).text);
        }
    }
    for (; commands->name; commands++) {
        const char *rest = *before ? after_words(commands->name, before) : commands->name;
        if (rest && *rest) {
            char word[32];
            snprintf(word, sizeof word, "%.*s", (int)strcspn(rest, " "), rest);
            app_offer(offers, word);
        }
    }
}

bool app_do_exit(app_session *session, const char *argument, pw_error *error) {
    (void)argument, (void)error;
    session->leaving = true;
    return true;
}

bool app_do_force(app_session *session, const char *argument, pw_error *error) {
    (void)argument, (void)error;
    session->computer[0] = session->computer[1] = false;
    return true;
}

bool app_do_verbose(app_session *session, const char *argument, pw_error *error) {
    (void)argument, (void)error;
    session->drawing = APP_EVERY_MOVE;
    return true;
}

bool app_do_quiet(app_session *session, const char *argument, pw_error *error) {
    (void)argument, (void)error;
    session->drawing = APP_NEVER;
    return true;
}
