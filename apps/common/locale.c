#include "common/locale.h"

#include "base/i18n.h"
#include "common/program.h"

#include <libintl.h>
#include <locale.h>
#include <string.h>

void app_choose_language(void) {
    setlocale(LC_CTYPE, "");
    const char *language = setlocale(LC_MESSAGES, "");
    if (language && strcmp(language, "C") != 0) {
        char path[PW_PATH_MAX];
        if (app_find_beside_program(APP_BUILT_CATALOGUES, APP_INSTALLED_CATALOGUES, path)) {
            bindtextdomain(PW_TEXT_DOMAIN, path);
        }
        /* gettext writes '?' for what the character set lacks, and English is better than that. */
        if (strchr(_("interrupted"), '?')) {
            setlocale(LC_MESSAGES, "C");
        }
    }
}
