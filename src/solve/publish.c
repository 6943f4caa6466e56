/* From checkpoint to table. Where one file holds all the sections in the table's order, it becomes
 * the table; otherwise they are copied. Both ways give the same bytes. */
#include "solve/run.h"

#include "base/error.h"
#include "table/catalogue.h"
#include "table/writer.h"

#include <fcntl.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

enum { COPY_BYTES = 1 << 20 };

bool pw_run_saves_in_order(const pw_run *run) {
    for (uint32_t i = 1; i < run->schedule.tiers; i++) {
        if (run->schedule.order[i] < run->schedule.order[i - 1]) {
            return false;
        }
    }
    return run->ranks->count <= 1;
}

/* Fills in where each tier's section will end, and says whether they lie so in the first file. */
static bool lay_out(const pw_run *run, uint64_t *ends) {
    uint64_t end = sizeof(pw_header);
    bool in_place = true;
    for (uint32_t tier = 0; tier < run->game->tiers; tier++) {
        const pw_saved *saved = &run->checkpoint.saved[tier];
        in_place &= !saved->size || (saved->file == 0 && saved->offset == end);
        ends[tier] = end += saved->size;
    }
    return in_place;
}

static bool copy_tier(const pw_run *run, pw_draft *draft, uint32_t tier, char *buffer,
                      pw_error *error) {
    char path[PW_PATH_MAX];
    pw_extent section;
    if (!pw_report(&run->options.progress, "writing the table", 1, error) ||
        !pw_checkpoint_find(&run->checkpoint, tier, path, &section, error)) {
        return false;
    }
    bool ok = pw_section_check(run->game, tier, section, error);
    for (uint64_t done = 0; ok && done < section.size; done += COPY_BYTES) {
        size_t size = section.size - done < COPY_BYTES ? section.size - done : COPY_BYTES;
        ok = pw_extent_read(section, done, buffer, size, error) &&
             pw_draft_write(draft, buffer, size, error);
    }
    close(section.fd);
    if (section.size >= COPY_BYTES) {
        /* Sets the disk to work now, so that the commit has little left to wait for. */
        sync_file_range(draft->fd, 0, 0, SYNC_FILE_RANGE_WRITE);
    }
    return ok;
}

static bool copy_tiers(const pw_run *run, pw_draft *draft, pw_error *error) {
    char *buffer = pw_allocate(COPY_BYTES, 1, error);
    bool ok = buffer && pw_draft_write(draft, buffer, sizeof(pw_header), error);
    for (uint32_t tier = 0; ok && tier < run->game->tiers; tier++) {
        ok = !run->schedule.count[tier] || copy_tier(run, draft, tier, buffer, error);
    }
    free(buffer);
    return ok;
}

bool pw_run_publish(pw_run *run, uint64_t *bytes, pw_error *error) {
    pw_tier_cache_close(&run->cache);
    uint64_t *ends = pw_allocate(run->game->tiers + (size_t)1, sizeof *ends, error);
    pw_draft draft = {.fd = -1};
    bool ok = ends && pw_checkpoint_close_files(&run->checkpoint, error);
    /* A link may lead to another disk, to which the checkpoint cannot be moved. */
    struct stat old;
    if (ok && lay_out(run, ends) && (lstat(run->path, &old) != 0 || S_ISREG(old.st_mode))) {
        ok = pw_draft_adopt(&draft, run->path, run->checkpoint.path, error);
    } else if (ok) {
        ok = pw_draft_open(&draft, run->path, error) && copy_tiers(run, &draft, error);
    }
    ok = ok && pw_table_finish(run->game, draft.fd, run->path, ends, bytes, error) &&
         pw_draft_commit(&draft, error);
    pw_draft_discard(&draft);
    free(ends);
    return ok;
}
