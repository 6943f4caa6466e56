/* Games whose rules come with a request. The latest few are kept open, apart from all others. */
#ifndef WEB_GUESTS_H
#define WEB_GUESTS_H

#include "web/catalog.h"

#include <plywise/variants.h>

/* Reads rules within the caps. They are text alone, and can name no file. */
pw_variants *web_rules_read(const char *rules, pw_error *error);
/* The number of the section that `name` stands for, with or without its "@5d41402a"; the first for
 * NULL; or -1. */
int web_rules_find(const pw_variants *variants, const char *name);
/* The line at which the rules were refused, or 0. `cause` is set to the rest of the message. */
int web_rules_line(const pw_error *error, const char **cause);

typedef struct web_guests web_guests;

web_guests *web_guests_new(web_builder *builder, pw_error *error);
/* No solve may be running, and no game held. */
void web_guests_free(web_guests *guests);

/* A section's game, which stays open until it is released. From any thread. */
const web_game *web_guests_hold(web_guests *guests, const char *rules, const char *name,
                                pw_error *error);
/* Does nothing to a game that is no guest. */
void web_guests_release(web_guests *guests, const web_game *game);

#endif
