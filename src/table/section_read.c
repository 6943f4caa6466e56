#include "table/section.h"

#include "base/error.h"
#include "base/parallel.h"
#include "table/catalogue.h"

#include <stdlib.h>
#include <string.h>

static bool decode_into(const pw_catalogue *catalogue, uint64_t block, pw_decoder *decoder,
                        pw_tier *tier, pw_error *error) {
    uint64_t first = block * catalogue->footer.block_slots;
    char *codes = (char *)tier->codes + first * (uint64_t)tier->code_bytes;
    if (!tier->key_bytes) {
        return pw_block_decode(catalogue, block, decoder, codes, error);
    }
    _Alignas(uint32_t) unsigned char plain[PW_BLOCK_BYTES];
    if (!pw_block_decode(catalogue, block, decoder, plain, error)) {
        return false;
    }
    size_t slots = pw_block_slots(&catalogue->footer, block);
    size_t code_bytes = slots * (size_t)tier->code_bytes;
    memcpy(codes, plain, code_bytes);
    memcpy(tier->keys + first * tier->key_bytes, plain + code_bytes, slots * tier->key_bytes);
    return true;
}

typedef struct decoding {
    const pw_catalogue *catalogue;
    pw_tier *tier;
    pw_decoder **decoders; /* for each thread, made on first use */
} decoding;

static bool decode_block(void *context, int thread, uint64_t block, pw_error *error) {
    const decoding *work = context;
    pw_decoder **decoder = &work->decoders[thread];
    return (*decoder || (*decoder = pw_decoder_new(error))) &&
           decode_into(work->catalogue, block, *decoder, work->tier, error);
}

static bool decode_all(const pw_catalogue *catalogue, int threads, pw_tier *tier, pw_error *error) {
    decoding work = {catalogue, tier, pw_allocate((size_t)threads, sizeof(pw_decoder *), error)};
    pw_loop loop = {decode_block, &work, catalogue->blocks, .threads = threads};
    bool ok = work.decoders && pw_loop_run_light(&loop, 4, error);
    for (int thread = 0; work.decoders && thread < threads; thread++) {
        pw_decoder_free(work.decoders[thread]);
    }
    free(work.decoders);
    return ok;
}

bool pw_section_read(const pw_game *game, uint32_t number, pw_extent extent, int threads,
                     pw_tier *tier, pw_error *error) {
    *tier = (pw_tier){0};
    pw_catalogue *catalogue = pw_catalogue_read(game, number, extent, error);
    if (!catalogue) {
        return false;
    }
    *tier = (pw_tier){
        .number = number,
        .count = catalogue->footer.count,
        .key_bytes = catalogue->footer.key_bytes,
        .code_bytes = catalogue->footer.code_bytes,
        .palette_size = catalogue->footer.palette_size,
    };
    bool ok = pw_tier_allocate(tier, error) &&
              decode_all(catalogue, threads > 1 ? threads : 1, tier, error);
    if (ok) {
        memcpy(tier->palette, catalogue->palette, tier->palette_size * sizeof *tier->palette);
    } else {
        pw_tier_free(tier);
    }
    free(catalogue);
    return ok;
}

bool pw_section_check(const pw_game *game, uint32_t number, pw_extent extent, pw_error *error) {
    pw_catalogue *catalogue = pw_catalogue_read(game, number, extent, error);
    pw_decoder *undecoding = catalogue ? pw_allocate(1, sizeof *undecoding, error) : NULL;
    bool ok = undecoding != NULL;
    for (uint64_t block = 0; ok && block < catalogue->blocks; block++) {
        ok = pw_block_fetch(catalogue, block, undecoding, error);
    }
    free(undecoding);
    free(catalogue);
    return ok;
}
