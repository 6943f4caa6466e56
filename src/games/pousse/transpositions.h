/* The engine's transposition table. Threads share it without locks: a bucket holds its key XOR its
 * entry, so that one torn by two writers matches no key. */
#ifndef PW_GAMES_POUSSE_TRANSPOSITIONS_H
#define PW_GAMES_POUSSE_TRANSPOSITIONS_H

#include <stdatomic.h>
#include <stdbool.h>
#include <stdint.h>

enum { POUSSE_AT_LEAST = 1, POUSSE_AT_MOST = 2 };

typedef union pousse_entry {
    struct {
        int16_t score;
        uint8_t bounds; /* what the true score is, next to `score`: both if it is exact */
        uint8_t depth, move;
        uint16_t search; /* the one that stored it */
    };
    uint64_t word;
} pousse_entry;

typedef struct pousse_bucket {
    _Atomic uint64_t check, entry;
} pousse_bucket;

typedef struct pousse_transpositions {
    pousse_bucket *buckets;
    uint64_t count;
    uint64_t salt;   /* part of every key, so that changing it forgets everything */
    uint16_t search; /* counts them */
} pousse_transpositions;

static inline pousse_bucket *pousse_bucket_of(const pousse_transpositions *table, uint64_t key) {
    return &table->buckets[(__uint128_t)key * table->count >> 64];
}

static inline bool pousse_recall(const pousse_transpositions *table, uint64_t key,
                                 pousse_entry *entry) {
    pousse_bucket *bucket = pousse_bucket_of(table, key);
    entry->word = atomic_load_explicit(&bucket->entry, memory_order_relaxed);
    uint64_t check = atomic_load_explicit(&bucket->check, memory_order_relaxed);
    return (check ^ entry->word) == (key ^ table->salt);
}

/* Keeps what is there only if this search stored it, from much deeper. */
static inline void pousse_remember(const pousse_transpositions *table, uint64_t key,
                                   pousse_entry entry) {
    pousse_bucket *bucket = pousse_bucket_of(table, key);
    pousse_entry old = {.word = atomic_load_explicit(&bucket->entry, memory_order_relaxed)};
    if (old.search != table->search || old.depth <= entry.depth + 2) {
        entry.search = table->search;
        atomic_store_explicit(&bucket->entry, entry.word, memory_order_relaxed);
        atomic_store_explicit(&bucket->check, key ^ table->salt ^ entry.word, memory_order_relaxed);
    }
}

#endif
