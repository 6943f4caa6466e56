#include "table/writer.h"

#include "base/error.h"
#include "base/file.h"
#include "table/catalogue.h"

#include <assert.h>
#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum { COPY_BYTES = 1 << 20, WRITE_BACK_BYTES = 4 << 20 };

struct pw_table_writer {
    pw_draft draft;
    FILE *out;
    uint64_t size, written_back;
    uint32_t tiers, ended;
    uint64_t ends[]; /* of each tier's section, and then their checksum */
};

pw_header pw_header_in_version(const pw_game *game, uint32_t version) {
    pw_header header = {
        .version = version,
        .keyed = !game->index,
        .revision = game->revision,
        .state_size = (uint32_t)game->state_size,
        .tiers = game->tiers,
    };
    memcpy(header.magic, PW_TABLE_MAGIC, sizeof header.magic);
    memcpy(header.game, game->name, strlen(game->name));
    header.checksum = pw_checksum(&header, offsetof(pw_header, checksum));
    return header;
}

/* Version 2 says only that the table is above suspicion, as a built-in game's always was. */
pw_header pw_header_of(const pw_game *game) {
    return pw_header_in_version(game, game->built_in ? 1 : PW_TABLE_VERSION);
}

static bool append(pw_table_writer *writer, const void *data, size_t size, pw_error *error) {
    writer->size += size;
    return fwrite(data, 1, size, writer->out) == size ||
           pw_fail_errno(error, "write", writer->draft.path);
}

static bool open_stream(pw_table_writer *writer, pw_error *error) {
    int fd = fcntl(writer->draft.fd, F_DUPFD_CLOEXEC, 0);
    if (fd >= 0 && (writer->out = fdopen(fd, "wb"))) {
        return true;
    }
    pw_fail_errno(error, "write", writer->draft.path);
    if (fd >= 0) {
        close(fd);
    }
    return false;
}

pw_table_writer *pw_table_writer_open(const pw_game *game, const char *path, pw_error *error) {
    pw_table_writer *writer =
        pw_allocate(1, sizeof *writer + (game->tiers + (size_t)1) * sizeof *writer->ends, error);
    if (!writer) {
        return NULL;
    }
    writer->draft.fd = -1;
    writer->tiers = game->tiers;
    pw_header header = pw_header_of(game);
    if (!pw_make_parents(path, error) || !pw_draft_open(&writer->draft, path, error) ||
        !open_stream(writer, error) || !append(writer, &header, sizeof header, error)) {
        pw_table_writer_close(writer);
        return NULL;
    }
    return writer;
}

static void end_tiers_before(pw_table_writer *writer, uint32_t tier) {
    assert(writer->ended <= tier && tier <= writer->tiers);
    while (writer->ended < tier) {
        writer->ends[writer->ended++] = writer->size;
    }
}

/* Sets the disk to work now, so that the commit has little left to wait for. */
static void end_section(pw_table_writer *writer, uint32_t tier) {
    end_tiers_before(writer, tier + 1);
    if (writer->size - writer->written_back >= WRITE_BACK_BYTES) {
        sync_file_range(writer->draft.fd, (off_t)writer->written_back, 0, SYNC_FILE_RANGE_WRITE);
        writer->written_back = writer->size;
    }
}

bool pw_table_writer_add(pw_table_writer *writer, const pw_tier *tier, int threads,
                         pw_error *error) {
    end_tiers_before(writer, tier->number);
    if (!pw_section_write(tier, threads, writer->out, writer->draft.path, error)) {
        return false;
    }
    writer->size = (uint64_t)ftello(writer->out);
    end_section(writer, tier->number);
    return true;
}

bool pw_table_writer_copy(pw_table_writer *writer, uint32_t tier, pw_extent section,
                          pw_error *error) {
    end_tiers_before(writer, tier);
    size_t room = section.size < COPY_BYTES ? section.size : COPY_BYTES;
    char *chunk = pw_allocate(room, 1, error);
    bool ok = chunk != NULL;
    for (uint64_t done = 0; ok && done < section.size; done += room) {
        size_t size = section.size - done < room ? section.size - done : room;
        ok =
            pw_extent_read(section, done, chunk, size, error) && append(writer, chunk, size, error);
    }
    free(chunk);
    end_section(writer, tier);
    return ok;
}

bool pw_table_writer_commit(pw_table_writer *writer, uint64_t *bytes, pw_error *error) {
    end_tiers_before(writer, writer->tiers);
    size_t size = writer->tiers * sizeof *writer->ends;
    writer->ends[writer->tiers] = pw_checksum(writer->ends, size);
    bool ok = append(writer, writer->ends, size + sizeof *writer->ends, error) &&
              (fflush(writer->out) == 0 || pw_fail_errno(error, "write", writer->draft.path)) &&
              pw_draft_commit(&writer->draft, error);
    *bytes = writer->size;
    return ok;
}

void pw_table_writer_close(pw_table_writer *writer) {
    if (writer) {
        if (writer->out) {
            fclose(writer->out);
        }
        pw_draft_discard(&writer->draft);
        free(writer);
    }
}
