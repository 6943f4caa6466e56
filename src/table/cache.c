#include "table/cache.h"

#include "base/error.h"
#include "base/random.h"

#include <pthread.h>
#include <stdlib.h>

typedef struct cache_shelf {
    pthread_mutex_t lock;
    const pw_catalogue *catalogue; /* NULL while it holds no block */
    uint64_t block;
    unsigned char *bytes;
} cache_shelf;

struct pw_cache {
    pthread_mutex_t idle_lock;
    pw_decoder *idle;
    size_t shelf_count;
    cache_shelf shelves[];
};

pw_cache *pw_cache_new(size_t bytes, pw_error *error) {
    size_t count = bytes > PW_BLOCK_BYTES ? bytes / PW_BLOCK_BYTES : 1;
    pw_cache *cache = pw_allocate(1, sizeof *cache + count * sizeof(cache_shelf), error);
    if (cache) {
        pthread_mutex_init(&cache->idle_lock, NULL);
        cache->shelf_count = count;
        for (size_t i = 0; i < count; i++) {
            pthread_mutex_init(&cache->shelves[i].lock, NULL);
        }
    }
    return cache;
}

void pw_cache_free(pw_cache *cache) {
    if (!cache) {
        return;
    }
    for (size_t i = 0; i < cache->shelf_count; i++) {
        pthread_mutex_destroy(&cache->shelves[i].lock);
        free(cache->shelves[i].bytes);
    }
    for (pw_decoder *decoder = cache->idle, *next; decoder; decoder = next) {
        next = decoder->next_idle;
        pw_decoder_free(decoder);
    }
    pthread_mutex_destroy(&cache->idle_lock);
    free(cache);
}

/* Setting up a decoder costs as much as using it, so they are passed round. */
static bool decode(pw_cache *cache, const pw_catalogue *catalogue, uint64_t block, void *out,
                   pw_error *error) {
    pthread_mutex_lock(&cache->idle_lock);
    pw_decoder *decoder = cache->idle;
    cache->idle = decoder ? decoder->next_idle : NULL;
    pthread_mutex_unlock(&cache->idle_lock);
    if (!decoder && !(decoder = pw_decoder_new(error))) {
        return false;
    }
    bool ok = pw_block_decode(catalogue, block, decoder, out, error);
    pthread_mutex_lock(&cache->idle_lock);
    decoder->next_idle = cache->idle;
    cache->idle = decoder;
    pthread_mutex_unlock(&cache->idle_lock);
    return ok;
}

/* The blocks of a tier take shelves in turn, so that a tier which fits has no collisions. */
static cache_shelf *shelf_for(pw_cache *cache, const pw_catalogue *catalogue, uint64_t block) {
    return &cache->shelves[(pw_mix(catalogue->footer.tier) + block) % cache->shelf_count];
}

const unsigned char *pw_cache_hold(pw_cache *cache, const pw_catalogue *catalogue, uint64_t block,
                                   pw_error *error) {
    cache_shelf *shelf = shelf_for(cache, catalogue, block);
    pthread_mutex_lock(&shelf->lock);
    if (shelf->catalogue != catalogue || shelf->block != block) {
        shelf->catalogue = NULL;
        if ((!shelf->bytes && !(shelf->bytes = pw_allocate(PW_BLOCK_BYTES, 1, error))) ||
            !decode(cache, catalogue, block, shelf->bytes, error)) {
            pthread_mutex_unlock(&shelf->lock);
            return NULL;
        }
        shelf->catalogue = catalogue;
        shelf->block = block;
    }
    return shelf->bytes;
}

void pw_cache_release(pw_cache *cache, const pw_catalogue *catalogue, uint64_t block) {
    pthread_mutex_unlock(&shelf_for(cache, catalogue, block)->lock);
}
