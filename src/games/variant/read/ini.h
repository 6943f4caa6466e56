/* A variants file, split into sections and options. */
#ifndef PW_VARIANT_INI_H
#define PW_VARIANT_INI_H

#include "base/array.h"

enum {
    VARIANT_FILE_MAX = 1 << 20,
    VARIANT_SECTIONS_MAX = 1000,
    VARIANT_ENTRIES_MAX = 256, /* of a section */
    VARIANT_NAME_MAX = 48,
};

typedef struct variant_entry {
    const char *key;
    const char *value; /* NULL for a line with no "=" */
    int line;
} variant_entry;

typedef struct variant_section {
    const char *name, *parent; /* "" for none */
    const char *fault;         /* of its heading, or NULL */
    int line;
    size_t first, count; /* of its entries */
} variant_section;

typedef struct variant_ini {
    char *text; /* into which all the rest points */
    PW_ARRAY(variant_section) sections;
    PW_ARRAY(variant_entry) entries;
} variant_ini;

/* Fills in a zeroed one, which must be released even on failure. `source` names it in errors. */
bool pw_variant_ini_read(variant_ini *ini, const char *text, const char *source, pw_error *error);
void pw_variant_ini_release(variant_ini *ini);

/* The first section of just that name, or NULL. */
const variant_section *pw_variant_ini_find(const variant_ini *ini, const char *name);
/* Likewise, or else the first that has it in another letter case. */
const variant_section *pw_variant_ini_find_alike(const variant_ini *ini, const char *name);

/* As pw_variants_excerpt. */
char *pw_variant_ini_excerpt(const variant_ini *ini, const variant_section *section,
                             pw_error *error);

/* The text of the section that Fairy-Stockfish has built in under a name in any case, or NULL. */
const char *pw_variant_parent_text(const char *name);

#endif
