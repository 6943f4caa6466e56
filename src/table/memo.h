/* The values of slots that are not stored, as one-ply searches have lately found them. Each is one
 * word with its whole place in it, so threads need no lock, and no place is taken for another. */
#ifndef PW_TABLE_MEMO_H
#define PW_TABLE_MEMO_H

#include "table/lookup.h"

#include <stdatomic.h>

enum { PW_MEMO_BITS = 19, PW_MEMO_BYTES = sizeof(uint64_t) << PW_MEMO_BITS };

/* An entry has 12 bits of tier, 40 of slot, 10 of plies and 2 of result. */
static inline bool pw_memo_takes(const pw_memo_entry *memo, const pw_place *place) {
    return memo && place->tier < 1U << 12 && place->slot < (uint64_t)1 << 40;
}

static inline uint64_t pw_memo_key(const pw_place *place) {
    return (uint64_t)place->tier << 40 | place->slot;
}

static inline pw_memo_entry *pw_memo_entry_for(pw_memo_entry *memo, const pw_place *place) {
    return &memo[pw_memo_key(place) * 0x9e3779b97f4a7c15U >> (64 - PW_MEMO_BITS)];
}

static inline bool pw_memo_recall(pw_memo_entry *memo, const pw_place *place, pw_value *value) {
    if (!pw_memo_takes(memo, place)) {
        return false;
    }
    uint64_t entry = atomic_load_explicit(pw_memo_entry_for(memo, place), memory_order_relaxed);
    *value = (pw_value){(pw_result)(entry % 4), (uint32_t)(entry / 4 % 1024)};
    return entry >> 12 == pw_memo_key(place) && value->result != PW_UNDECIDED;
}

static inline void pw_memo_note(pw_memo_entry *memo, const pw_place *place, pw_value value) {
    if (pw_memo_takes(memo, place) && value.plies < 1024) {
        atomic_store_explicit(pw_memo_entry_for(memo, place),
                              pw_memo_key(place) << 12 | value.plies << 2 | value.result,
                              memory_order_relaxed);
    }
}

#endif
