/* A set of positions, or of any keys of one size, numbered from 0 in the order of adding. What goes
 * with a key is kept by its number. Any threads may look while none adds. */
#ifndef PW_BASE_SET_H
#define PW_BASE_SET_H

#include <plywise/base.h>

#define PW_NOT_IN_SET UINT32_MAX
#define PW_SET_MAX (UINT32_MAX - 1)

/* Begins zeroed but for `key_size`. */
typedef struct pw_set {
    size_t key_size;
    uint32_t count, capacity;
    unsigned char *keys; /* end to end, so each is aligned as far as its size allows */
    bool keys_are_borrowed;
    uint32_t *buckets; /* a key's number plus one, or 0 */
} pw_set;

/* Leaves it empty, and fit for use. */
void pw_set_release(pw_set *set);

/* Valid until the next key is added. */
static inline void *pw_set_key(const pw_set *set, uint32_t number) {
    return set->keys + number * set->key_size;
}

/* The key's number, or PW_NOT_IN_SET. */
uint32_t pw_set_find(const pw_set *set, const void *key);
/* Starts the read that finding the key will wait for. */
void pw_set_prefetch(const pw_set *set, const void *key);
/* Likewise finds the key, which does not lie in the set's own memory, but adds it if it is new: the
 * count then rises. PW_NOT_IN_SET is a failure. */
uint32_t pw_set_add(pw_set *set, const void *key, pw_error *error);

/* Makes an empty set that of `count` distinct keys, which outlive it. None can be added. */
bool pw_set_borrow(pw_set *set, void *keys, uint32_t count, pw_error *error);

/* The memory of a set of this capacity, and the capacity that a full one grows to. */
uint64_t pw_set_bytes(size_t key_size, uint64_t capacity);
uint64_t pw_set_next_capacity(const pw_set *set);

#endif
