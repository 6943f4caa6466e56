#include "solve/shelf.h"

#include "base/error.h"
#include "base/machine.h"
#include "solve/room.h"

#include <stdlib.h>
#include <sys/mman.h>

enum { PAGE = 4096, SPARE_LEAST = 1 << 20 };

static uint64_t in_pages(uint64_t bytes) {
    return pw_sum(bytes, PAGE - 1) / PAGE * PAGE;
}

uint64_t pw_held_bytes(uint64_t count, int code_bytes, size_t key_bytes, uint32_t palette_size) {
    uint64_t bytes = pw_sum(in_pages(pw_product(count, (uint64_t)code_bytes)),
                            2 * sizeof(pw_held) + palette_size * sizeof(pw_value));
    if (key_bytes) {
        bytes += in_pages(count * key_bytes) + in_pages(pw_finder_bytes(count));
    }
    return bytes;
}

bool pw_shelf_open(pw_shelf *shelf, uint32_t tiers, uint64_t budget, pw_error *error) {
    *shelf = (pw_shelf){.budget = budget, .lock = PTHREAD_MUTEX_INITIALIZER};
    TAILQ_INIT(&shelf->age);
    // NOLINTNEXTLINE(bugprone-sizeof-expression): an array of pointers
    shelf->held = pw_allocate(tiers, sizeof *shelf->held, error);
    return shelf->held != NULL;
}

static void drop_spare(pw_shelf *shelf) {
    pw_pages_free(shelf->spare, shelf->spare_bytes);
    shelf->spare = NULL;
    shelf->spare_bytes = 0;
}

static void drop(pw_shelf *shelf, pw_held *held) {
    uint64_t code_bytes = held->tier.count * (uint64_t)held->tier.code_bytes;
    if (held->tier.codes && code_bytes >= SPARE_LEAST && code_bytes > shelf->spare_bytes) {
        drop_spare(shelf);
        shelf->spare = held->tier.codes;
        shelf->spare_bytes = code_bytes;
        held->tier.codes = NULL;
    }
    TAILQ_REMOVE(&shelf->age, held, link);
    shelf->held[held->number] = NULL;
    shelf->used -= held->bytes;
    pw_tier_free(&held->tier);
    pw_finder_free(&held->finder);
    free(held);
}

void pw_shelf_close(pw_shelf *shelf) {
    for (pw_held *held = TAILQ_FIRST(&shelf->age), *next; held; held = next) {
        next = TAILQ_NEXT(held, link);
        drop(shelf, held);
    }
    drop_spare(shelf);
    free(shelf->held);
    *shelf = (pw_shelf){0};
}

pw_held *pw_shelf_pin(pw_shelf *shelf, uint32_t number, uint64_t bytes, pw_error *error) {
    pw_held *held = shelf->held[number];
    if (held) {
        TAILQ_REMOVE(&shelf->age, held, link);
    } else if ((held = pw_allocate(1, sizeof *held, error))) {
        *held = (pw_held){.bytes = bytes, .number = number};
        shelf->held[number] = held;
        shelf->used += bytes;
    } else {
        return NULL;
    }
    TAILQ_INSERT_TAIL(&shelf->age, held, link);
    shelf->pinned += held->pinned ? 0 : held->bytes;
    held->pinned = true;
    return held;
}

void pw_shelf_unpin_all(pw_shelf *shelf) {
    for (pw_held *held = TAILQ_LAST(&shelf->age, pw_ages); held && held->pinned;
         held = TAILQ_PREV(held, pw_ages, link)) {
        held->pinned = false;
    }
    shelf->pinned = 0;
}

void pw_shelf_drop_spent(pw_shelf *shelf, const uint64_t *last_use, uint64_t now) {
    for (pw_held *held = TAILQ_FIRST(&shelf->age), *next; held; held = next) {
        next = TAILQ_NEXT(held, link);
        if (last_use[held->number] < now) {
            drop(shelf, held);
        }
    }
}

bool pw_shelf_reserve(pw_shelf *shelf, uint64_t bytes) {
    pthread_mutex_lock(&shelf->lock);
    for (pw_held *held = TAILQ_FIRST(&shelf->age), *next;
         held && !held->pinned && pw_sum(shelf->used, bytes) > shelf->budget; held = next) {
        next = TAILQ_NEXT(held, link);
        drop(shelf, held);
    }
    bool fits = pw_sum(shelf->used, bytes) <= shelf->budget;
    shelf->used += fits ? bytes : 0;
    if (shelf->used + shelf->spare_bytes > shelf->budget) {
        drop_spare(shelf);
    }
    pthread_mutex_unlock(&shelf->lock);
    return fits;
}

void pw_shelf_release(pw_shelf *shelf, uint64_t bytes) {
    pthread_mutex_lock(&shelf->lock);
    shelf->used -= bytes;
    pthread_mutex_unlock(&shelf->lock);
}

void *pw_shelf_pages(pw_shelf *shelf, uint64_t bytes, pw_error *error) {
    void *pages = MAP_FAILED;
    pthread_mutex_lock(&shelf->lock);
    if (shelf->spare && bytes >= SPARE_LEAST) {
        pages = mremap(shelf->spare, shelf->spare_bytes, bytes, MREMAP_MAYMOVE);
        if (pages != MAP_FAILED) {
            shelf->spare = NULL;
            shelf->spare_bytes = 0;
        }
    }
    pthread_mutex_unlock(&shelf->lock);
    return pages != MAP_FAILED ? pages : pw_pages_allocate(bytes, error);
}
