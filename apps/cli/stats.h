/* What `plywise stats` finds, and the two ways of printing it. */
#ifndef CLI_STATS_H
#define CLI_STATS_H

#include "analysis/stats/stats.h"

typedef struct cli_stats_result {
    const pw_game *game;
    pw_state start;
    pw_analysis opening;
    pw_reach reach;
    /* Of the reachable positions if `reach` is complete, and else of the table's. */
    pw_census *census;
    uint64_t slots;
    uint32_t stride; /* above 1 if the counts are estimates */
} cli_stats_result;

void cli_stats_print_text(const cli_stats_result *stats);
void cli_stats_print_json(const cli_stats_result *stats);

#endif
