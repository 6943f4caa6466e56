/* Figures about a solved game: what can be reached, what it is worth, and random positions. */
#ifndef PW_STATS_STATS_H
#define PW_STATS_STATS_H

#include "base/random.h"

#include <plywise/table.h>

enum { PW_DEEPEST_KEPT = 128 };

/* The longest wins, or losses, that have been seen: longest first, and equals as they came. */
typedef struct pw_deepest {
    int count;
    uint32_t plies[PW_DEEPEST_KEPT];
    pw_state states[PW_DEEPEST_KEPT];
} pw_deepest;

/* Counts of a set of positions. Results are for the side to move. */
typedef struct pw_census {
    uint64_t positions, ended;
    uint64_t results[PW_DRAW + 1];
    uint64_t won_by[2];
    /* Wins and losses at each distance below `distances`. */
    uint64_t (*by_plies)[2];
    uint32_t distances;
    /* Of the positions that go on. */
    uint64_t moves;
    int fewest_moves, most_moves;
    pw_deepest deepest[2]; /* wins, then losses */
} pw_census;

pw_census *pw_census_new(pw_error *error);
void pw_census_free(pw_census *census);

/* What a census needs to know of a position. A `weight` of 0 counts for nothing. */
typedef struct pw_census_entry {
    pw_value value;
    uint16_t moves;
    uint8_t side;
    uint32_t weight;
} pw_census_entry;

pw_census_entry pw_census_entry_of(const pw_game *game, const void *state, pw_value value,
                                   uint32_t weight);
bool pw_census_add(pw_census *census, pw_census_entry entry, pw_error *error);

/* Whether a value would get among the deepest; and putting it there, unless an image of it is. */
bool pw_census_is_deep(const pw_census *census, pw_value value);
void pw_census_offer(pw_census *census, const pw_game *game, const void *state, pw_value value);

typedef struct pw_stats_options {
    int threads;
    pw_progress progress;
} pw_stats_options;

typedef struct pw_reach {
    bool complete;      /* else the walk gave up, and the next two are lower bounds */
    uint64_t positions; /* ended ones and symmetric images included */
    uint32_t plies;     /* every one of them is within so many plies of the start */
    uint64_t up_to_symmetry;
} pw_reach;

/* Walks from the start, breadth first and with no regard to repetition, and gives up once it would
 * hold more than `limit` states. A complete walk is counted in `census`. */
bool pw_count_reachable(pw_table *table, uint32_t limit, const pw_stats_options *options,
                        pw_reach *reach, pw_census *census, pw_error *error);

/* Counts the table's positions that go on and have no shortcut, one for each slot. With a `stride`
 * above 1 it looks at one slot in so many, which stands for them all; the deepest are then those
 * of the slots that are stored, and the positions a move before them if the game has unmoves. */
bool pw_count_table(pw_table *table, uint32_t stride, const pw_stats_options *options,
                    pw_census *census, pw_error *error);

/* All the slots of a table, stored or not, numbered from tier to tier. */
typedef struct pw_slots {
    pw_table *table;
    uint64_t total;
    uint64_t ends[]; /* of each tier */
} pw_slots;

/* The caller frees it. */
pw_slots *pw_slots_new(pw_table *table, pw_error *error);

/* Whether a position that a slot gave is one that the slot's value is about, and that `parse` does
 * not call impossible if `strictly`. */
bool pw_slot_is_live(const pw_game *game, const void *state, bool strictly);

/* Draws a live slot that has a value, each as likely as any other, and turns its position by a
 * random symmetry. */
bool pw_draw_slot(const pw_slots *slots, pw_random *random, void *state, pw_error *error);

/* Draws one of the positions that go on in a game of random moves. */
bool pw_draw_played(const pw_game *game, pw_random *random, void *state, pw_error *error);

#endif
