/* From stored values to the value of any position, wherever those values are kept. */
#ifndef PW_TABLE_LOOKUP_H
#define PW_TABLE_LOOKUP_H

#include "table/regulars.h"

#include <plywise/table.h>

typedef enum pw_found { PW_FOUND, PW_NOT_STORED, PW_NOT_READ } pw_found;

/* Where a position would be stored: in a slot, or if the game has no index, under a key. */
typedef struct pw_place {
    uint32_t tier;
    uint64_t slot;
    const void *key;
} pw_place;

typedef _Atomic uint64_t pw_memo_entry;

typedef struct pw_store {
    const pw_game *game;
    void *values;
    /* Fills in the error for PW_NOT_READ alone. */
    pw_found (*fetch)(void *values, const pw_place *place, pw_value *value, pw_error *error);
    /* Optional: says that a slot will soon be fetched. It may be any number. */
    void (*prefetch)(void *values, const pw_place *place);
    pw_memo_entry *memo;            /* or NULL: see memo.h */
    pw_regulars *regulars;          /* or NULL */
    const struct pw_kernel *kernel; /* for its aids to look-ups, or NULL to go by the rules alone */
} pw_store;

/* The value of a position, with endless play as a draw. */
bool pw_look_up(const pw_store *store, const void *state, pw_value *value, pw_error *error);

/* Likewise those of positions that lie `stride` bytes apart. */
bool pw_look_up_many(const pw_store *store, const void *states, size_t stride, size_t count,
                     pw_value *values, pw_error *error);

/* Likewise the value of a position, and those of its moves in order. */
bool pw_look_at_moves(const pw_store *store, const void *state, pw_analysis *analysis,
                      pw_error *error);

/* The value of a position whose slot is known not to be stored. */
bool pw_work_out(const pw_store *store, const void *state, pw_value *value, pw_error *error);

/* The value of a position that goes on, by the plain rules from the values of its children. */
bool pw_look_ahead(const pw_store *store, const void *state, pw_value *value, pw_error *error);

#endif
