/* A record for each of a growing number of positions. Records stay where they are. */
#ifndef PW_ANALYSIS_POSITION_MAP_H
#define PW_ANALYSIS_POSITION_MAP_H

#include <plywise/game.h>

/* The first member of every record. */
typedef struct pw_mapped {
    struct pw_mapped *next_in_bucket;
    const void *state;
} pw_mapped;

/* Begins zeroed but for the sizes. That of a record is a multiple of 8. */
typedef struct pw_position_map {
    size_t state_size, record_size;
    size_t count, bucket_count;
    pw_mapped **buckets;
} pw_position_map;

void pw_position_map_release(pw_position_map *map);

/* The position's record, or NULL. */
void *pw_position_map_find(const pw_position_map *map, const void *state);
/* A zeroed record for a position that has none. */
void *pw_position_map_add(pw_position_map *map, const void *state, pw_error *error);

#endif
