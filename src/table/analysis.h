/* Putting an analysis in order. */
#ifndef PW_TABLE_ANALYSIS_H
#define PW_TABLE_ANALYSIS_H

#include <plywise/table.h>

/* Sorts the moves best first, equals keeping their order. */
void pw_analysis_sort_moves(pw_analysis *analysis);

#endif
