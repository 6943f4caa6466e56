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

/* Moves the records to `heir`, or frees them if that is NULL. */
static void empty(pw_position_map *map, pw_position_map *heir) {
    for (size_t i = 0; i < map->bucket_count; i++) {
        for (pw_mapped *record = map->buckets[i], *next; record; record = next) {
            next = record->next_in_bucket;
            if (heir) {
                file(heir, record);
            } else {
                free(record);
            }
        }
    }
    free((void *)map->buckets);
}

void pw_position_map_release(pw_position_map *map) {
    empty(map, NULL);
}

static bool grow(pw_position_map *map, pw_error *error) {
    pw_position_map larger = *map;
    larger.bucket_count = map->bucket_count ? 4 * map->bucket_count : FIRST_BUCKETS;
    larger.buckets = (pw_mapped **)pw_allocate(larger.bucket_count, sizeof(pw_mapped *), error);
    if (!larger.buckets) {
        return false;
    }
    empty(map, &larger);
    *map = larger;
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
