/* The tiers that are in memory, within a budget. When it runs short, those that have lain unused
 * the longest are dropped, to be read again if need be. */
#ifndef PW_TABLE_TIER_CACHE_H
#define PW_TABLE_TIER_CACHE_H

#include "table/tier.h"

#include <pthread.h>
#include <sys/queue.h>

typedef struct pw_cached_tier {
    pw_tier tier;
    uint64_t bytes; /* what the cache charges for it */
    uint32_t number;
    bool pinned;
    TAILQ_ENTRY(pw_cached_tier) link;
} pw_cached_tier;

typedef struct pw_tier_cache {
    uint64_t budget, used, pinned;
    pw_cached_tier **tiers;                  /* for each tier, or NULL */
    TAILQ_HEAD(pw_ages, pw_cached_tier) age; /* the longest unused first, the pinned last */
    /* The codes of the tier that was dropped last: fresh pages would have to be zeroed. */
    void *spare;
    uint64_t spare_bytes;
    pthread_mutex_t lock;
} pw_tier_cache;

bool pw_tier_cache_open(pw_tier_cache *cache, uint32_t tiers, uint64_t budget, pw_error *error);
/* Takes a zeroed cache too. */
void pw_tier_cache_close(pw_tier_cache *cache);

/* Keeps a tier until the next unpinning. One that is not there gets an empty place of `bytes`. */
pw_cached_tier *pw_tier_cache_pin(pw_tier_cache *cache, uint32_t number, uint64_t bytes,
                                  pw_error *error);
void pw_tier_cache_unpin_all(pw_tier_cache *cache);
/* Drops the tiers whose `last_use` is before `now`. */
void pw_tier_cache_drop_spent(pw_tier_cache *cache, const uint64_t *last_use, uint64_t now);

/* Any thread may call these three. */

/* Drops what it must to keep within the budget with `bytes` more. False if that is not enough. */
bool pw_tier_cache_reserve(pw_tier_cache *cache, uint64_t bytes);
void pw_tier_cache_release(pw_tier_cache *cache, uint64_t bytes);
/* Like pw_pages_allocate, for bytes that are reserved already, but of no particular content. */
void *pw_tier_cache_pages(pw_tier_cache *cache, uint64_t bytes, pw_error *error);

#endif
