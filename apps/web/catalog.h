/* The games on offer: the built-in ones, and those named on the command line; and the way to
 * those whose rules a request brings. */
#ifndef WEB_CATALOG_H
#define WEB_CATALOG_H

#include "web/table.h"

typedef struct web_game {
    pw_game *game;
    web_table *table;
    struct web_game *next;
} web_game;

typedef struct web_catalog web_catalog;

/* Opens `names`, until NULL, which may be plug-ins, or variants files with all their sections. They
 * go before built-in games of like name. */
web_catalog *web_catalog_new(web_builder *builder, const char *const *names, pw_error *error);
/* No solve may be running. */
void web_catalog_free(web_catalog *catalog);

/* Finds a game by its name or, if there are `rules`, by that of a section of them. From any thread.
 * Never loads a plug-in. The game lasts until it is released. */
const web_game *web_catalog_hold(web_catalog *catalog, const char *name, const char *rules,
                                 pw_error *error);
/* `game` may be NULL. */
void web_catalog_release(web_catalog *catalog, const web_game *game);

/* A new array of the games, each with its sizes. */
json_t *web_catalog_json(const web_catalog *catalog);

#endif
