/* Users' text in JSON. */
#ifndef PW_BASE_JSON_H
#define PW_BASE_JSON_H

#include <jansson.h>

/* A string of users' text, with '?' for bytes that are not printable UTF-8. */
json_t *pw_text_json(const char *text);

#endif
