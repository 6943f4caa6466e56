#include "table/tier_cache.h"

#include "base/error.h"
#include "base/host.h"

#include <stdlib.h>
#include <sys/mman.h>

enum { SPARE_LEAST = 1 << 20 };

bool pw_tier_cache_open(pw_tier_cache *cache, uint32_t tiers, uint64_t budget, pw_error *error) {
    *cache = (pw_tier_cache){.budget = budget, .lock = PTHREAD_MUTEX_INITIALIZER};
    TAILQ_INIT(&cache->age);
    // NOLINTNEXTLINE(bugprone-sizeof-expression): an array of pointers
    cache->tiers = pw_allocate(tiers, sizeof *cache->tiers, error);
    return cache->tiers != NULL;
}

static void drop_spare(pw_tier_cache *cache) {
    pw_pages_free(cache->spare, cache->spare_bytes);
    cache->spare = NULL;
    cache->spare_bytes = 0;
}

static void drop(pw_tier_cache *cache, pw_cached_tier *cached) {
    uint64_t code_bytes = cached->tier.count * (uint64_t)cached->tier.code_bytes;
    if (cached->tier.codes && code_bytes >= SPARE_LEAST && code_bytes > cache->spare_bytes) {
        drop_spare(cache);
        cache->spare = cached->tier.codes;
        cache->spare_bytes = code_bytes;
        cached->tier.codes = NULL;
    }
    TAILQ_REMOVE(&cache->age, cached, link);
    cache->tiers[cached->number] = NULL;
    cache->used -= cached->bytes;
    pw_tier_free(&cached->tier);
    free(cached);
}

void pw_tier_cache_close(pw_tier_cache *cache) {
    for (pw_cached_tier *cached = TAILQ_FIRST(&cache->age), *next; cached; cached = next) {
        next = TAILQ_NEXT(cached, link);
        drop(cache, cached);
    }
    drop_spare(cache);
    free(cache->tiers);
    *cache = (pw_tier_cache){0};
}

pw_cached_tier *pw_tier_cache_pin(pw_tier_cache *cache, uint32_t number, uint64_t bytes,
                                  pw_error *error) {
    pw_cached_tier *cached = cache->tiers[number];
    if (cached) {
        TAILQ_REMOVE(&cache->age, cached, link);
    } else if ((cached = pw_allocate(1, sizeof *cached, error))) {
        *cached = (pw_cached_tier){.bytes = bytes, .number = number};
        cache->tiers[number] = cached;
        cache->used += bytes;
    } else {
        return NULL;
    }
    TAILQ_INSERT_TAIL(&cache->age, cached, link);
    cache->pinned += cached->pinned ? 0 : cached->bytes;
    cached->pinned = true;
    return cached;
}

void pw_tier_cache_unpin_all(pw_tier_cache *cache) {
    for (pw_cached_tier *cached = TAILQ_LAST(&cache->age, pw_ages); cached && cached->pinned;
         cached = TAILQ_PREV(cached, pw_ages, link)) {
        cached->pinned = false;
    }
    cache->pinned = 0;
}

void pw_tier_cache_drop_spent(pw_tier_cache *cache, const uint64_t *last_use, uint64_t now) {
    for (pw_cached_tier *cached = TAILQ_FIRST(&cache->age), *next; cached; cached = next) {
        next = TAILQ_NEXT(cached, link);
        if (last_use[cached->number] < now) {
            drop(cache, cached);
        }
    }
}

bool pw_tier_cache_reserve(pw_tier_cache *cache, uint64_t bytes) {
    pthread_mutex_lock(&cache->lock);
    for (pw_cached_tier *cached = TAILQ_FIRST(&cache->age), *next;
         cached && !cached->pinned && pw_sum(cache->used, bytes) > cache->budget; cached = next) {
        next = TAILQ_NEXT(cached, link);
        drop(cache, cached);
    }
    bool fits = pw_sum(cache->used, bytes) <= cache->budget;
    cache->used += fits ? bytes : 0;
    if (cache->used + cache->spare_bytes > cache->budget) {
        drop_spare(cache);
    }
    pthread_mutex_unlock(&cache->lock);
    return fits;
}

void pw_tier_cache_release(pw_tier_cache *cache, uint64_t bytes) {
    pthread_mutex_lock(&cache->lock);
    cache->used -= bytes;
    pthread_mutex_unlock(&cache->lock);
}

void *pw_tier_cache_pages(pw_tier_cache *cache, uint64_t bytes, pw_error *error) {
    void *pages = MAP_FAILED;
    pthread_mutex_lock(&cache->lock);
    if (cache->spare && bytes >= SPARE_LEAST) {
        pages = mremap(cache->spare, cache->spare_bytes, bytes, MREMAP_MAYMOVE);
        if (pages != MAP_FAILED) {
            cache->spare = NULL;
            cache->spare_bytes = 0;
        }
    }
    pthread_mutex_unlock(&cache->lock);
    return pages != MAP_FAILED ? pages : pw_pages_allocate(bytes, error);
}
