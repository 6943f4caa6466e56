/* The two ways of printing what `plywise stats` finds. */
#ifndef CLI_STATS_PRINT_H
#define CLI_STATS_PRINT_H

#include <plywise/stats.h>

typedef struct cli_opening {
    const pw_game *game;
    pw_state start;
    pw_analysis analysis;
} cli_opening;

void cli_stats_print_text(const cli_opening *opening, const pw_stats *stats);
void cli_stats_print_json(const cli_opening *opening, const pw_stats *stats);

#endif
