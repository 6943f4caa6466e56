#include "analysis/position_map.h"

#include "base/error.h"

#include <stdlib.h>
#include <string.h>
#include <xxhash.h>

enum { FIRST_BUCKETS = 256 };

static pw_mapped **bucket_of(const pw_position_map *map, const void *state) {
    return &map->buckets[XXH3_64bits(state, map->state_size) % map->bucket_count];
}

static void file(pw_position_map *map, pw_mapped *record) {
    pw_mapped **bucket = bucket_of(map, record->state);
    record->next_in_bucket = *bucket;
    *bucket = record;
}

void pw_position_map_release(pw_position_map *map) {
    for (size_t i = 0; i < map->bucket_count; i++) {
        for (pw_mapped *record = map->buckets[i], *next; record; record = next) {
            next = record->next_in_bucket;
            free(record);
        }
    }
    free((void *)map->buckets);
}

static bool grow(pw_position_map *map, pw_error *error) {
    pw_mapped **old = map->buckets;
    size_t old_count = map->bucket_count;
    size_t count = old_count ? 4 * old_count : FIRST_BUCKETS;
    pw_mapped **buckets = (pw_mapped **)pw_allocate(count, sizeof(pw_mapped *), error);
    if (!buckets) {
        return false;
    }
    map->buckets = buckets;
    map->bucket_count = count;
    for (size_t i = 0; i < old_count; i++) {
        for (pw_mapped *record = old[i], *next; record; record = next) {
            next = record->next_in_bucket;
            file(map, record);
        }
    }
    free((void *)old);
    return true;
}

void *pw_position_map_find(const pw_position_map *map, const void *state) {
    pw_mapped *record = map->count ? *bucket_of(map, state) : NULL;
    while (record && memcmp(record->state, state, map->state_size) != 0) {
        record = record->next_in_bucket;
    }
    return record;
}

void *pw_position_map_add(pw_position_map *map, const void *state, pw_error *error) {
    pw_mapped *record = map->count < map->bucket_count || grow(map, error)
                            ? pw_allocate(1, map->record_size + map->state_size, error)
                            : NULL;
    if (record) {
        record->state = memcpy((char *)record + map->record_size, state, map->state_size);
        file(map, record);
        map->count++;
    }
    return record;
}
