#include "table/block_cache.h"

#include "base/error.h"
#include "base/host.h"
#include "base/random.h"

#include <errno.h>
#include <plywise/table.h>
#include <pthread.h>
#include <stdlib.h>

/* More would make a table slow to open. */
enum { LINES_MAX = 1 << 14 };

enum { PLOT_BYTES = 2 << 20 };

typedef struct cache_line {
    pthread_mutex_t lock;
    const pw_catalogue *catalogue; /* NULL while it holds no block */
    uint64_t block;
    unsigned char *bytes;
} cache_line;

/* What a thread needs for bringing a block in. */
typedef struct reader {
    struct reader *next_idle;
    const int *last_user; /* a thread is known by where its errno is */
    pw_decoder *decoder;
    /* What is left of its plot of the kept memory. Two threads that filled one huge page would both
     * wait while the system cleared it. */
    unsigned char *room;
    size_t room_left;
} reader;

struct pw_block_cache {
    pthread_mutex_t idle_lock;
    reader *idle;
    unsigned char *kept; /* `kept_room` bytes, or NULL */
    size_t kept_room;
    _Atomic size_t plots_taken;
    size_t line_count;
    cache_line lines[];
};

pw_block_cache *pw_block_cache_new(size_t bytes, pw_error *error) {
    size_t kept_room = bytes > PW_DEFAULT_CACHE_BYTES ? bytes / 4 * 3 : 0;
    bytes -= kept_room;
    size_t count = bytes > PW_BLOCK_BYTES ? bytes / PW_BLOCK_BYTES : 1;
    count = count < LINES_MAX ? count : LINES_MAX;
    pw_block_cache *cache = pw_allocate(1, sizeof *cache + count * sizeof(cache_line), error);
    if (cache) {
        pthread_mutex_init(&cache->idle_lock, NULL);
        cache->line_count = count;
        cache->kept = kept_room ? pw_pages_allocate(kept_room, NULL) : NULL;
        cache->kept_room = cache->kept ? kept_room : 0;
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
    for (reader *idle = cache->idle, *next; idle; idle = next) {
        next = idle->next_idle;
        pw_decoder_free(idle->decoder);
        free(idle);
    }
    pthread_mutex_destroy(&cache->idle_lock);
    pw_pages_free(cache->kept, cache->kept_room);
    free(cache);
}

static reader *new_reader(pw_error *error) {
    reader *made = pw_allocate(1, sizeof *made, error);
    if (made && !(made->decoder = pw_decoder_new(error))) {
        free(made);
        return NULL;
    }
    return made;
}

/* Setting up a reader costs as much as using it, so they are passed round. A thread takes back its
 * own if it can, which its processor's cache still holds. */
static reader *take_reader(pw_block_cache *cache, pw_error *error) {
    pthread_mutex_lock(&cache->idle_lock);
    reader **link = &cache->idle;
    while (*link && (*link)->next_idle && (*link)->last_user != &errno) {
        link = &(*link)->next_idle;
    }
    reader *taken = *link;
    *link = taken ? taken->next_idle : NULL;
    pthread_mutex_unlock(&cache->idle_lock);
    return taken ? taken : new_reader(error);
}

static void return_reader(pw_block_cache *cache, reader *taken) {
    taken->last_user = &errno;
    pthread_mutex_lock(&cache->idle_lock);
    taken->next_idle = cache->idle;
    cache->idle = taken;
    pthread_mutex_unlock(&cache->idle_lock);
}

/* The blocks of a tier take lines in turn, so that a tier which fits has no collisions. */
static cache_line *line_for(pw_block_cache *cache, const pw_catalogue *catalogue, uint64_t block) {
    return &cache->lines[(pw_mix(catalogue->footer.tier) + block) % cache->line_count];
}

/* Plots end where huge pages do. False once there are no more. */
static bool take_plot(pw_block_cache *cache, reader *self) {
    size_t skew = (uintptr_t)cache->kept % PLOT_BYTES;
    size_t plots = (skew + cache->kept_room + PLOT_BYTES - 1) / PLOT_BYTES;
    size_t plot = cache->plots_taken < plots ? atomic_fetch_add(&cache->plots_taken, 1) : plots;
    if (plot >= plots) {
        return false;
    }
    size_t start = plot ? plot * PLOT_BYTES - skew : 0;
    size_t end = plot + 1 < plots ? (plot + 1) * PLOT_BYTES - skew : cache->kept_room;
    self->room = cache->kept + start;
    self->room_left = end - start;
    return true;
}

/* Whether the reader has room to keep so many bytes for good, or can still get it. */
static bool find_room(pw_block_cache *cache, reader *self, size_t size) {
    while (self->room_left < size) {
        if (!take_plot(cache, self)) {
            return false;
        }
    }
    return true;
}

static bool fill_line(cache_line *line, pw_decoder *decoder, const pw_catalogue *catalogue,
                      uint64_t block, pw_error *error) {
    line->catalogue = NULL;
    if ((!line->bytes && !(line->bytes = pw_allocate(PW_BLOCK_BYTES, 1, error))) ||
        !pw_block_decode(catalogue, block, decoder, line->bytes, error)) {
        return false;
    }
    line->catalogue = catalogue;
    line->block = block;
    return true;
}

/* Decodes a block for good if there is room, and else into its line. */
static const unsigned char *bring_in(pw_block_cache *cache, cache_line *line,
                                     const pw_catalogue *catalogue, uint64_t block,
                                     pw_error *error) {
    reader *self = take_reader(cache, error);
    if (!self) {
        return NULL;
    }
    const pw_footer *footer = &catalogue->footer;
    size_t size = pw_block_slots(footer, block) * (footer->code_bytes + footer->key_bytes);
    size = (size + 63) / 64 * 64;
    const unsigned char *bytes = NULL;
    if (!find_room(cache, self, size)) {
        bytes = fill_line(line, self->decoder, catalogue, block, error) ? line->bytes : NULL;
    } else if (pw_block_decode(catalogue, block, self->decoder, self->room, error)) {
        catalogue->kept[block] = bytes = self->room;
        self->room += size;
        self->room_left -= size;
    }
    return_reader(cache, self);
    return bytes;
}

const unsigned char *pw_block_cache_hold(pw_block_cache *cache, const pw_catalogue *catalogue,
                                         uint64_t block, pw_error *error) {
    const unsigned char *bytes = catalogue->kept[block];
    if (bytes) {
        return bytes;
    }
    /* The line's lock also keeps two threads from decoding one block. */
    cache_line *line = line_for(cache, catalogue, block);
    pthread_mutex_lock(&line->lock);
    if (line->catalogue == catalogue && line->block == block) {
        return line->bytes;
    }
    if (!(bytes = catalogue->kept[block])) {
        bytes = bring_in(cache, line, catalogue, block, error);
    }
    if (!bytes || bytes != line->bytes) {
        pthread_mutex_unlock(&line->lock);
    }
    return bytes;
}

void pw_block_cache_release(pw_block_cache *cache, const pw_catalogue *catalogue, uint64_t block,
                            const unsigned char *bytes) {
    if (bytes != catalogue->kept[block]) {
        pthread_mutex_unlock(&line_for(cache, catalogue, block)->lock);
    }
}
