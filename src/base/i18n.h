/* Marks for gettext. Text stays English unless the program has chosen a locale for messages. */
#ifndef PW_BASE_I18N_H
#define PW_BASE_I18N_H

#include <libintl.h>

#define PW_TEXT_DOMAIN "plywise"

#define _(text) dgettext(PW_TEXT_DOMAIN, text)
#define n_(one, many, count) dngettext(PW_TEXT_DOMAIN, one, many, count)
/* For static text, which is translated where it is shown. */
#define N_(text) text

#endif
