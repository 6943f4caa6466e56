/* The folder of an unfinished solve, beside its table, and the lock that keeps other solves out.
 * Each rank has two numbered files in it; docs/solving.md gives their layout. */
#ifndef PW_SOLVE_FOLDER_H
#define PW_SOLVE_FOLDER_H

#include <dirent.h>
#include <plywise/base.h>
#include <stdio.h>

typedef enum pw_folder_file { PW_SECTIONS_FILE, PW_INDEX_FILE } pw_folder_file;

typedef struct pw_folder {
    char path[PW_PATH_MAX];
    FILE *lock;
} pw_folder;

/* Only names it. */
bool pw_folder_init(pw_folder *folder, const char *table_path, pw_error *error);
bool pw_folder_exists(const pw_folder *folder);
/* Makes the folder, and waits until no other solve holds it. */
bool pw_folder_lock(pw_folder *folder, const pw_progress *progress, pw_error *error);
/* Removes a folder that this solve holds, if it is `finished` or lists no tier. Returns whether
 * it was kept. */
bool pw_folder_release(pw_folder *folder, bool finished);

bool pw_folder_file_path(const pw_folder *folder, uint32_t number, pw_folder_file kind, char *path,
                         pw_error *error);
/* The number of the next index file in a listing of the folder, or -1. */
int64_t pw_folder_next(DIR *listing);

/* Opens a file to read and to append to, and makes it if it is missing. */
FILE *pw_open_appending(const char *path);

#endif
