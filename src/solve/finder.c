#include "solve/finder.h"

#include "base/machine.h"

#include <string.h>
#include <xxhash.h>

static uint64_t cells_for(uint64_t room) {
    return 2 * room + 1;
}

uint64_t pw_finder_bytes(uint64_t room) {
    return cells_for(room) * sizeof(uint32_t);
}

static uint64_t home(const pw_finder *finder, const void *key, size_t key_bytes) {
    return (uint64_t)((__uint128_t)XXH3_64bits(key, key_bytes) * finder->size >> 64);
}

static uint64_t after(const pw_finder *finder, uint64_t cell) {
    return cell + 1 == finder->size ? 0 : cell + 1;
}

bool pw_finder_build(pw_finder *finder, const unsigned char *keys, size_t key_bytes, uint64_t count,
                     uint64_t room, pw_error *error) {
    *finder = (pw_finder){pw_pages_allocate(pw_finder_bytes(room), error), cells_for(room)};
    if (!finder->cells) {
        return false;
    }
    for (uint64_t place = 0; place < count; place++) {
        uint64_t cell = home(finder, keys + place * key_bytes, key_bytes);
        while (finder->cells[cell]) {
            cell = after(finder, cell);
        }
        finder->cells[cell] = (uint32_t)place + 1;
    }
    return true;
}

void pw_finder_free(pw_finder *finder) {
    pw_pages_free(finder->cells, finder->size * sizeof *finder->cells);
    *finder = (pw_finder){0};
}

uint32_t *pw_finder_cell(const pw_finder *finder, const unsigned char *keys, size_t key_bytes,
                         const void *key) {
    uint64_t cell = home(finder, key, key_bytes);
    while (finder->cells[cell] &&
           memcmp(keys + (finder->cells[cell] - 1) * key_bytes, key, key_bytes) != 0) {
        cell = after(finder, cell);
    }
    return &finder->cells[cell];
}
