/* Files that appear whole or not at all. */
#include "base/file.h"

#include "base/error.h"
#include "base/random.h"

#include <fcntl.h>
#include <inttypes.h>
#include <libgen.h>
#include <sys/random.h>
#include <sys/stat.h>
#include <unistd.h>

static int open_parent(const char *path, int flags) {
    char copy[PW_PATH_MAX];
    snprintf(copy, sizeof copy, "%s", path);
    return pw_open(dirname(copy), flags);
}

void pw_sync_folder_of(const char *path) {
    int folder = open_parent(path, O_RDONLY | O_DIRECTORY);
    if (folder >= 0) {
        fsync(folder);
        close(folder);
    }
}

static bool name_temporary(pw_draft *draft, pw_error *error) {
    uint64_t unique = 0;
    if (getrandom(&unique, sizeof unique, 0) != sizeof unique) {
        unique = pw_mix((uint64_t)getpid()) ^ (uintptr_t)draft;
    }
    if (!pw_path_format(draft->temporary, error, "%s.%016" PRIx64 ".tmp", draft->path, unique)) {
        draft->temporary[0] = '\0';
        return false;
    }
    return true;
}

/* Only root can keep the owner. Where the group cannot be kept, its rights go to no other. */
static void keep_rights(int fd, const struct stat *old) {
    bool same_group =
        fchown(fd, old->st_uid, old->st_gid) == 0 || fchown(fd, (uid_t)-1, old->st_gid) == 0;
    mode_t others_as_group = (old->st_mode & S_IRWXO) << 3;
    fchmod(fd, old->st_mode & (S_IRWXU | S_IRWXO | (same_group ? S_IRWXG : others_as_group)));
}

bool pw_draft_open(pw_draft *draft, const char *path, pw_error *error) {
    *draft = (pw_draft){.fd = -1};
    /* Replace what a symbolic link points to, not the link. */
    if (!pw_follow_links(path, draft->path, error)) {
        return false;
    }
    struct stat old;
    bool exists = stat(path, &old) == 0;
    if (exists && !S_ISREG(old.st_mode)) {
        return pw_fail(error, PW_ERROR_INPUT, "cannot write %s: it is not a plain file", path);
    }
    /* Renaming over it would need no leave. */
    if (exists && (!(old.st_mode & 0222) || eaccess(path, W_OK) != 0)) {
        return pw_fail(error, PW_ERROR_SYSTEM, "cannot write %s: it is read-only", path);
    }
    /* Giving a nameless file its name takes /proc. */
    if (access("/proc/self/fd", X_OK) == 0) {
        draft->fd = open_parent(draft->path, O_TMPFILE | O_RDWR);
    }
    if (draft->fd < 0) {
        if (!name_temporary(draft, error)) {
            return false;
        }
        draft->fd = pw_open(draft->temporary, O_CREAT | O_EXCL | O_RDWR);
    }
    if (draft->fd < 0) {
        return pw_fail_errno(error, "write", path);
    }
    if (exists) {
        keep_rights(draft->fd, &old);
    }
    return true;
}

bool pw_draft_adopt(pw_draft *draft, const char *path, const char *file, pw_error *error) {
    *draft = (pw_draft){.fd = pw_open(file, O_CREAT | O_RDWR), .adopted = true};
    if (draft->fd < 0) {
        return pw_fail_errno(error, "write", path);
    }
    struct stat old;
    if (stat(path, &old) == 0) {
        keep_rights(draft->fd, &old);
    }
    return pw_path_format(draft->path, error, "%s", path) &&
           pw_path_format(draft->temporary, error, "%s", file);
}

bool pw_draft_write(pw_draft *draft, const void *data, size_t size, pw_error *error) {
    return pw_write_all(draft->fd, data, size) || pw_fail_errno(error, "write", draft->path);
}

static bool give_name(pw_draft *draft, pw_error *error) {
    char link[40];
    snprintf(link, sizeof link, "/proc/self/fd/%d", draft->fd);
    return name_temporary(draft, error) &&
           (linkat(AT_FDCWD, link, AT_FDCWD, draft->temporary, AT_SYMLINK_FOLLOW) == 0 ||
            pw_fail_errno(error, "write", draft->path));
}

bool pw_draft_commit(pw_draft *draft, pw_error *error) {
    bool ok =
        (fsync(draft->fd) == 0 || pw_fail_errno(error, "write", draft->path)) &&
        (draft->temporary[0] || give_name(draft, error)) &&
        (rename(draft->temporary, draft->path) == 0 || pw_fail_errno(error, "write", draft->path));
    if (ok) {
        draft->temporary[0] = '\0';
        pw_sync_folder_of(draft->path);
    }
    pw_draft_discard(draft);
    return ok;
}

void pw_draft_discard(pw_draft *draft) {
    if (draft->fd >= 0) {
        close(draft->fd);
        draft->fd = -1;
        if (draft->temporary[0] && !draft->adopted) {
            unlink(draft->temporary);
        }
    }
}

bool pw_check_writable(const char *path, pw_error *error) {
    pw_draft draft;
    bool ok = pw_draft_open(&draft, path, error);
    pw_draft_discard(&draft);
    return ok;
}

bool pw_write_file(const char *path, const void *data, size_t size, pw_error *error) {
    pw_draft draft;
    bool ok = pw_draft_open(&draft, path, error) && pw_draft_write(&draft, data, size, error) &&
              pw_draft_commit(&draft, error);
    pw_draft_discard(&draft);
    return ok;
}
