/* The folder for the tables of games whose rules came with a request. */
#ifndef WEB_GUEST_FOLDER_H
#define WEB_GUEST_FOLDER_H

#include <plywise/base.h>

/* Writes its path, of PW_PATH_MAX bytes. It is within `directory`, as for pw_table_path. */
bool web_guest_folder(const char *directory, char *path, pw_error *error);
/* Removes the oldest tables and unfinished solves until it is within the caps, with room for one
 * more. A table that is open goes on working. */
void web_guest_folder_trim(const char *path);

#endif
