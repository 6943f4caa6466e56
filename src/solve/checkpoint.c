#include "solve/checkpoint.h"

#include "base/error.h"
#include "base/file.h"
#include "base/machine.h"

#include <dirent.h>
#include <endian.h>
#include <errno.h>
#include <fcntl.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>
#include <xxhash.h>

enum { FORMAT_VERSION = 1, BUFFERED_SLOTS = 1 << 20 };

/* What is written outlives a killed process at once, and a power cut after this long. */
static const double SYNC_SECONDS = 10;

/* Stands before each section, little-endian. */
typedef struct record {
    char magic[8];
    uint32_t version, tier;
    uint64_t size, held_bytes;
    uint64_t check; /* of the fields above, seeded with the solve's fingerprint */
} record;

static record make_record(const pw_checkpoint *checkpoint, const pw_saved *saved) {
    record made = {{'P', 'L', 'Y', 'W', 'T', 'I', 'E', 'R'},
                   htole32(FORMAT_VERSION),
                   htole32(saved->tier),
                   htole64(saved->size),
                   htole64(saved->held_bytes),
                   0};
    made.check =
        htole64(XXH3_64bits_withSeed(&made, offsetof(record, check), checkpoint->fingerprint));
    return made;
}

static bool file_path(const pw_checkpoint *checkpoint, uint32_t file, char *path, pw_error *error) {
    return pw_path_format(path, error, "%s/%" PRIu32 ".tiers", checkpoint->folder, file);
}

static bool folder_path(const char *table_path, char *path, pw_error *error) {
    return pw_path_format(path, error, "%s.partial", table_path);
}

bool pw_checkpoint_exists(const char *table_path) {
    char path[PW_PATH_MAX];
    return folder_path(table_path, path, NULL) && access(path, F_OK) == 0;
}

bool pw_checkpoint_init(pw_checkpoint *checkpoint, const pw_game *game, bool tuned,
                        const pw_team *team, const char *table_path, pw_error *error) {
    char identity[256];
    int length = snprintf(identity, sizeof identity, "%s %s %" PRIu64 " %" PRIu32 " %s", PW_VERSION,
                          game->name, game->revision, game->tiers, tuned ? "tuned" : "generic");
    *checkpoint = (pw_checkpoint){.game = game,
                                  .team = team,
                                  .fingerprint = XXH3_64bits(identity, (size_t)length),
                                  .synced_at = pw_now(),
                                  .lock = PTHREAD_MUTEX_INITIALIZER};
    checkpoint->saved = pw_allocate(game->tiers, sizeof *checkpoint->saved, error);
    return checkpoint->saved && folder_path(table_path, checkpoint->folder, error) &&
           file_path(checkpoint, (uint32_t)team->rank, checkpoint->path, error);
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

bool pw_checkpoint_lock(pw_checkpoint *checkpoint, const pw_progress *progress, pw_error *error) {
    char path[PW_PATH_MAX];
    if (!pw_path_format(path, error, "%s/lock", checkpoint->folder)) {
        return false;
    }
    for (int misses = 0; pw_make_parents(path, error);) {
        FILE *file = fopen(path, "ae");
        if (!file) {
            if (errno == ENOENT && ++misses < 10) {
                continue;
            }
            return pw_fail_errno(error, "write", path);
        }
        if (take_lock(file, path)) {
            checkpoint->lock_file = file;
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

/* The number of the folder's next file of tiers, or -1. */
static int64_t next_file(DIR *folder) {
    for (const struct dirent *entry; (entry = readdir(folder));) {
        char *end;
        unsigned long number = strtoul(entry->d_name, &end, 10);
        if (end != entry->d_name && number <= UINT32_MAX && strcmp(end, ".tiers") == 0) {
            return (int64_t)number;
        }
    }
    return -1;
}

static void remove_folder(const pw_checkpoint *checkpoint, bool finished) {
    char path[PW_PATH_MAX];
    DIR *folder = opendir(checkpoint->folder);
    if (!folder) {
        return;
    }
    for (int64_t file; (file = next_file(folder)) >= 0;) {
        struct stat status;
        if (file_path(checkpoint, (uint32_t)file, path, NULL) && stat(path, &status) == 0 &&
            (finished || status.st_size == 0)) {
            unlink(path);
        }
    }
    unlinkat(dirfd(folder), "lock", 0);
    closedir(folder);
    rmdir(checkpoint->folder);
}

void pw_checkpoint_close(pw_checkpoint *checkpoint, bool finished) {
    if (checkpoint->out) {
        fclose(checkpoint->out);
    }
    if (checkpoint->lock_file) {
        remove_folder(checkpoint, finished);
        fclose(checkpoint->lock_file);
    }
    free(checkpoint->saved);
    memset(checkpoint, 0, sizeof *checkpoint);
}

static bool read_record(const pw_checkpoint *checkpoint, int fd, uint64_t offset, pw_saved *saved) {
    record found;
    if (!pw_read_at(fd, &found, sizeof found, offset)) {
        return false;
    }
    saved->tier = le32toh(found.tier);
    saved->offset = offset + sizeof found;
    saved->size = le64toh(found.size);
    saved->held_bytes = le64toh(found.held_bytes);
    record expected = make_record(checkpoint, saved);
    return memcmp(&found, &expected, sizeof found) == 0 && saved->tier < checkpoint->game->tiers;
}

/* Notes the file's sound tiers, and cuts off whatever follows the last of them. */
static bool scan_file(pw_checkpoint *checkpoint, uint32_t file, const pw_progress *progress,
                      pw_error *error) {
    char path[PW_PATH_MAX];
    if (!file_path(checkpoint, file, path, error)) {
        return false;
    }
    int fd = open(path, O_RDWR | O_CLOEXEC);
    if (fd < 0) {
        return pw_fail_errno(error, "open", path);
    }
    bool ok = true;
    uint64_t end = 0;
    for (pw_saved saved = {.file = file};
         ok && read_record(checkpoint, fd, saved.offset + saved.size, &saved);) {
        pw_extent extent = {fd, saved.offset, saved.size, path};
        if (pw_section_check(checkpoint->game, saved.tier, extent, NULL)) {
            checkpoint->saved[saved.tier] = saved;
            end = saved.offset + saved.size;
        }
        ok = pw_report(progress, "checking the finished tiers", -1, error);
    }
    ok = ok && (ftruncate(fd, (off_t)end) == 0 || pw_fail_errno(error, "write", path));
    close(fd);
    return ok;
}

static bool scan_folder(pw_checkpoint *checkpoint, const pw_progress *progress, pw_error *error) {
    DIR *folder = opendir(checkpoint->folder);
    if (!folder) {
        return pw_fail_errno(error, "read", checkpoint->folder);
    }
    bool ok = true;
    for (int64_t file; ok && (file = next_file(folder)) >= 0;) {
        ok = scan_file(checkpoint, (uint32_t)file, progress, error);
    }
    closedir(folder);
    return ok;
}

bool pw_checkpoint_resume(pw_checkpoint *checkpoint, const pw_progress *progress, pw_error *error) {
    const pw_team *team = checkpoint->team;
    uint32_t tiers = checkpoint->game->tiers;
    if (!pw_team_agree(team, team->rank != 0 || scan_folder(checkpoint, progress, error), error)) {
        return false;
    }
    pw_team_follow(team, checkpoint->saved, tiers * sizeof *checkpoint->saved);
    for (uint32_t tier = 0; tier < tiers; tier++) {
        checkpoint->kept += checkpoint->saved[tier].size != 0;
        checkpoint->kept_bytes += checkpoint->saved[tier].size;
    }
    return true;
}

static bool open_own_file(pw_checkpoint *checkpoint, pw_error *error) {
    int fd = open(checkpoint->path, O_WRONLY | O_CREAT | O_CLOEXEC, 0666);
    if (fd < 0) {
        return pw_fail_errno(error, "write", checkpoint->path);
    }
    if (lseek(fd, 0, SEEK_END) < 0 || !(checkpoint->out = fdopen(fd, "wb"))) {
        pw_fail_errno(error, "write", checkpoint->path);
        close(fd);
        return false;
    }
    int folder = open(checkpoint->folder, O_RDONLY | O_DIRECTORY | O_CLOEXEC);
    if (folder >= 0) {
        fsync(folder);
        close(folder);
    }
    return true;
}

static bool sync_if_due(pw_checkpoint *checkpoint) {
    if (pw_now() - checkpoint->synced_at < SYNC_SECONDS) {
        return true;
    }
    bool ok = fdatasync(fileno(checkpoint->out)) == 0;
    checkpoint->synced_at = pw_now();
    return ok;
}

/* Appends `section`, or the tier itself if that is NULL. The record is filled in last, so that a
 * section that was cut short has none. */
static bool append(pw_checkpoint *checkpoint, const pw_tier *tier, int threads, const char *section,
                   pw_saved saved, pw_error *error) {
    if (!checkpoint->out && !open_own_file(checkpoint, error)) {
        return false;
    }
    FILE *out = checkpoint->out;
    off_t start = ftello(out);
    record head = {0};
    if (ferror(out) || fwrite(&head, sizeof head, 1, out) != 1 ||
        (section && fwrite(section, saved.size, 1, out) != 1)) {
        return pw_fail_errno(error, "write", checkpoint->path);
    }
    if (!section && !pw_section_write(tier, threads, out, checkpoint->path, error)) {
        return false;
    }
    saved.offset = (uint64_t)start + sizeof head;
    saved.size = (uint64_t)ftello(out) - saved.offset;
    head = make_record(checkpoint, &saved);
    if (fflush(out) != 0 || pwrite(fileno(out), &head, sizeof head, start) != sizeof head ||
        !sync_if_due(checkpoint)) {
        return pw_fail_errno(error, "write", checkpoint->path);
    }
    checkpoint->saved[saved.tier] = saved;
    return true;
}

static bool compress_in_memory(const pw_tier *tier, const char *name, char **section, size_t *size,
                               pw_error *error) {
    FILE *memory = open_memstream(section, size);
    if (!memory) {
        return pw_fail_errno(error, "write", name);
    }
    bool ok = pw_section_write(tier, 1, memory, name, error);
    return (fclose(memory) == 0 || pw_fail_errno(error, "write", name)) && ok;
}

bool pw_checkpoint_save(pw_checkpoint *checkpoint, const pw_tier *tier, uint64_t held_bytes,
                        int threads, pw_error *error) {
    /* A small tier is compressed before the lock is taken, for others are in work beside it. */
    char *section = NULL;
    size_t size = 0;
    bool small = tier->count * ((size_t)tier->code_bytes + tier->key_bytes) <= BUFFERED_SLOTS;
    bool ok =
        threads > 1 || !small || compress_in_memory(tier, checkpoint->path, &section, &size, error);
    if (ok) {
        pw_saved saved = {tier->number, (uint32_t)checkpoint->team->rank, 0, size, held_bytes};
        pthread_mutex_lock(&checkpoint->lock);
        ok = append(checkpoint, tier, threads, section, saved, error);
        pthread_mutex_unlock(&checkpoint->lock);
    }
    free(section);
    return ok;
}

/* On a network file system, closing a file is what shows its content to other machines. */
static bool close_own_file(pw_checkpoint *checkpoint, pw_error *error) {
    FILE *out = checkpoint->out;
    checkpoint->out = NULL;
    return !out || fclose(out) == 0 || pw_fail_errno(error, "write", checkpoint->path);
}

bool pw_checkpoint_share(pw_checkpoint *checkpoint, const uint32_t *tiers, uint32_t count,
                         pw_error *error) {
    const pw_team *team = checkpoint->team;
    if (team->size <= 1) {
        return true;
    }
    pw_saved *mine = pw_allocate(count + 1, sizeof *mine, error);
    if (!pw_team_agree(team, mine && close_own_file(checkpoint, error), error) || !mine) {
        free(mine);
        return false;
    }
    for (uint32_t i = 0; i < count; i++) {
        mine[i] = checkpoint->saved[tiers[i]];
    }
    size_t total;
    pw_saved *all = team->gather(mine, count * sizeof *mine, &total);
    for (size_t i = 0; i < total / sizeof *all; i++) {
        checkpoint->saved[all[i].tier] = all[i];
    }
    free(all);
    free(mine);
    return true;
}

bool pw_checkpoint_find(const pw_checkpoint *checkpoint, uint32_t tier, char *path,
                        pw_extent *extent, pw_error *error) {
    const pw_saved *saved = &checkpoint->saved[tier];
    if (!file_path(checkpoint, saved->file, path, error)) {
        return false;
    }
    *extent = (pw_extent){open(path, O_RDONLY | O_CLOEXEC), saved->offset, saved->size, path};
    return extent->fd >= 0 || pw_fail_errno(error, "open", path);
}
