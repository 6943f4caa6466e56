#include "base/json.h"

#include "base/encoding.h"
#include "base/text.h"

#include <langinfo.h>
#include <stdlib.h>
#include <string.h>

/* A copy, converted if it is not UTF-8 already but is text in the locale's character set. */
static char *copy_as_utf8(const char *text) {
    json_t *as_it_is = pw_locale_is_legacy() ? json_string(text) : json_null();
    bool is_utf8 = as_it_is;
    json_decref(as_it_is);
    return is_utf8 ? strdup(text) : pw_to_utf8(text, nl_langinfo(CODESET));
}

json_t *pw_text_json(const char *text) {
    char *copy = copy_as_utf8(text);
    if (!copy) {
        return NULL;
    }
    pw_text_make_printable(copy);
    json_t *string = json_string(copy);
    free(copy);
    return string;
}
