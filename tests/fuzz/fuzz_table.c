/* Damages sound tables and reads them. The first byte picks a table, and whether checksums are
 * blinded so that the damage gets past them. Each three bytes after it give a place and a new
 * byte; two bytes left over give a new length. */
#include "base/file.h"

#include <assert.h>
#include <plywise/plywise.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

enum { KINDS = 3, SPECIMENS = 2 * KINDS, PLIES_PROBED = 4, FILE_MAX = 1 << 16 };

typedef struct specimen {
    pw_game *game;
    char *bytes;
    size_t size;
    pw_value values[PLIES_PROBED];
} specimen;

static bool checksums_blinded;

// NOLINTBEGIN(bugprone-reserved-identifier): the linker's --wrap sets these names
uint64_t __real_XXH3_64bits(const void *data, size_t size);
uint64_t __wrap_XXH3_64bits(const void *data, size_t size) {
    return checksums_blinded ? 0 : __real_XXH3_64bits(data, size);
}
// NOLINTEND(bugprone-reserved-identifier)

/* Values along the line of first moves. A probe that fails leaves its value as it was. */
static void probe_line(pw_table *table, pw_value *values) {
    const pw_game *game = pw_table_game(table);
    pw_state state;
    pw_start(game, &state);
    for (int ply = 0; ply < PLIES_PROBED; ply++) {
        pw_analysis analysis;
        pw_error error;
        if (pw_table_analyse(table, &state, &analysis, &error)) {
            values[ply] = analysis.value;
        }
        pw_move moves[PW_MOVES_MAX];
        if (pw_moves(game, &state, moves)) {
            pw_child(game, &state, moves[0], &state);
        }
    }
}

/* One with an index and tiers, the same without an index, and one from a kernel. */
static void prepare(specimen *sound, int kind) {
    char directory[] = "/tmp/plywise-fuzz-XXXXXX";
    char path[PW_PATH_MAX];
    pw_game *game = sound->game = pw_game_open(kind < 2 ? "tictactoe" : "pousse:3", NULL);
    bool ready = game && mkdtemp(directory) && pw_table_path(game, directory, path, NULL);
    assert(ready);
    game->index = kind == 1 ? NULL : game->index;
    pw_table *table = pw_table_obtain(game, &(pw_solve_options){directory, .threads = 1}, NULL);
    sound->bytes = pw_read_file(path, FILE_MAX, &sound->size, NULL);
    assert(table && sound->bytes);
    probe_line(table, sound->values);
    pw_table_close(table);
    unlink(path);
    rmdir(directory);
}

static int damaged_file(const specimen *sound, const uint8_t *data, size_t size) {
    char bytes[FILE_MAX];
    memcpy(bytes, sound->bytes, sound->size);
    for (; size >= 3; data += 3, size -= 3) {
        bytes[(size_t)(data[0] | data[1] << 8) % sound->size] = (char)data[2];
    }
    size_t length = size == 2 ? (size_t)(data[0] | data[1] << 8) % sound->size : sound->size;
    int fd = memfd_create("table", 0);
    bool written = pw_write_all(fd, bytes, length);
    assert(written);
    return fd;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    static specimen specimens[SPECIMENS];
    if (size == 0) {
        return 0;
    }
    specimen *sound = &specimens[data[0] % SPECIMENS];
    checksums_blinded = data[0] % SPECIMENS >= KINDS;
    if (!sound->game) {
        prepare(sound, data[0] % KINDS);
    }
    int fd = damaged_file(sound, data + 1, size - 1);
    char path[40];
    snprintf(path, sizeof path, "/proc/self/fd/%d", fd);
    pw_error error;
    pw_table *table = pw_table_open_file(sound->game, path, 1 << 16, &error);
    if (table) {
        pw_value values[PLIES_PROBED];
        memcpy(values, sound->values, sizeof values);
        probe_line(table, values);
        assert(checksums_blinded || memcmp(values, sound->values, sizeof values) == 0);
        /* Keys are handed to the game as states, on the word of their checksums alone. */
        if (data[0] >= 0xc0 && (sound->game->index || !checksums_blinded)) {
            pw_verify(table, &(pw_verify_options){.threads = 1}, NULL, &error);
        }
    }
    pw_table_close(table);
    close(fd);
    return 0;
}
