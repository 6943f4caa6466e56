#include "base/i18n.h"

#include <libintl.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>

/* A .mo file has these, and then two sorted lists of the length and the offset of each message. */
enum { COUNT_AT = 8, ORIGINALS_AT = 12, TRANSLATIONS_AT = 16, ENTRY_BYTES = 8 };

static _Thread_local struct { const char *language, *catalogue; } spoken;

void pw_speak(const char *language, const void *catalogue) {
    spoken.language = language;
    spoken.catalogue = catalogue;
}

static uint32_t word_at(const char *bytes) {
    uint32_t word;
    memcpy(&word, bytes, sizeof word);
    return word;
}

static const char *message_of(const char *entry) {
    return spoken.catalogue + word_at(entry + sizeof(uint32_t));
}

static int compare_with_entry(const void *text, const void *entry) {
    return strcmp(text, message_of(entry));
}

/* The first of a translation's forms, which follow each other; or NULL. */
static const char *look_up(const char *text) {
    const char *file = spoken.catalogue;
    if (!file || !text || !*text) {
        return NULL;
    }
    const char *originals = file + word_at(file + ORIGINALS_AT);
    const char *entry =
        bsearch(text, originals, word_at(file + COUNT_AT), ENTRY_BYTES, compare_with_entry);
    return entry ? message_of(file + word_at(file + TRANSLATIONS_AT) + (entry - originals)) : NULL;
}

static int plural_form(unsigned long count) {
    if (strcmp(spoken.language, "lv") == 0) {
        return count % 10 == 1 && count % 100 != 11 ? 0 : count ? 1 : 2;
    }
    return count != 1 && strcmp(spoken.language, "ja") != 0;
}

const char *pw_translate(const char *text) {
    const char *found = spoken.language ? look_up(text) : dgettext(PW_TEXT_DOMAIN, text);
    return found ? found : text;
}

const char *pw_translate_counted(const char *one, const char *many, unsigned long count) {
    if (!spoken.language) {
        return dngettext(PW_TEXT_DOMAIN, one, many, count);
    }
    const char *found = look_up(one);
    for (int form = plural_form(count); found && form > 0; form--) {
        found += strlen(found) + 1;
    }
    return found ? found : count == 1 ? one : many;
}
