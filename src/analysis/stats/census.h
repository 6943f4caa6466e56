/* The two ways of counting a game's positions, and what they share. */
#ifndef PW_ANALYSIS_STATS_CENSUS_H
#define PW_ANALYSIS_STATS_CENSUS_H

#include <plywise/stats.h>

/* What is counted of a position. A `weight` of 0 counts for nothing. */
typedef struct pw_census_entry {
    pw_value value;
    uint16_t moves;
    uint8_t side;
    uint32_t weight;
} pw_census_entry;

pw_census_entry pw_census_entry_of(const pw_game *game, const void *state, pw_value value,
                                   uint32_t weight);
bool pw_census_add(pw_stats *stats, pw_census_entry entry, pw_error *error);

/* Whether a value would get among the longest; and putting it there, unless an image of it is. */
bool pw_census_is_long(const pw_stats *stats, pw_value value);
void pw_census_offer(pw_stats *stats, const pw_game *game, const void *state, pw_value value);

/* Walks from the start, and counts what it found unless that is more than `options->reach`. */
bool pw_count_reachable(pw_table *table, const pw_stats_options *options, pw_stats *stats,
                        pw_error *error);

/* Numbers a table's slots, stored or not, from tier to tier. Gives each tier's first number, and
 * then their count, for the caller to free. */
uint64_t *pw_number_slots(pw_table *table, pw_error *error);
/* Counts one slot in `stats->stride`. */
bool pw_count_table(pw_table *table, const uint64_t *first_slots, const pw_stats_options *options,
                    pw_stats *stats, pw_error *error);

/* Whether a position that a slot gave is one that the slot's value is about, and that `parse` does
 * not call impossible if `strictly`. */
bool pw_slot_is_live(const pw_game *game, const void *state, bool strictly);

#endif
