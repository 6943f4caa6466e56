/* From checkpoint to table. Where one file holds all the sections in the table's order, it becomes
 * the table; otherwise they are copied. Both ways give the same bytes. */
#include "solve/run.h"

#include "base/error.h"
#include "table/format.h"
#include "table/writer.h"

#include <fcntl.h>
#include <libgen.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

bool pw_run_saves_in_order(const pw_run *run) {
    for (uint32_t i = 1; i < run->plan.tiers; i++) {
        if (run->plan.order[i] < run->plan.order[i - 1]) {
            return false;
        }
    }
    return run->team->size <= 1;
}

/* Fills in where each tier's section ends, if they lie in the first file as in a table. */
static bool lies_as_table(const pw_run *run, uint64_t *ends) {
    uint64_t end = sizeof(pw_header);
    for (uint32_t tier = 0; tier < run->game->tiers; tier++) {
        const pw_saved *saved = &run->checkpoint.saved[tier];
        if (saved->size && (saved->file != 0 || saved->offset != end)) {
            return false;
        }
        ends[tier] = end += saved->size;
    }
    return true;
}

static bool write_at(int fd, const void *data, size_t size, uint64_t offset) {
    return lseek(fd, (off_t)offset, SEEK_SET) >= 0 && pw_write_all(fd, data, size);
}

/* The header is written afresh, as nothing has checked it. */
static bool complete_file(const pw_run *run, uint64_t *ends, uint64_t *bytes, pw_error *error) {
    uint32_t tiers = run->game->tiers;
    pw_header header = pw_header_of(run->game);
    ends[tiers] = pw_checksum(ends, tiers * sizeof *ends);
    size_t size = (tiers + (size_t)1) * sizeof *ends;
    *bytes = ends[tiers - 1] + size;
    int fd = pw_open(run->checkpoint.path, O_WRONLY | O_CREAT);
    struct stat old;
    if (fd >= 0 && stat(run->path, &old) == 0) {
        fchmod(fd, old.st_mode & 0777);
    }
    bool ok = (fd >= 0 && write_at(fd, &header, sizeof header, 0) &&
               write_at(fd, ends, size, ends[tiers - 1]) && ftruncate(fd, (off_t)*bytes) == 0 &&
               fsync(fd) == 0) ||
              pw_fail_errno(error, "write", run->path);
    if (fd >= 0) {
        close(fd);
    }
    return ok;
}

static bool move_into_place(const pw_run *run, pw_error *error) {
    char parent[PW_PATH_MAX];
    if (rename(run->checkpoint.path, run->path) != 0) {
        return pw_fail_errno(error, "write", run->path);
    }
    pw_sync_folder(dirname(memcpy(parent, run->path, sizeof parent)));
    return true;
}

static bool copy_tier(const pw_run *run, pw_table_writer *writer, uint32_t tier, pw_error *error) {
    char path[PW_PATH_MAX];
    pw_extent section;
    if (!pw_report(&run->options.progress, "writing the table", 1, error) ||
        !pw_checkpoint_find(&run->checkpoint, tier, path, &section, error)) {
        return false;
    }
    bool ok = pw_section_check(run->game, tier, section, error) &&
              pw_table_writer_copy(writer, tier, section, error);
    close(section.fd);
    return ok;
}

static bool copy_tiers(const pw_run *run, uint64_t *bytes, pw_error *error) {
    pw_table_writer *writer = pw_table_writer_open(run->game, run->path, error);
    bool ok = writer != NULL;
    for (uint32_t tier = 0; ok && tier < run->game->tiers; tier++) {
        ok = !run->plan.count[tier] || copy_tier(run, writer, tier, error);
    }
    ok = ok && pw_table_writer_commit(writer, bytes, error);
    pw_table_writer_close(writer);
    return ok;
}

bool pw_run_publish(pw_run *run, uint64_t *bytes, pw_error *error) {
    pw_shelf_close(&run->shelf);
    uint64_t *ends = pw_allocate(run->game->tiers + (size_t)1, sizeof *ends, error);
    bool ok = ends && pw_checkpoint_close_files(&run->checkpoint, error);
    /* The writer knows what to do with a symbolic link, or anything else in the table's place. */
    struct stat old;
    bool replaceable = lstat(run->path, &old) != 0 || S_ISREG(old.st_mode);
    if (ok && replaceable && lies_as_table(run, ends)) {
        ok = complete_file(run, ends, bytes, error) && move_into_place(run, error);
    } else if (ok) {
        ok = copy_tiers(run, bytes, error);
    }
    free(ends);
    return ok;
}
