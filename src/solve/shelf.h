/* The tiers that are in memory, within a budget. When room runs short, those that have lain unused
 * the longest are dropped; they can be read again from the checkpoint. */
#ifndef PW_SOLVE_SHELF_H
#define PW_SOLVE_SHELF_H

#include "solve/finder.h"
#include "table/tier.h"

#include <pthread.h>
#include <sys/queue.h>

typedef struct pw_held {
    pw_tier tier;
    pw_finder finder; /* of the tier's keys, if it has any */
    uint64_t bytes;   /* what the shelf charges for it */
    uint32_t number;
    bool pinned;
    TAILQ_ENTRY(pw_held) link;
} pw_held;

typedef struct pw_shelf {
    uint64_t budget, used, pinned;
    pw_held **held;                   /* for each tier, or NULL */
    TAILQ_HEAD(pw_ages, pw_held) age; /* the longest unused first, the pinned last */
    /* The codes of the tier that was dropped last: fresh pages would have to be zeroed. */
    void *spare;
    uint64_t spare_bytes;
    pthread_mutex_t lock;
} pw_shelf;

/* What a tier of these sizes takes in memory. */
uint64_t pw_held_bytes(uint64_t count, int code_bytes, size_t key_bytes, uint32_t palette_size);

bool pw_shelf_open(pw_shelf *shelf, uint32_t tiers, uint64_t budget, pw_error *error);
/* Takes a zeroed shelf too. */
void pw_shelf_close(pw_shelf *shelf);

/* Keeps a tier until the next unpinning. One that is not there gets an empty place of `bytes`. */
pw_held *pw_shelf_pin(pw_shelf *shelf, uint32_t number, uint64_t bytes, pw_error *error);
void pw_shelf_unpin_all(pw_shelf *shelf);
/* Drops the tiers whose `last_use` is before `now`. */
void pw_shelf_drop_spent(pw_shelf *shelf, const uint64_t *last_use, uint64_t now);

/* Any thread may call these three. */

/* Drops what it must to keep within the budget with `bytes` more. False if that is not enough. */
bool pw_shelf_reserve(pw_shelf *shelf, uint64_t bytes);
void pw_shelf_release(pw_shelf *shelf, uint64_t bytes);
/* Like pw_pages_allocate, for bytes that are reserved already, but of no particular content. */
void *pw_shelf_pages(pw_shelf *shelf, uint64_t bytes, pw_error *error);

#endif
