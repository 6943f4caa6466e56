/* A section's catalogue: all of it but the blocks, which it finds, checks and decodes. */
#ifndef PW_TABLE_CATALOGUE_H
#define PW_TABLE_CATALOGUE_H

#include "table/format.h"
#include "table/section.h"

#include <stdatomic.h>
#include <zstd.h>

typedef struct pw_catalogue {
    pw_extent extent;
    pw_footer footer;
    uint64_t blocks;
    /* These four lie in `bytes`. */
    const pw_value *palette;
    const pw_block_entry *entries;
    const unsigned char *first_keys;
    _Atomic(const unsigned char *) *kept; /* the blocks that a cache has decoded for good */
    uint64_t bytes[];
} pw_catalogue;

/* Reads and checks the catalogue of the game's tier `number`, for the caller to free. */
pw_catalogue *pw_catalogue_read(const pw_game *game, uint32_t number, pw_extent extent,
                                pw_error *error);

static inline uint64_t pw_block_count(const pw_footer *footer) {
    return footer->count / footer->block_slots + (footer->count % footer->block_slots != 0);
}

/* How many slots a block has. Decoded, it is their codes and then their keys. */
static inline size_t pw_block_slots(const pw_footer *footer, uint64_t block) {
    uint64_t left = footer->count - block * footer->block_slots;
    return left < footer->block_slots ? left : footer->block_slots;
}

/* What one thread needs for reading blocks. */
typedef struct pw_decoder {
    ZSTD_DCtx *zstd;
    size_t packed_size;
    unsigned char packed[ZSTD_COMPRESSBOUND(PW_BLOCK_BYTES)];
} pw_decoder;

pw_decoder *pw_decoder_new(pw_error *error);
void pw_decoder_free(pw_decoder *decoder);

/* Reads a block into the decoder and checks its checksum. */
bool pw_block_fetch(const pw_catalogue *catalogue, uint64_t block, pw_decoder *decoder,
                    pw_error *error);
/* Fetches a block and decodes it to `out`. Every code in it is then within the palette. */
bool pw_block_decode(const pw_catalogue *catalogue, uint64_t block, pw_decoder *decoder, void *out,
                     pw_error *error);

/* Fails with "NAME is damaged: WHY". */
#define pw_fail_damaged(error, name, why)                                                          \
    pw_fail(error, PW_ERROR_DAMAGED, "%s is damaged: %s", name, why)

/* Reads from a table, where the end of the file means damage. */
bool pw_extent_read(pw_extent extent, uint64_t offset, void *data, size_t size, pw_error *error);

#endif
