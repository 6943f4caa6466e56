/* A game's table as the server has it: opened on first use, and built in the background when it is
 * missing. Everything here may be called from many threads. */
#ifndef WEB_TABLE_H
#define WEB_TABLE_H

#include <jansson.h>
#include <plywise/table.h>
#include <pthread.h>
#include <stdatomic.h>

typedef struct web_table web_table;

/* Builds the tables, one at a time. */
typedef struct web_builder {
    const char *directory;
    int threads;
    /* For a host with no threads. A solve then waits for web_builder_work, and gives this each new
     * state of its table, to release. */
    void (*watch)(json_t *state);
    web_table *waiting;
    atomic_bool closing; /* makes every solve, running or yet to come, give up */
    atomic_bool building;

    pthread_mutex_t lock; /* for all that follows */
    const pw_game *last;  /* that it took up; if there is one, `thread` is yet to be joined */
    pthread_t thread;
} web_builder;

/* Waits for the last solve to end. */
void web_builder_join(web_builder *builder);
/* Does the solve that is waiting, if there is one. */
void web_builder_work(web_builder *builder);

/* The builder and the game must outlive it, and no solve may. The tables of guests, whose rules
 * came with a request, are kept apart and only for a while. */
web_table *web_table_new(web_builder *builder, const pw_game *game, bool is_guest, pw_error *error);
void web_table_free(web_table *self);

/* The table, which stays open until web_table_free. One that takes a moment is built on the spot.
 * Otherwise fails with PW_ERROR_MISSING and the reason. */
pw_table *web_table_get(web_table *self, pw_error *error);
/* Takes out of use a table in which a probe has found damage. */
void web_table_spoil(web_table *self, const pw_error *damage);

/* Starts a solve, unless the table is there or on its way. Fails if another game's is running. */
bool web_table_build(web_table *self, pw_error *error);
void web_table_cancel(web_table *self);
bool web_table_is_building(web_table *self);

/* The state of the table, and of its solve. */
json_t *web_table_json(web_table *self);

const char *web_table_directory(const web_table *self);

#endif
