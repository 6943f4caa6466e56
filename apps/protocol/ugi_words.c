#include "protocol/ugi_words.h"

#include "base/error.h"
#include "base/text.h"

#include <plywise/notation.h>
#include <stdlib.h>
#include <string.h>

char *ugi_next_word(char **text) {
    char *word = *text;
    *text = strchrnul(word, ' ');
    if (**text) {
        *(*text)++ = '\0';
    }
    return word;
}

static bool play_moves(char *moves, pw_record *record, pw_error *error) {
    while (*moves) {
        const char *word = ugi_next_word(&moves);
        pw_error cause;
        if (!pw_referee_play_text(record, word, &cause)) {
            if (record->winner == PW_NOT_OVER) {
                pw_referee_forfeit(record, "an illegal move");
            }
            return pw_fail(error, cause.status, "move %d (%.40s): %s",
                           pw_history_plies(record->history) + 1, word, cause.message);
        }
    }
    return true;
}

bool ugi_read_position(app_engine *engine, char *text, pw_error *error) {
    engine_clear(engine);
    char *moves = strcasestr(text, " moves");
    if (moves) {
        *moves++ = '\0';
        ugi_next_word(&moves);
    }
    const char *kind = ugi_next_word(&text);
    bool from_start = pw_text_alike(kind, "startpos") && !*text;
    if (!from_start && !pw_text_alike(kind, "fen")) {
        return pw_fail(error, PW_ERROR_INPUT, "position takes startpos or fen, and then moves");
    }
    pw_state start;
    return pw_parse_position(engine->players.game, from_start ? "start" : text, &start, error) &&
           engine_set_position(engine, &start, error) &&
           play_moves(moves ? moves : "", &engine->record, error);
}

/* A clock may have run out, and a search must still end; so less than 1 counts as 1. */
static int at_least_one(long long number) {
    return number < 1 ? 1 : number > INT32_MAX ? INT32_MAX : (int)number;
}

static bool set_limit(const char *name, long long number, int side, pw_limits *limits) {
    if (pw_text_alike(name, side ? "p2time" : "p1time")) {
        limits->clock_ms = at_least_one(number);
    } else if (pw_text_alike(name, side ? "p1time" : "p2time")) {
        limits->other_clock_ms = at_least_one(number);
    } else if (pw_text_alike(name, side ? "p2inc" : "p1inc")) {
        limits->increment_ms = number > 0 ? at_least_one(number) : 0;
    } else if (pw_text_alike(name, "movetime")) {
        limits->move_ms = at_least_one(number);
    } else if (pw_text_alike(name, "depth")) {
        limits->depth = number < PW_LINE_MAX ? at_least_one(number) : PW_LINE_MAX - 1;
    } else if (pw_text_alike(name, "nodes")) {
        limits->nodes = number > 0 ? (uint64_t)number : 1;
    } else {
        return pw_text_alike(name, side ? "p1inc" : "p2inc");
    }
    return true;
}

bool ugi_read_go(char *text, int side, pw_limits *limits, pw_error *error) {
    *limits = (pw_limits){0};
    bool ok = true;
    while (*text) {
        const char *name = ugi_next_word(&text);
        if (pw_text_alike(name, "infinite")) {
            limits->infinite = true;
            continue;
        }
        char *end;
        long long number = strtoll(text, &end, 10);
        bool has_number = end != text && (*end == ' ' || !*end);
        if (has_number) {
            ugi_next_word(&text);
        }
        if (!has_number || !set_limit(name, number, side, limits)) {
            ok = ok && pw_fail(error, PW_ERROR_INPUT, "go: \"%.40s\" %s", name,
                               has_number ? "is no limit" : "is not a limit with its number");
        }
    }
    return ok;
}
