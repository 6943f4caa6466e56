/* The two ways of printing what `plywise stats` finds. */
#ifndef CLI_STATS_PRINT_H
#define CLI_STATS_PRINT_H

#include <plywise/stats.h>

void cli_stats_print_text(const pw_stats *stats);
void cli_stats_print_json(const pw_stats *stats);

#endif
