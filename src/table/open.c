#include "table/open.h"

#include "base/error.h"
#include "base/file.h"
#include "base/host.h"
#include "table/exact.h"
#include "table/memo.h"
#include "table/suspect.h"

#include <errno.h>
#include <fcntl.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

bool pw_advise_rebuilding(const pw_game *game, pw_error *error) {
    if (error && error->status == PW_ERROR_DAMAGED) {
        pw_fail(error, PW_ERROR_DAMAGED, "%.800s; `plywise solve %s --force` rebuilds it",
                error->message, game->argument);
    }
    return false;
}

static bool open_file(pw_table *table, pw_error *error) {
    struct stat status;
    /* Without O_NONBLOCK, opening a pipe would wait for ever. */
    table->file.fd = open(table->path, O_RDONLY | O_CLOEXEC | O_NONBLOCK);
    if (table->file.fd < 0 && errno == ENOENT) {
        return pw_fail(error, PW_ERROR_MISSING,
                       "there is no table %s; `plywise solve %s` builds it", table->path,
                       table->game->argument);
    }
    if (table->file.fd < 0 || fstat(table->file.fd, &status) != 0) {
        return pw_fail_errno(error, "open", table->path);
    }
    table->file.size = (uint64_t)status.st_size;
    return S_ISREG(status.st_mode) ||
           pw_fail(error, PW_ERROR_INPUT, "%s is not a plain file", table->path);
}

static bool check_header(pw_table *table, uint32_t *version, pw_error *error) {
    pw_header found = {0};
    size_t size = table->file.size < sizeof found ? table->file.size : sizeof found;
    if (!pw_extent_read(table->file, 0, &found, size, error)) {
        return false;
    }
    *version = found.version;
    if (found.keyed && table->game->unindexed) {
        table->game = table->game->unindexed;
    }
    int newest = table->is_exact ? PW_EXACT_VERSION : PW_TABLE_VERSION;
    pw_header wanted = table->is_exact
                           ? pw_exact_header_of(table->game)
                           : pw_header_in_version(table->game, found.version ? found.version : 1);
    if (memcmp(found.magic, wanted.magic, sizeof found.magic) != 0) {
        return pw_fail(error, PW_ERROR_DAMAGED, "%s is not a Plywise table", table->path);
    }
    if (found.version > (uint32_t)newest) {
        return pw_fail(error, PW_ERROR_DAMAGED,
                       "%s has format version %u, newer than the %d that this Plywise reads",
                       table->path, found.version, newest);
    }
    if (size < sizeof found ||
        found.checksum != pw_checksum(&found, offsetof(pw_header, checksum))) {
        return pw_fail_damaged(error, table->path, "its header fails its checksum");
    }
    if (memcmp(found.game, wanted.game, sizeof found.game) != 0) {
        return pw_fail(error, PW_ERROR_DAMAGED, "%s is a table of %.*s, not of %s", table->path,
                       PW_NAME_MAX, found.game, wanted.game);
    }
    /* A designer changes a plug-in all day, and its old table is then as good as none. */
    pw_status status =
        table->game->plugin || table->game->section ? PW_ERROR_MISSING : PW_ERROR_DAMAGED;
    return memcmp(&found, &wanted, sizeof found) == 0 ||
           pw_fail(error, status, "%s is out of date: the rules of %s have changed since",
                   table->path, wanted.game);
}

static bool read_ends(pw_table *table, pw_error *error) {
    uint32_t tiers = table->game->tiers;
    size_t size = (tiers + (size_t)1) * sizeof *table->ends;
    if (table->file.size < sizeof(pw_header) + size) {
        return pw_fail_damaged(error, table->path, "it is cut short");
    }
    if (!(table->ends = pw_allocate(size, 1, error)) ||
        !pw_extent_read(table->file, table->file.size - size, table->ends, size, error)) {
        return false;
    }
    bool sound = table->ends[tiers] == pw_checksum(table->ends, size - sizeof *table->ends) &&
                 table->ends[tiers - 1] == table->file.size - size;
    for (uint32_t tier = 0; tier < tiers; tier++) {
        sound = sound && table->ends[tier] >= (tier ? table->ends[tier - 1] : sizeof(pw_header));
    }
    return sound || pw_fail_damaged(error, table->path, "it is cut short, or its end is changed");
}

static bool clear_of_suspicion(pw_table *table, pw_error *error) {
    const pw_game *game = table->game;
    const pw_catalogue *catalogue;
    uint64_t slots = 0;
    for (uint32_t tier = 0; tier < game->tiers; tier++) {
        if (!pw_table_catalogue(table, tier, &catalogue, error)) {
            return false;
        }
        slots += catalogue ? catalogue->footer.count : 0;
    }
    for (uint32_t tier = 0; tier < game->tiers; tier++) {
        catalogue = table->catalogues[tier];
        if (catalogue && !pw_clear_of_suspicion(game, catalogue, pw_suspect_stride(slots), error)) {
            return error && error->status == PW_ERROR_MISSING &&
                   pw_fail(error, PW_ERROR_MISSING, "%.800s; `plywise solve %s` rebuilds it",
                           error->message, game->argument);
        }
    }
    return true;
}

/* Zeroed memory for an aid to look-ups, or NULL if the blocks would miss it. */
static void *take_share(size_t *cache_bytes, size_t share) {
    void *pages = *cache_bytes >= 8 * share ? pw_pages_allocate(share, NULL) : NULL;
    *cache_bytes -= pages ? share : 0;
    return pages;
}

pw_table *pw_table_open_part(const pw_game *game, const char *path, pw_table_part part,
                             size_t cache_bytes, pw_error *error) {
    pw_table *table = pw_allocate(1, sizeof *table, error);
    if (!table) {
        return NULL;
    }
    table->game = game;
    table->is_exact = part == PW_EXACT_PART;
    table->file = (pw_extent){.fd = -1, .name = table->path};
    table->memo = game->kernel ? take_share(&cache_bytes, PW_MEMO_BYTES) : NULL;
    if (table->memo && pw_regulars_admit(game->state_size)) {
        table->regulars = take_share(&cache_bytes, sizeof *table->regulars);
    }
    table->favourites = take_share(&cache_bytes, PW_FAVOURITES_BYTES);
    uint32_t version;
    if (!pw_path_format(table->path, error, "%s", path) || !open_file(table, error) ||
        !check_header(table, &version, error) || !read_ends(table, error) ||
        !(table->catalogues = pw_allocate(game->tiers, sizeof *table->catalogues, error)) ||
        !(table->cache = pw_block_cache_new(cache_bytes, error)) ||
        (!table->is_exact && version < pw_header_of(game).version &&
         !clear_of_suspicion(table, error))) {
        pw_advise_rebuilding(game, error);
        pw_table_close(table);
        return NULL;
    }
    return table;
}

pw_table *pw_table_open_file(const pw_game *game, const char *path, size_t cache_bytes,
                             pw_error *error) {
    if (!pw_game_has_exact_results(game)) {
        return pw_table_open_part(game, path, PW_PLAIN_PART, cache_bytes, error);
    }
    char exact_path[PW_PATH_MAX];
    pw_error cause;
    pw_table *table = pw_table_open_part(game, path, PW_PLAIN_PART, cache_bytes / 2, error);
    if (table && pw_path_format(exact_path, NULL, "%s" PW_EXACT_ENDING, path) &&
        !(table->exact =
              pw_table_open_part(game, exact_path, PW_EXACT_PART, cache_bytes / 2, &cause)) &&
        !pw_is_only_missing(&cause, error)) {
        pw_table_close(table);
        return NULL;
    }
    return table;
}

pw_table *pw_table_open(const pw_game *game, const char *directory, pw_error *error) {
    char path[PW_PATH_MAX];
    return pw_table_path(game, directory, path, error)
               ? pw_table_open_file(game, path, PW_DEFAULT_CACHE_BYTES, error)
               : NULL;
}

size_t pw_table_ample_cache(void) {
    return pw_memory_to_spare() / 4;
}

// NOLINTNEXTLINE(misc-no-recursion): an exact table has no other
void pw_table_close(pw_table *table) {
    if (!table) {
        return;
    }
    for (uint32_t tier = 0; table->catalogues && tier < table->game->tiers; tier++) {
        free(atomic_load(&table->catalogues[tier]));
    }
    if (table->file.fd >= 0) {
        close(table->file.fd);
    }
    pw_table_close(table->exact);
    pw_block_cache_free(table->cache);
    pw_pages_free((void *)table->memo, PW_MEMO_BYTES);
    pw_pages_free(table->regulars, sizeof *table->regulars);
    pw_pages_free(table->favourites, PW_FAVOURITES_BYTES);
    free(table->catalogues);
    free(table->ends);
    free(table);
}

const pw_game *pw_table_game(const pw_table *table) {
    return table->game;
}

uint64_t pw_table_bytes(const pw_table *table) {
    return table->file.size;
}

pw_extent pw_table_section(const pw_table *table, uint32_t tier) {
    uint64_t begin = tier ? table->ends[tier - 1] : sizeof(pw_header);
    return (pw_extent){table->file.fd, begin, table->ends[tier] - begin, table->path};
}

bool pw_table_catalogue(pw_table *table, uint32_t tier, const pw_catalogue **catalogue,
                        pw_error *error) {
    pw_extent section = pw_table_section(table, tier);
    pw_catalogue *known = atomic_load(&table->catalogues[tier]);
    if (!known && section.size) {
        pw_catalogue *read = pw_catalogue_read(table->game, tier, section, error);
        if (!read) {
            return false;
        }
        if (atomic_compare_exchange_strong(&table->catalogues[tier], &known, read)) {
            known = read;
        } else {
            free(read);
        }
    }
    *catalogue = known;
    return true;
}
