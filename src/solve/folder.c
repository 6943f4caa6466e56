#include "solve/folder.h"

#include "base/error.h"
#include "base/file.h"

#include <errno.h>
#include <fcntl.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

static const char *const ENDINGS[] = {".tiers", ".index"};

bool pw_folder_init(pw_folder *folder, const char *table_path, pw_error *error) {
    folder->lock = NULL;
    return pw_path_format(folder->path, error, "%s.partial", table_path);
}

bool pw_folder_exists(const pw_folder *folder) {
    return access(folder->path, F_OK) == 0;
}

bool pw_folder_file_path(const pw_folder *folder, uint32_t number, pw_folder_file kind, char *path,
                         pw_error *error) {
    return pw_path_format(path, error, "%s/%" PRIu32 "%s", folder->path, number, ENDINGS[kind]);
}

int64_t pw_folder_next(DIR *listing) {
    for (const struct dirent *entry; (entry = readdir(listing));) {
        char *end;
        unsigned long number = strtoul(entry->d_name, &end, 10);
        if (end != entry->d_name && number <= UINT32_MAX &&
            strcmp(end, ENDINGS[PW_INDEX_FILE]) == 0) {
            return (int64_t)number;
        }
    }
    return -1;
}

FILE *pw_open_appending(const char *path) {
    int fd = pw_open(path, O_RDWR | O_CREAT | O_APPEND);
    FILE *file = fd < 0 ? NULL : fdopen(fd, "a+b");
    if (fd >= 0 && !file) {
        close(fd);
    }
    return file;
}

/* A solve removes the lock file as it ends, so the one that was locked may be gone by now. Where
 * the file system has no locks, work goes on without. */
static bool take_lock(FILE *file, const char *path) {
    struct stat mine, named;
    if (flock(fileno(file), LOCK_EX | LOCK_NB) != 0 && errno == EWOULDBLOCK) {
        return false;
    }
    return fstat(fileno(file), &mine) == 0 && stat(path, &named) == 0 &&
           mine.st_ino == named.st_ino;
}

bool pw_folder_lock(pw_folder *folder, const pw_progress *progress, pw_error *error) {
    char path[PW_PATH_MAX];
    if (!pw_path_format(path, error, "%s/lock", folder->path)) {
        return false;
    }
    for (int misses = 0; pw_make_parents(path, error);) {
        FILE *file = pw_open_appending(path);
        if (!file) {
            if (errno == ENOENT && ++misses < 10) {
                continue;
            }
            return pw_fail_errno(error, "write", path);
        }
        if (take_lock(file, path)) {
            folder->lock = file;
            return true;
        }
        fclose(file);
        if (!pw_report(progress, "waiting for another solve of this game", -1, error)) {
            return false;
        }
        usleep(20000);
    }
    return false;
}

static bool lists_a_tier(const pw_folder *folder, DIR *listing) {
    for (int64_t number; (number = pw_folder_next(listing)) >= 0;) {
        char path[PW_PATH_MAX];
        struct stat status;
        if (pw_folder_file_path(folder, (uint32_t)number, PW_INDEX_FILE, path, NULL) &&
            stat(path, &status) == 0 && status.st_size > 0) {
            return true;
        }
    }
    return false;
}

static bool ends_with(const char *name, const char *ending) {
    const char *dot = strrchr(name, '.');
    return dot && strcmp(dot, ending) == 0;
}

bool pw_folder_release(pw_folder *folder, bool finished) {
    if (!folder->lock) {
        return false;
    }
    bool worthless = true;
    DIR *listing = opendir(folder->path);
    if (listing) {
        worthless = finished || !lists_a_tier(folder, listing);
        rewinddir(listing);
        for (const struct dirent *entry; worthless && (entry = readdir(listing));) {
            const char *name = entry->d_name;
            if (ends_with(name, ENDINGS[PW_SECTIONS_FILE]) ||
                ends_with(name, ENDINGS[PW_INDEX_FILE]) || ends_with(name, ".tmp")) {
                unlinkat(dirfd(listing), name, 0);
            }
        }
        unlinkat(dirfd(listing), "lock", 0);
        closedir(listing);
    }
    /* A network file system keeps a trace of a removed file until it is closed. */
    fclose(folder->lock);
    folder->lock = NULL;
    rmdir(folder->path);
    return !worthless;
}
