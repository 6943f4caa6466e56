/* Variants files, and opening their sections. */
#include "games/variant/game.h"
#include "games/variant/read/read.h"

#include "base/error.h"
#include "base/file.h"

#include <plywise/variants.h>
#include <stdlib.h>
#include <string.h>

struct pw_variants {
    variant_ini ini;
    bool is_file;
    char source[PW_PATH_MAX];
};

pw_variants *pw_variants_from_text(const char *text, const char *source, pw_error *error) {
    pw_variants *variants = pw_allocate(1, sizeof *variants, error);
    if (variants && !(pw_path_format(variants->source, error, "%s", source ? source : "the text") &&
                      pw_variant_ini_read(&variants->ini, text, variants->source, error))) {
        pw_variants_free(variants);
        return NULL;
    }
    return variants;
}

pw_variants *pw_variants_read(const char *path, pw_error *error) {
    size_t size;
    char *text = pw_read_text(path, VARIANT_FILE_MAX, &size, error);
    pw_variants *variants = NULL;
    if (text && strlen(text) < size) {
        pw_fail(error, PW_ERROR_INPUT, "%s is not text: it has a NUL byte", path);
    } else if (text && (variants = pw_variants_from_text(text, path, error))) {
        variants->is_file = true;
    }
    free(text);
    return variants;
}

void pw_variants_free(pw_variants *variants) {
    if (variants) {
        pw_variant_ini_release(&variants->ini);
        free(variants);
    }
}

const char *pw_variants_name(const pw_variants *variants, int number) {
    const variant_ini *ini = &variants->ini;
    return (size_t)number < ini->sections.count ? ini->sections.at[number].name : NULL;
}

static const variant_section *section_at(const pw_variants *variants, int number, pw_error *error) {
    if (!pw_variants_name(variants, number)) {
        pw_fail(error, PW_ERROR_USAGE, "%s has no section number %d", variants->source, number);
        return NULL;
    }
    return &variants->ini.sections.at[number];
}

char *pw_variants_excerpt(const pw_variants *variants, int number, pw_error *error) {
    const variant_section *section = section_at(variants, number, error);
    return section ? pw_variant_ini_excerpt(&variants->ini, section, error) : NULL;
}

pw_game *pw_variants_open_at(const pw_variants *variants, int number, pw_error *error) {
    const variant_section *section = section_at(variants, number, error);
    if (!section) {
        return NULL;
    }
    variant_rules *rules = pw_variant_read(&variants->ini, section, variants->source, error);
    return rules ? pw_variant_game_new(rules, section->name,
                                       variants->is_file ? variants->source : NULL, error)
                 : NULL;
}

static void fail_unnamed(const pw_variants *variants, const char *name, pw_error *error) {
    enum { SHOWN = 8 };
    char names[SHOWN * (VARIANT_NAME_MAX + 2) + 1] = "", *end = names;
    size_t count = variants->ini.sections.count;
    for (int i = 0; i < SHOWN && (size_t)i < count; i++) {
        end += sprintf(end, "%s%.48s", i ? ", " : "", pw_variants_name(variants, i));
    }
    const char *more = count > SHOWN ? " and more, which `plywise games` lists" : "";
    if (*name) {
        pw_fail(error, PW_ERROR_INPUT, "%s has no section \"%.60s\"; it has %s%s", variants->source,
                name, names, more);
    } else {
        pw_fail(error, PW_ERROR_INPUT, "%s has %zu sections, so name one after a colon: %s%s",
                variants->source, count, names, more);
    }
}

pw_game *pw_variants_open(const pw_variants *variants, const char *name, pw_error *error) {
    const variant_ini *ini = &variants->ini;
    name = name ? name : "";
    if (!*name && ini->sections.count == 1) {
        return pw_variants_open_at(variants, 0, error);
    }
    const variant_section *section = *name ? pw_variant_ini_find_alike(ini, name) : NULL;
    if (!section) {
        fail_unnamed(variants, name, error);
        return NULL;
    }
    return pw_variants_open_at(variants, (int)(section - ini->sections.at), error);
}

pw_game *pw_variants_start_at(const pw_game *game, const void *state, pw_error *error) {
    if (!game->section) {
        pw_fail(error, PW_ERROR_USAGE, "%s is not written as text", game->name);
        return NULL;
    }
    size_t size = variant_rules_size(variant_rules_of(game)->kind_count);
    variant_rules *rules = pw_allocate(1, size, error);
    if (!rules) {
        return NULL;
    }
    memcpy(rules, variant_rules_of(game), size);
    memcpy(rules->start, state, rules->state_size);
    rules->history.quiet_before = 0;
    return pw_variant_game_new(rules, game->section, NULL, error);
}

const char *pw_variants_path_end(const char *argument) {
    const char *slash = strrchr(argument, '/');
    for (const char *at = slash ? slash : argument; (at = strcasestr(at, ".ini"));) {
        at += strlen(".ini");
        if (*at == '\0' || *at == ':') {
            return at;
        }
    }
    return NULL;
}

pw_game *pw_variant_open_argument(const char *argument, pw_error *error) {
    const char *end = pw_variants_path_end(argument);
    char path[PW_PATH_MAX];
    pw_variants *variants = pw_path_format(path, error, "%.*s", (int)(end - argument), argument)
                                ? pw_variants_read(path, error)
                                : NULL;
    pw_game *game = variants ? pw_variants_open(variants, end + (*end == ':'), error) : NULL;
    pw_variants_free(variants);
    return game;
}
