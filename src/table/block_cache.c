#include "table/block_cache.h"

#include "base/error.h"
#include "base/random.h"

#include <pthread.h>
#include <stdlib.h>

typedef struct cache_line {
    pthread_mutex_t lock;
    const pw_catalogue *catalogue; /* NULL while it holds no block */
    uint64_t block;
    unsigned char *bytes;
} cache_line;

struct pw_block_cache {
    pthread_mutex_t idle_lock;
    pw_decoder *idle;
    size_t line_count;
    cache_line lines[];
};

pw_block_cache *pw_block_cache_new(size_t bytes, pw_error *error) {
    size_t count = bytes > PW_BLOCK_BYTES ? bytes / PW_BLOCK_BYTES : 1;
    pw_block_cache *cache = pw_allocate(1, sizeof *cache + count * sizeof(cache_line), error);
    if (cache) {
        pthread_mutex_init(&cache->idle_lock, NULL);
        cache->line_count = count;
        for (size_t i = 0; i < count; i++) {
            pthread_mutex_init(&cache->lines[i].lock, NULL);
        }
    }
    return cache;
}

void pw_block_cache_free(pw_block_cache *cache) {
    if (!cache) {
        return;
    }
    for (size_t i = 0; i < cache->line_count; i++) {
        pthread_mutex_destroy(&cache->lines[i].lock);
        free(cache->lines[i].bytes);
    }
    for (pw_decoder *decoder = cache->idle, *next; decoder; decoder = next) {
        next = decoder->next_idle;
        pw_decoder_free(decoder);
    }
    pthread_mutex_destroy(&cache->idle_lock);
    free(cache);
}

/* Setting up a decoder costs as much as using it, so they are passed round. */
static bool decode(pw_block_cache *cache, const pw_catalogue *catalogue, uint64_t block, void *out,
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

/* The blocks of a tier take lines in turn, so that a tier which fits has no collisions. */
static cache_line *line_for(pw_block_cache *cache, const pw_catalogue *catalogue, uint64_t block) {
    return &cache->lines[(pw_mix(catalogue->footer.tier) + block) % cache->line_count];
}

const unsigned char *pw_block_cache_hold(pw_block_cache *cache, const pw_catalogue *catalogue,
                                         uint64_t block, pw_error *error) {
    cache_line *line = line_for(cache, catalogue, block);
    pthread_mutex_lock(&line->lock);
    if (line->catalogue != catalogue || line->block != block) {
        line->catalogue = NULL;
        if ((!line->bytes && !(line->bytes = pw_allocate(PW_BLOCK_BYTES, 1, error))) ||
            !decode(cache, catalogue, block, line->bytes, error)) {
            pthread_mutex_unlock(&line->lock);
            return NULL;
        }
        line->catalogue = catalogue;
        line->block = block;
    }
    return line->bytes;
}

void pw_block_cache_release(pw_block_cache *cache, const pw_catalogue *catalogue, uint64_t block) {
    pthread_mutex_unlock(&line_for(cache, catalogue, block)->lock);
}
