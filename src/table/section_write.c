#include "table/section.h"

#include "base/error.h"
#include "base/host.h"
#include "base/parallel.h"
#include "table/catalogue.h"
#include "table/nibbles.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

/* Threads take turns at the file, so each packs this many blocks at a time. */
enum { BATCH_BLOCKS = 32, PACKED_MAX = ZSTD_COMPRESSBOUND(PW_BLOCK_BYTES) };

/* Higher levels gain little here, and short matches cost more than the codes that they stand for.
 */
enum { ZSTD_LEVEL = 1, SHORTEST_MATCH = 7 };

/* Paired codes have few long matches, so zstd looks up a hash for nearly every byte, and branches
 * on whether it has come up in the block. That can be foreseen only if hashes seldom collide. */
enum { PAIRED_HASH_BITS = 16, DEFAULT_HASH_BITS = 0 };

typedef struct block_batch {
    ZSTD_CCtx *zstd;
    unsigned char plain[PW_BLOCK_BYTES];
    unsigned char packed[BATCH_BLOCKS * PACKED_MAX];
} block_batch;

typedef struct section_work {
    const pw_tier *tier;
    pw_footer footer;
    pw_pairer *pair;
    uint64_t blocks;
    pw_block_entry *entries;
    block_batch **batches; /* for each thread, made on first use */
    FILE *out;
    const char *name;
    /* Batches go to the file in order. `turn` is the one that may, and the lock guards the rest. */
    pthread_mutex_t lock;
    pthread_cond_t turn_passed;
    uint64_t turn, written;
    int failure; /* the first errno */
} section_work;

/* Returns the packed size, or 0 if memory ran out. */
static size_t pack_block(const section_work *section, uint64_t block, block_batch *batch,
                         void *packed) {
    const pw_tier *tier = section->tier;
    uint64_t first = block * section->footer.block_slots;
    size_t slots = pw_block_slots(&section->footer, block);
    size_t size = slots * (size_t)tier->code_bytes;
    const void *plain = (const char *)tier->codes + first * (uint64_t)tier->code_bytes;
    int hash_bits = DEFAULT_HASH_BITS;
    if (tier->key_bytes) {
        memcpy(batch->plain, plain, size);
        memcpy(batch->plain + size, tier->keys + first * tier->key_bytes, slots * tier->key_bytes);
        plain = batch->plain;
        size += slots * tier->key_bytes;
    } else if (tier->code_bytes == 1 && section->pair(plain, slots, batch->plain)) {
        plain = batch->plain;
        size = pw_paired_size(slots);
        hash_bits = PAIRED_HASH_BITS;
    }
    ZSTD_CCtx_setParameter(batch->zstd, ZSTD_c_hashLog, hash_bits);
    size = ZSTD_compress2(batch->zstd, packed, PACKED_MAX, plain, size);
    return ZSTD_isError(size) ? 0 : size;
}

/* Leaves the blocks' ends counted from the start of the batch. */
static bool pack_batch(const section_work *section, uint64_t first, uint64_t last,
                       block_batch *batch) {
    size_t end = 0;
    for (uint64_t block = first; block < last; block++) {
        size_t size = pack_block(section, block, batch, batch->packed + end);
        if (size == 0) {
            return false;
        }
        section->entries[block].checksum = pw_checksum(batch->packed + end, size);
        section->entries[block].end = end += size;
    }
    return true;
}

static int append_batch(section_work *section, uint64_t first, uint64_t last,
                        const block_batch *batch) {
    size_t size = section->entries[last - 1].end;
    for (uint64_t block = first; block < last; block++) {
        section->entries[block].end += section->written;
    }
    section->written += size;
    return fwrite(batch->packed, 1, size, section->out) == size ? 0 : errno;
}

static block_batch *new_batch(void) {
    block_batch *batch = malloc(sizeof *batch);
    if (!batch || !(batch->zstd = ZSTD_createCCtx())) {
        free(batch);
        return NULL;
    }
    ZSTD_CCtx_setParameter(batch->zstd, ZSTD_c_compressionLevel, ZSTD_LEVEL);
    ZSTD_CCtx_setParameter(batch->zstd, ZSTD_c_minMatch, SHORTEST_MATCH);
    return batch;
}

static bool write_batch(void *context, int thread, uint64_t number, pw_error *error) {
    section_work *section = context;
    block_batch **batch = &section->batches[thread];
    uint64_t first = number * BATCH_BLOCKS;
    uint64_t last = first + BATCH_BLOCKS < section->blocks ? first + BATCH_BLOCKS : section->blocks;
    bool packed = (*batch || (*batch = new_batch())) && pack_batch(section, first, last, *batch);

    pthread_mutex_lock(&section->lock);
    while (section->turn != number) {
        pthread_cond_wait(&section->turn_passed, &section->lock);
    }
    if (!section->failure) {
        section->failure = packed ? append_batch(section, first, last, *batch) : ENOMEM;
    }
    int failure = section->failure;
    section->turn++;
    pthread_cond_broadcast(&section->turn_passed);
    pthread_mutex_unlock(&section->lock);
    errno = failure;
    return !failure || pw_fail_errno(error, "write", section->name);
}

static bool write_blocks(section_work *section, int threads, pw_error *error) {
    section->batches = pw_allocate((size_t)threads, sizeof(block_batch *), error);
    uint64_t batches = (section->blocks + BATCH_BLOCKS - 1) / BATCH_BLOCKS;
    pw_loop loop = {write_batch, section, batches, .threads = threads};
    bool ok = section->batches && pw_loop_run(&loop, error);
    for (int thread = 0; section->batches && thread < threads; thread++) {
        ZSTD_freeCCtx(section->batches[thread] ? section->batches[thread]->zstd : NULL);
        free(section->batches[thread]);
    }
    free(section->batches);
    return ok;
}

/* A catalogue in the making. */
typedef struct draft {
    pw_footer footer;
    uint64_t blocks;
    unsigned char *bytes;
    size_t size;
    pw_block_entry *entries;
} draft;

static bool begin_catalogue(const pw_tier *tier, draft *catalogue, pw_error *error) {
    catalogue->footer = (pw_footer){
        .tier = tier->number,
        .palette_size = tier->palette_size,
        .code_bytes = (uint16_t)tier->code_bytes,
        .key_bytes = (uint16_t)tier->key_bytes,
        .block_slots = (uint32_t)(PW_BLOCK_BYTES / ((size_t)tier->code_bytes + tier->key_bytes)),
        .count = tier->count,
    };
    catalogue->blocks = pw_block_count(&catalogue->footer);
    size_t palette_bytes = tier->palette_size * sizeof *tier->palette;
    catalogue->size = palette_bytes + sizeof(pw_footer) +
                      catalogue->blocks * (sizeof(pw_block_entry) + tier->key_bytes);
    if (!(catalogue->bytes = pw_allocate(catalogue->size, 1, error))) {
        return false;
    }
    if (palette_bytes) {
        memcpy(catalogue->bytes, tier->palette, palette_bytes);
    }
    catalogue->entries = (pw_block_entry *)(catalogue->bytes + palette_bytes);
    return true;
}

/* Once the entries are filled in. */
static void end_catalogue(const pw_tier *tier, const draft *catalogue) {
    unsigned char *next = (unsigned char *)(catalogue->entries + catalogue->blocks);
    for (uint64_t block = 0; tier->key_bytes && block < catalogue->blocks; block++) {
        next = mempcpy(next, tier->keys + block * catalogue->footer.block_slots * tier->key_bytes,
                       tier->key_bytes);
    }
    next = mempcpy(next, &catalogue->footer, offsetof(pw_footer, checksum));
    uint64_t checksum = pw_checksum(catalogue->bytes, (size_t)(next - catalogue->bytes));
    memcpy(next, &checksum, sizeof checksum);
}

bool pw_section_write(const pw_tier *tier, int threads, FILE *out, const char *name,
                      pw_error *error) {
    draft catalogue;
    if (!begin_catalogue(tier, &catalogue, error)) {
        return false;
    }
    pw_cpu cpu = pw_cpu_default();
    section_work section = {.tier = tier,
                            .footer = catalogue.footer,
                            .pair = PW_SIMD_CHOOSE(pw_pair_codes, cpu),
                            .blocks = catalogue.blocks,
                            .entries = catalogue.entries,
                            .out = out,
                            .name = name,
                            .lock = PTHREAD_MUTEX_INITIALIZER,
                            .turn_passed = PTHREAD_COND_INITIALIZER};
    bool ok = write_blocks(&section, threads > 1 ? threads : 1, error);
    end_catalogue(tier, &catalogue);
    ok = ok && (fwrite(catalogue.bytes, 1, catalogue.size, out) == catalogue.size ||
                pw_fail_errno(error, "write", name));
    free(catalogue.bytes);
    return ok;
}

bool pw_section_pack(const pw_tier *tier, int threads, const char *name, pw_packed *packed,
                     pw_error *error) {
    FILE *memory = open_memstream(&packed->bytes, &packed->size);
    if (!memory) {
        return pw_fail_errno(error, "write", name);
    }
    bool ok = pw_section_write(tier, threads, memory, name, error);
    return (fclose(memory) == 0 || pw_fail_errno(error, "write", name)) && ok;
}

bool pw_section_join(const pw_tier *tier, pw_packed *packed, pw_error *error) {
    draft catalogue;
    if (!begin_catalogue(tier, &catalogue, error)) {
        return false;
    }
    /* Sections are read from their ends, so the blocks are gathered towards the end of all. */
    char *end = packed->bytes + packed->size, *blocks = end;
    pw_block_entry *entries = catalogue.entries + catalogue.blocks;
    for (char *part_end = end; part_end > packed->bytes;) {
        pw_footer footer;
        memcpy(&footer, part_end -= sizeof footer, sizeof footer);
        size_t count = pw_block_count(&footer);
        memcpy(entries -= count, part_end -= count * sizeof *entries, count * sizeof *entries);
        size_t size = count ? entries[count - 1].end : 0;
        part_end -= tier->palette_size * sizeof *tier->palette + size;
        memmove(blocks -= size, part_end, size);
        for (size_t i = 0; i < count; i++) {
            entries[i].end -= (uint64_t)(end - blocks);
        }
    }
    size_t size = (size_t)(end - blocks);
    for (uint64_t block = 0; block < catalogue.blocks; block++) {
        catalogue.entries[block].end += size;
    }
    end_catalogue(tier, &catalogue);
    memmove(packed->bytes, blocks, size);
    memcpy(packed->bytes + size, catalogue.bytes, catalogue.size);
    packed->size = size + catalogue.size;
    free(catalogue.bytes);
    return true;
}
