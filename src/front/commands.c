#include "front/commands.h"

#include "base/i18n.h"
#include "base/text.h"
#include "front/board.h"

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

const front_command *front_find_command(const front_command *commands, const char *line,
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

void front_print_commands(const front_command *commands) {
    enum { USAGE_WIDTH = 20 };
    for (; commands->name; commands++) {
        if (commands->help) {
            char usage[64];
            snprintf(usage, sizeof usage, "%s %s", commands->name,
                     commands->argument ? commands->argument : "");
            printf("%-*s", USAGE_WIDTH, usage);
            front_print_wrapped(stdout, USAGE_WIDTH, _(commands->help));
        }
    }
}

void front_offer_commands(const front_command *commands, const front_session *session,
                          const char *before, front_offers *offers) {
    if (!*before && !front_session_is_over(session)) {
        const void *now = front_session_now(session);
        pw_move moves[PW_MOVES_MAX];
        int count = pw_moves(session->game, now, moves);
        for (int i = 0; i < count; i++) {
            front_offer(offers, front_move_text(session->game, now, moves[i]).text);
        }
    }
    for (; commands->name; commands++) {
        const char *rest = *before ? after_words(commands->name, before) : commands->name;
        if (rest && *rest) {
            char word[32];
            snprintf(word, sizeof word, "%.*s", (int)strcspn(rest, " "), rest);
            front_offer(offers, word);
        }
    }
}

bool front_do_exit(front_session *session, const char *argument, pw_error *error) {
    (void)argument, (void)error;
    session->leaving = true;
    return true;
}

bool front_do_force(front_session *session, const char *argument, pw_error *error) {
    (void)argument, (void)error;
    session->computer[0] = session->computer[1] = false;
    return true;
}

bool front_do_verbose(front_session *session, const char *argument, pw_error *error) {
    (void)argument, (void)error;
    session->drawing = FRONT_EVERY_MOVE;
    return true;
}

bool front_do_quiet(front_session *session, const char *argument, pw_error *error) {
    (void)argument, (void)error;
    session->drawing = FRONT_NEVER;
    return true;
}
