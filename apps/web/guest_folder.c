#include "web/guest_folder.h"

#include "base/file.h"
#include "web/caps.h"

#include <dirent.h>
#include <fcntl.h>
#include <limits.h>
#include <plywise/table.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

bool web_guest_folder(const char *directory, char *path, pw_error *error) {
    char tables[PW_PATH_MAX];
    return pw_table_directory(directory, tables, error) &&
           pw_path_format(path, error, "%s/designs", tables);
}

/* The bytes of a file, or of a solve's folder. Follows no link. */
static uint64_t sweep(int parent, const char *name, bool removing) {
    struct stat file;
    if (fstatat(parent, name, &file, AT_SYMLINK_NOFOLLOW) != 0) {
        return 0;
    }
    uint64_t bytes = (uint64_t)file.st_size;
    bool is_folder = S_ISDIR(file.st_mode);
    int fd = is_folder ? openat(parent, name, O_RDONLY | O_NOFOLLOW | O_CLOEXEC) : -1;
    DIR *listing = fd >= 0 ? fdopendir(fd) : NULL;
    for (const struct dirent *entry; listing && (entry = readdir(listing));) {
        bytes += *entry->d_name == '.' ? 0 : sweep(fd, entry->d_name, removing);
    }
    if (listing) {
        closedir(listing);
    } else if (fd >= 0) {
        close(fd);
    }
    return removing && unlinkat(parent, name, is_folder ? AT_REMOVEDIR : 0) != 0 ? 0 : bytes;
}

/* Whether the folder is too full. If so, `oldest` is the name of the first thing to go. */
static bool is_too_full(DIR *listing, char *oldest) {
    uint64_t bytes = 0;
    int count = 0;
    time_t earliest = 0;
    rewinddir(listing);
    for (const struct dirent *entry; (entry = readdir(listing));) {
        struct stat file;
        if (!strstr(entry->d_name, ".pwt") ||
            fstatat(dirfd(listing), entry->d_name, &file, AT_SYMLINK_NOFOLLOW) != 0) {
            continue;
        }
        bytes += sweep(dirfd(listing), entry->d_name, false);
        if (count++ == 0 || file.st_mtime < earliest) {
            earliest = file.st_mtime;
            snprintf(oldest, NAME_MAX + 1, "%s", entry->d_name);
        }
    }
    return count >= WEB_GUEST_TABLES || bytes > (uint64_t)WEB_GUEST_DISK_MIB << 20;
}

void web_guest_folder_trim(const char *path) {
    DIR *listing = opendir(path);
    if (!listing) {
        return;
    }
    char oldest[NAME_MAX + 1];
    for (int tries = 0; tries < WEB_GUEST_TABLES && is_too_full(listing, oldest); tries++) {
        sweep(dirfd(listing), oldest, true);
    }
    closedir(listing);
}
