/* What `stats` prints. */
#ifndef CLI_FIGURES_H
#define CLI_FIGURES_H

#include "common/census.h"
#include "common/design.h"

/* census.c */
void cli_print_opening(const pw_stats *stats);
void cli_print_census(const pw_stats *stats);

/* design.c */
void cli_print_design(const pw_stats *stats, const app_design *design);

/* comparison.c. A row for each game, whose names take `width` columns. `design` may be NULL. */
void cli_print_comparison_head(int width);
void cli_print_comparison_row(int width, const char *name, const pw_stats *stats,
                              const app_design *design);
void cli_print_comparison_key(void);

#endif
