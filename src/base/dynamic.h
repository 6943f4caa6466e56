/* Libraries that are loaded on first use. Linking libcurl and cairo would add more to the start of
 * every command than a probe takes in all.
 *
 *     #define FUNCTIONS(F) F(cairo_create) F(cairo_destroy)
 *     struct { FUNCTIONS(PW_DYNAMIC_FIELD) } cairo;
 *     const char *const names[] = {FUNCTIONS(PW_DYNAMIC_NAME) NULL};
 *     pw_dynamic_load("libcairo.so.2", names, &cairo, error);
 */
#ifndef PW_BASE_DYNAMIC_H
#define PW_BASE_DYNAMIC_H

#include <plywise/base.h>

#define PW_DYNAMIC_FIELD(function) __typeof__(function) *(function);
#define PW_DYNAMIC_NAME(function) #function,

/* Fills `functions`, a struct with a pointer for each name. The library stays loaded. */
bool pw_dynamic_load(const char *library, const char *const *names, void *functions,
                     pw_error *error);

#endif
