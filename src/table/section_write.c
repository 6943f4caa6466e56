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

/* A thread's means of packing, made on first use. */
typedef struct packer {
    ZSTD_CCtx *zstd;
    unsigned char plain[PW_BLOCK_BYTES];
} packer;

/* Where a batch waits for its turn. With two for each thread, none has to wait with it. */
typedef struct tray {
    unsigned char *packed;
    bool full;
} tray;

typedef struct section_work {
    const pw_tier *tier;
    pw_footer footer;
    pw_pairer *pair;
    uint64_t blocks;
    pw_block_entry *entries;
    packer **packers;
    tray *trays;
    uint64_t tray_count;
    FILE *out;
    const char *name;
    /* Batches go to the file in order. `turn` is the next, and the lock guards the rest. */
    pthread_mutex_t lock;
    pthread_cond_t turn_passed;
    uint64_t turn, written;
    int failure; /* the first errno */
} section_work;

/* Returns the packed size, or 0 if memory ran out. */
static size_t pack_block(const section_work *section, uint64_t block, packer *own, void *packed) {
    const pw_tier *tier = section->tier;
    uint64_t first = block * section->footer.block_slots;
    size_t slots = pw_block_slots(&section->footer, block);
    size_t size = slots * (size_t)tier->code_bytes;
    const void *plain = (const char *)tier->codes + first * (uint64_t)tier->code_bytes;
    int hash_bits = DEFAULT_HASH_BITS;
    if (tier->key_bytes) {
        memcpy(own->plain, plain, size);
        memcpy(own->plain + size, tier->keys + first * tier->key_bytes, slots * tier->key_bytes);
        plain = own->plain;
        size += slots * tier->key_bytes;
    } else if (tier->code_bytes == 1 && section->pair(plain, slots, own->plain)) {
        plain = own->plain;
        size = pw_paired_size(slots);
        hash_bits = PAIRED_HASH_BITS;
    }
    ZSTD_CCtx_setParameter(own->zstd, ZSTD_c_hashLog, hash_bits);
    size = ZSTD_compress2(own->zstd, packed, PACKED_MAX, plain, size);
    return ZSTD_isError(size) ? 0 : size;
}

static uint64_t end_of_batch(const section_work *section, uint64_t number) {
    uint64_t end = (number + 1) * BATCH_BLOCKS;
    return end < section->blocks ? end : section->blocks;
}

static tray *tray_of(const section_work *section, uint64_t number) {
    return &section->trays[number % section->tray_count];
}

/* Leaves the blocks' ends counted from the start of the batch. */
static bool pack_batch(const section_work *section, uint64_t number, packer *own) {
    tray *into = tray_of(section, number);
    if (!into->packed && !(into->packed = malloc(BATCH_BLOCKS * PACKED_MAX))) {
        return false;
    }
    size_t end = 0;
    for (uint64_t block = number * BATCH_BLOCKS; block < end_of_batch(section, number); block++) {
        size_t size = pack_block(section, block, own, into->packed + end);
        if (size == 0) {
            return false;
        }
        section->entries[block].checksum = pw_checksum(into->packed + end, size);
        section->entries[block].end = end += size;
    }
    return true;
}

static int append_batch(section_work *section, uint64_t number) {
    uint64_t last = end_of_batch(section, number);
    size_t size = section->entries[last - 1].end;
    for (uint64_t block = number * BATCH_BLOCKS; block < last; block++) {
        section->entries[block].end += section->written;
    }
    section->written += size;
    return fwrite(tray_of(section, number)->packed, 1, size, section->out) == size ? 0 : errno;
}

static packer *new_packer(void) {
    packer *made = malloc(sizeof *made);
    if (!made || !(made->zstd = ZSTD_createCCtx())) {
        free(made);
        return NULL;
    }
    ZSTD_CCtx_setParameter(made->zstd, ZSTD_c_compressionLevel, ZSTD_LEVEL);
    ZSTD_CCtx_setParameter(made->zstd, ZSTD_c_minMatch, SHORTEST_MATCH);
    return made;
}

static void wait_for_tray(section_work *section, uint64_t number) {
    pthread_mutex_lock(&section->lock);
    while (number >= section->turn + section->tray_count) {
        pthread_cond_wait(&section->turn_passed, &section->lock);
    }
    pthread_mutex_unlock(&section->lock);
}

/* Writes this batch if its turn has come, and then those that were waiting for it. */
static int hand_in(section_work *section, uint64_t number, bool packed) {
    pthread_mutex_lock(&section->lock);
    section->failure = section->failure || packed ? section->failure : ENOMEM;
    tray_of(section, number)->full = true;
    for (; tray_of(section, section->turn)->full; section->turn++) {
        tray_of(section, section->turn)->full = false;
        if (!section->failure) {
            section->failure = append_batch(section, section->turn);
        }
    }
    int failure = section->failure;
    pthread_cond_broadcast(&section->turn_passed);
    pthread_mutex_unlock(&section->lock);
    return failure;
}

static bool write_batch(void *context, int thread, uint64_t number, pw_error *error) {
    section_work *section = context;
    packer **own = &section->packers[thread];
    wait_for_tray(section, number);
    bool packed = (*own || (*own = new_packer())) && pack_batch(section, number, *own);
    errno = hand_in(section, number, packed);
    return !errno || pw_fail_errno(error, "write", section->name);
}

static bool write_blocks(section_work *section, int threads, pw_error *error) {
    section->tray_count = threads > 1 ? 2 * (uint64_t)threads : 1;
    uint64_t batches = (section->blocks + BATCH_BLOCKS - 1) / BATCH_BLOCKS;
    pw_loop loop = {write_batch, section, batches, .threads = threads};
    bool ok = (section->packers = pw_allocate((size_t)threads, sizeof(packer *), error)) &&
              (section->trays = pw_allocate(section->tray_count, sizeof(tray), error)) &&
              pw_loop_run(&loop, error);
    for (int thread = 0; section->packers && thread < threads; thread++) {
        ZSTD_freeCCtx(section->packers[thread] ? section->packers[thread]->zstd : NULL);
        free(section->packers[thread]);
    }
    for (uint64_t i = 0; section->trays && i < section->tray_count; i++) {
        free(section->trays[i].packed);
    }
    free(section->packers);
    free(section->trays);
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
