/* Marks for gettext. Text stays English unless the program has chosen a locale for messages, or the
 * thread a catalogue. */
#ifndef PW_BASE_I18N_H
#define PW_BASE_I18N_H

#include <stddef.h>

#define PW_TEXT_DOMAIN "plywise"

#define _(text) pw_translate(text)
#define n_(one, many, count) pw_translate_counted(one, many, count)
/* For static text, which is translated where it is shown. */
#define N_(text) text

__attribute__((format_arg(1))) const char *pw_translate(const char *text);
__attribute__((format_arg(1), format_arg(2))) const char *
pw_translate_counted(const char *one, const char *many, unsigned long count);

/* Has this thread speak a language whatever the locale, as gettext cannot: a server's clients each
 * have their own. `catalogue` is one of the project's .mo files, and must last; without one the
 * language is English. A `language` of NULL goes back to the locale. */
void pw_speak(const char *language, const void *catalogue);

#endif
