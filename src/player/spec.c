#include "player/spec.h"

#include "base/error.h"
#include "base/i18n.h"
#include "base/text.h"

#include <locale.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static const struct {
    const char *name;
    const char *argument; /* NULL if it takes none */
    bool argument_needed;
} kinds[] = {
    [PW_PLAYER_HUMAN] = {"human", NULL, false},
    [PW_PLAYER_RANDOM] = {"random", NULL, false},
    [PW_PLAYER_PERFECT] = {"perfect", NULL, false},
    [PW_PLAYER_TRICKY] = {"tricky", NULL, false},
    [PW_PLAYER_STRENGTH] = {"strength", "S", false},
    [PW_PLAYER_SEARCH] = {"search", "SETTINGS", false},
    [PW_PLAYER_MATCHBOX] = {"matchbox", "FILE", true},
    [PW_PLAYER_UGI] = {"ugi", "COMMAND", true},
};

static bool find_kind(const char *text, size_t length, pw_player_kind *kind, pw_error *error) {
    char name[64];
    snprintf(name, sizeof name, "%.*s", (int)(length < sizeof name ? length : sizeof name), text);
    pw_text_tidy(name);
    for (*kind = PW_PLAYER_HUMAN; *kind <= PW_PLAYER_UGI; ++*kind) {
        if (pw_text_alike(name, kinds[*kind].name)) {
            return true;
        }
    }
    return pw_fail(error, PW_ERROR_USAGE, _("there is no player \"%s\"; there are %s"), name,
                   "random, perfect, tricky, strength:S, search, search:depth=D, search:time=MS, "
                   "matchbox:FILE, ugi:COMMAND");
}

/* Space within is kept, for it may be part of a path. */
static bool copy_trimmed(char *argument, const char *text, pw_error *error) {
    while (pw_is_space(*text)) {
        text++;
    }
    size_t length = strlen(text);
    while (length > 0 && pw_is_space(text[length - 1])) {
        length--;
    }
    if (length >= PW_PATH_MAX) {
        return pw_fail(error, PW_ERROR_USAGE, _("a player's name is at most %d bytes long"),
                       PW_PATH_MAX - 1);
    }
    memcpy(argument, text, length);
    argument[length] = '\0';
    return true;
}

static bool read_strength(const char *text, double *strength, pw_error *error) {
    locale_t plain = newlocale(LC_NUMERIC_MASK, "C", NULL);
    if (!plain) {
        return pw_fail(error, PW_ERROR_TOO_BIG, "out of memory");
    }
    char *end;
    *strength = strtod_l(*text ? text : "1", &end, plain);
    freelocale(plain);
    return (!*end && *strength > 0) ||
           pw_fail(error, PW_ERROR_USAGE, _("a strength is a number above 0, not \"%.40s\""), text);
}

bool pw_spec_parse(const char *text, pw_spec *spec, pw_error *error) {
    const char *colon = strchrnul(text, ':');
    if (!find_kind(text, (size_t)(colon - text), &spec->kind, error) ||
        !copy_trimmed(spec->argument, *colon ? colon + 1 : "", error)) {
        return false;
    }
    const char *name = kinds[spec->kind].name;
    if (*spec->argument && !kinds[spec->kind].argument) {
        return pw_fail(error, PW_ERROR_USAGE, _("the player %s takes nothing after a colon"), name);
    }
    if (!*spec->argument && kinds[spec->kind].argument_needed) {
        return pw_fail(error, PW_ERROR_USAGE, _("this player is written %s:%s"), name,
                       kinds[spec->kind].argument);
    }
    spec->strength = 0;
    return spec->kind != PW_PLAYER_STRENGTH ||
           read_strength(spec->argument, &spec->strength, error);
}
