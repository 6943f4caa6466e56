#include "common/locale.h"

#include "base/file.h"
#include "base/i18n.h"

#include <libgen.h>
#include <locale.h>
#include <string.h>
#include <unistd.h>

/* Catalogues are found from the program's own place, so that an installation can be moved. */
static void find_catalogues(void) {
    static const char *const places[] = {APP_BUILT_CATALOGUES, APP_INSTALLED_CATALOGUES};
    char program[PW_PATH_MAX] = "";
    if (readlink("/proc/self/exe", program, sizeof program - 1) <= 0) {
        return;
    }
    const char *folder = dirname(program);
    for (size_t i = 0; i < sizeof places / sizeof *places; i++) {
        char path[PW_PATH_MAX];
        if (pw_path_format(path, NULL, "%s/%s", folder, places[i]) && access(path, X_OK) == 0) {
            bindtextdomain(PW_TEXT_DOMAIN, path);
            return;
        }
    }
}

void app_choose_language(void) {
    setlocale(LC_CTYPE, "");
    const char *language = setlocale(LC_MESSAGES, "");
    if (language && strcmp(language, "C") != 0) {
        find_catalogues();
        /* gettext writes '?' for what the character set lacks, and English is better than that. */
        if (strchr(_("interrupted"), '?')) {
            setlocale(LC_MESSAGES, "C");
        }
    }
}
