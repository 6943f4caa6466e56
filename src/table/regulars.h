/* The values of the first positions that a table was asked for. Games begin alike, so these are
 * often asked for again. Each has one seat that it can take, and keeps it for good: once the seats
 * are taken, threads only read. */
#ifndef PW_TABLE_REGULARS_H
#define PW_TABLE_REGULARS_H

#include <plywise/value.h>
#include <stdatomic.h>
#include <string.h>

enum { PW_SEAT_BITS = 13, PW_SEAT_FREE = 0, PW_SEAT_CLAIMED = 1, PW_SEAT_TAKEN = 2 };

/* A whole state, in words that overlap if it is short. */
typedef struct pw_guest {
    uint64_t words[3];
} pw_guest;

/* It starts zeroed. */
typedef struct pw_regulars {
    /* PW_SEAT_TAKEN comes with some of the hash, so that a stranger is seldom compared. */
    _Atomic uint8_t marks[1 << PW_SEAT_BITS];
    struct {
        pw_guest guest;
        pw_value value;
    } seats[1 << PW_SEAT_BITS];
} pw_regulars;

static inline bool pw_regulars_admit(size_t state_size) {
    return state_size >= sizeof(uint64_t) && state_size <= sizeof(pw_guest);
}

typedef struct pw_ticket {
    pw_guest guest;
    uint32_t seat;
    uint8_t mark;
} pw_ticket;

static inline pw_ticket pw_ticket_of(const void *state, size_t size) {
    uint64_t first, middle, last;
    memcpy(&first, state, sizeof first);
    memcpy(&middle, (const char *)state + (size - sizeof middle) / 2, sizeof middle);
    memcpy(&last, (const char *)state + size - sizeof last, sizeof last);
    uint64_t hash =
        first * 0x9e3779b97f4a7c15U + middle * 0xc2b2ae3d27d4eb4fU + last * 0x165667b19e3779f9U;
    return (pw_ticket){{{first, middle, last}},
                       (uint32_t)(hash >> (64 - PW_SEAT_BITS)),
                       (uint8_t)(hash >> (56 - PW_SEAT_BITS) | PW_SEAT_TAKEN)};
}

static inline bool pw_regulars_recall(pw_regulars *regulars, pw_ticket ticket, pw_value *value) {
    if (regulars->marks[ticket.seat] != ticket.mark) {
        return false;
    }
    const uint64_t *seated = regulars->seats[ticket.seat].guest.words, *own = ticket.guest.words;
    *value = regulars->seats[ticket.seat].value;
    return seated[0] == own[0] && seated[1] == own[1] && seated[2] == own[2];
}

static inline bool pw_regulars_have_seat(pw_regulars *regulars, pw_ticket ticket) {
    return regulars->marks[ticket.seat] == PW_SEAT_FREE;
}

static inline void pw_regulars_seat(pw_regulars *regulars, pw_ticket ticket, pw_value value) {
    uint8_t expected = PW_SEAT_FREE;
    if (atomic_compare_exchange_strong(&regulars->marks[ticket.seat], &expected, PW_SEAT_CLAIMED)) {
        regulars->seats[ticket.seat].guest = ticket.guest;
        regulars->seats[ticket.seat].value = value;
        regulars->marks[ticket.seat] = ticket.mark;
    }
}

#endif
