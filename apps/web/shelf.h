/* The server's tables: opened on first use, and built in the background when they are missing.
 * Everything here may be called from many threads. */
#ifndef WEB_SHELF_H
#define WEB_SHELF_H

#include <jansson.h>
#include <plywise/table.h>

typedef struct web_shelf web_shelf;
/* The place of one game's table, whether or not it is there. */
typedef struct web_slot web_slot;

web_shelf *web_shelf_new(const char *directory, int threads, pw_error *error);
/* Makes every solve, running or yet to come, give up. */
void web_shelf_cancel_all(web_shelf *shelf);
/* Waits for the solve, and closes the tables. */
void web_shelf_free(web_shelf *shelf);

/* The slot lasts as long as the shelf, and the game must. */
web_slot *web_shelf_add(web_shelf *shelf, const pw_game *game, pw_error *error);

/* The table, which stays open as long as the shelf. One that takes a moment is built on the spot.
 * Otherwise fails with PW_ERROR_MISSING and the reason. */
pw_table *web_slot_table(web_slot *slot, pw_error *error);
/* Takes out of use a table in which a probe has found damage. */
void web_slot_spoil(web_slot *slot, const pw_error *damage);

/* Starts a solve, unless the table is there or on its way. Fails if another game's is running. */
bool web_slot_build(web_slot *slot, pw_error *error);
void web_slot_cancel(web_slot *slot);

/* The state of the table, and of its solve. */
json_t *web_slot_json(web_slot *slot);

#endif
