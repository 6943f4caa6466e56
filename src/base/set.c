#include "base/set.h"

#include "base/error.h"
#include "base/host.h"

#include <stdlib.h>
#include <string.h>

#define XXH_INLINE_ALL
#include <xxhash.h>

enum { FIRST_CAPACITY = 64, SMALL_BYTES = 64 << 10 };

/* Large sets are quicker on huge pages, and small ones without a system call. */
static void *allocate(uint64_t bytes, pw_error *error) {
    return bytes <= SMALL_BYTES ? pw_allocate(bytes, 1, error) : pw_pages_allocate(bytes, error);
}

static void release(void *memory, uint64_t bytes) {
    if (bytes <= SMALL_BYTES) {
        free(memory);
    } else {
        pw_pages_free(memory, bytes);
    }
}

static uint64_t bucket_count(uint64_t capacity) {
    return 2 * capacity + 1;
}

uint64_t pw_set_bytes(size_t key_size, uint64_t capacity) {
    return capacity * key_size + bucket_count(capacity) * sizeof(uint32_t);
}

uint64_t pw_set_next_capacity(const pw_set *set) {
    uint64_t wanted = set->capacity ? set->capacity + set->capacity / (uint64_t)2 : FIRST_CAPACITY;
    return wanted < PW_SET_MAX ? wanted : PW_SET_MAX;
}

void pw_set_release(pw_set *set) {
    release(set->keys_are_borrowed ? NULL : set->keys, set->capacity * set->key_size);
    release(set->buckets, pw_set_bytes(0, set->capacity));
    *set = (pw_set){.key_size = set->key_size};
}

static inline uint32_t *first_bucket(const pw_set *set, const void *key) {
    __uint128_t hash = XXH3_64bits(key, set->key_size);
    return set->buckets + (uint64_t)(hash * bucket_count(set->capacity) >> 64);
}

static inline uint32_t *next_bucket(const pw_set *set, uint32_t *bucket) {
    return bucket + 1 == set->buckets + bucket_count(set->capacity) ? set->buckets : bucket + 1;
}

/* The bucket that holds the key, or the empty one where it belongs. */
static inline uint32_t *bucket_of(const pw_set *set, const void *key) {
    uint32_t *bucket = first_bucket(set, key);
    while (*bucket && memcmp(pw_set_key(set, *bucket - 1), key, set->key_size) != 0) {
        bucket = next_bucket(set, bucket);
    }
    return bucket;
}

uint32_t pw_set_find(const pw_set *set, const void *key) {
    return set->count ? *bucket_of(set, key) - 1 : PW_NOT_IN_SET;
}

void pw_set_prefetch(const pw_set *set, const void *key) {
    if (set->count) {
        __builtin_prefetch(first_bucket(set, key));
    }
}

static void fill_buckets(pw_set *set) {
    for (uint32_t number = 0; number < set->count; number++) {
        uint32_t *bucket = first_bucket(set, pw_set_key(set, number));
        while (*bucket) {
            bucket = next_bucket(set, bucket);
        }
        *bucket = number + 1;
    }
}

bool pw_set_borrow(pw_set *set, void *keys, uint32_t count, pw_error *error) {
    uint32_t *buckets = allocate(pw_set_bytes(0, count), error);
    if (buckets) {
        *set = (pw_set){set->key_size, count, count, keys, true, buckets};
        fill_buckets(set);
    }
    return buckets;
}

/* The old memory goes before the new buckets are touched. After a failure the set is as it was. */
static bool grow(pw_set *set, pw_error *error) {
    if (set->count == PW_SET_MAX) {
        return pw_fail(error, PW_ERROR_TOO_BIG, "there are too many positions to list");
    }
    pw_set grown = {set->key_size, set->count, .capacity = (uint32_t)pw_set_next_capacity(set)};
    if (!(grown.keys = allocate(grown.capacity * grown.key_size, error)) ||
        !(grown.buckets = allocate(pw_set_bytes(0, grown.capacity), error))) {
        pw_set_release(&grown);
        return false;
    }
    release(set->buckets, pw_set_bytes(0, set->capacity));
    if (set->count) {
        memcpy(grown.keys, set->keys, set->count * set->key_size);
    }
    release(set->keys, set->capacity * set->key_size);
    set->capacity = grown.capacity;
    set->keys = grown.keys;
    set->buckets = grown.buckets;
    fill_buckets(set);
    return true;
}

uint32_t pw_set_add(pw_set *set, const void *key, pw_error *error) {
    if (set->count == set->capacity && pw_set_find(set, key) == PW_NOT_IN_SET &&
        !grow(set, error)) {
        return PW_NOT_IN_SET;
    }
    uint32_t *bucket = bucket_of(set, key);
    if (!*bucket) {
        memcpy(pw_set_key(set, set->count), key, set->key_size);
        *bucket = ++set->count;
    }
    return *bucket - 1;
}
