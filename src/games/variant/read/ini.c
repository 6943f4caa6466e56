/* inih does not fit this format: it never reports a section that has no options, takes an indented
 * line to continue the last, and has its limits on names and lines in global variables. */
#include "games/variant/read/ini.h"

#include "base/error.h"
#include "base/text.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* Cuts the next line off `*rest`, at LF, CRLF or CR. */
static char *take_line(char **rest) {
    char *line = *rest;
    char *end = line + strcspn(line, "\r\n");
    *rest = *end ? end + 1 + (end[0] == '\r' && end[1] == '\n') : NULL;
    *end = '\0';
    return line;
}

static const char *heading_fault(const variant_section *section) {
    if (!*section->name) {
        return "the section has no name";
    }
    if (strlen(section->name) > VARIANT_NAME_MAX) {
        return "a section's name is at most 48 bytes long";
    }
    return strpbrk(section->name, "/[") ? "a section's name cannot have \"/\" or \"[\"" : NULL;
}

static variant_section read_heading(char *line, int number, size_t first) {
    char *close = strchrnul(line, ']');
    bool well_closed = *close && !close[1];
    *close = '\0';
    char *colon = strchrnul(line, ':');
    char *parent = *colon ? colon + 1 : colon;
    *colon = '\0';
    variant_section section = {
        pw_text_tidy(line + 1), pw_text_tidy(parent), NULL, number, first, 0};
    section.fault = well_closed ? heading_fault(&section)
                                : "a heading is [name] or [name:parent], alone on its line";
    return section;
}

static variant_entry read_entry(char *line, int number) {
    char *equals = strchr(line, '=');
    if (equals) {
        *equals = '\0';
    }
    return (variant_entry){pw_text_tidy(line), equals ? pw_text_tidy(equals + 1) : NULL, number};
}

static bool add_line(variant_ini *ini, char *line, int number, const char *source,
                     pw_error *error) {
    if (*line == '[') {
        if (ini->sections.count == VARIANT_SECTIONS_MAX) {
            return pw_fail(error, PW_ERROR_INPUT, "%s:%d: a file has at most %d sections", source,
                           number, VARIANT_SECTIONS_MAX);
        }
        if (!pw_array_reserve(&ini->sections, 1, error)) {
            return false;
        }
        ini->sections.at[ini->sections.count++] = read_heading(line, number, ini->entries.count);
    } else if (*line && ini->sections.count > 0) {
        if (!pw_array_reserve(&ini->entries, 1, error)) {
            return false;
        }
        ini->entries.at[ini->entries.count++] = read_entry(line, number);
        ini->sections.at[ini->sections.count - 1].count++;
    }
    return true;
}

bool pw_variant_ini_read(variant_ini *ini, const char *text, const char *source, pw_error *error) {
    size_t size = strlen(text);
    if (size > VARIANT_FILE_MAX) {
        return pw_fail(error, PW_ERROR_INPUT, "%s is larger than %s, the limit for a variants file",
                       source, pw_size_text(VARIANT_FILE_MAX).text);
    }
    if (!(ini->text = pw_allocate(size + 1, 1, error))) {
        return false;
    }
    char *rest = memcpy(ini->text, text, size);
    for (int number = 1; rest; number++) {
        char *line = take_line(&rest);
        line[strcspn(line, "#;")] = '\0';
        if (!add_line(ini, pw_text_tidy(line), number, source, error)) {
            return false;
        }
    }
    return ini->sections.count > 0 ||
           pw_fail(error, PW_ERROR_INPUT,
                   "%s has no section: a game begins with a line like [mine]", source);
}

void pw_variant_ini_release(variant_ini *ini) {
    free(ini->text);
    free(ini->sections.at);
    free(ini->entries.at);
}

const variant_section *pw_variant_ini_find_alike(const variant_ini *ini, const char *name) {
    const variant_section *found = pw_variant_ini_find(ini, name);
    for (size_t i = 0; !found && i < ini->sections.count; i++) {
        found = pw_text_alike(ini->sections.at[i].name, name) ? &ini->sections.at[i] : NULL;
    }
    return found;
}

const variant_section *pw_variant_ini_find(const variant_ini *ini, const char *name) {
    for (size_t i = 0; i < ini->sections.count; i++) {
        if (strcmp(ini->sections.at[i].name, name) == 0) {
            return &ini->sections.at[i];
        }
    }
    return NULL;
}

static void write_section(const variant_ini *ini, const variant_section *section,
                          const char *parent, FILE *out) {
    fprintf(out, "[%s%s%s]\n", section->name, *parent ? ":" : "", parent);
    for (size_t i = section->first; i < section->first + section->count; i++) {
        const variant_entry *entry = &ini->entries.at[i];
        fprintf(out, "%s%s%s\n", entry->key, entry->value ? " = " : "",
                entry->value ? entry->value : "");
    }
}

char *pw_variant_ini_excerpt(const variant_ini *ini, const variant_section *section,
                             pw_error *error) {
    char *text = NULL;
    size_t size;
    FILE *out = open_memstream(&text, &size);
    bool written[VARIANT_SECTIONS_MAX] = {false};
    while (out && section && !written[section - ini->sections.at]) {
        const char *name = section->parent;
        const variant_section *parent =
            *name && !pw_variant_parent_text(name) ? pw_variant_ini_find_alike(ini, name) : NULL;
        written[section - ini->sections.at] = true;
        write_section(ini, section, parent ? parent->name : name, out);
        fputs(parent ? "\n" : "", out);
        section = parent;
    }
    if (!out || fclose(out) != 0) {
        free(text);
        pw_fail(error, PW_ERROR_TOO_BIG, "out of memory");
        return NULL;
    }
    return text;
}
