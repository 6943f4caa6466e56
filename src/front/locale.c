#include "front/locale.h"

#include <locale.h>

void front_choose_language(void) {
    setlocale(LC_CTYPE, "");
    setlocale(LC_MESSAGES, "");
}
