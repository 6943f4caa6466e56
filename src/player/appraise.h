/* A table's values, checked against the history of a game, of which the table knows nothing. */
#ifndef PW_PLAYER_APPRAISE_H
#define PW_PLAYER_APPRAISE_H

#include <plywise/player.h>

/* As pw_table_analyse, for a game that goes on, with the repetition rule applied to the lines
 * behind the values. A win that must go round an earlier position gets longer. One that cannot
 * becomes a draw or, where the repeater loses, undecided. Moves that cannot be the best may keep
 * the table's value. The look-ahead is bounded, and trusts the table beyond its horizon. */
bool pw_appraise(pw_table *table, const pw_history *history, pw_analysis *analysis,
                 pw_error *error);

/* After values have changed: sorts the moves best first, equals keeping their order, and takes the
 * position's value from the best. */
void pw_analysis_sort(pw_analysis *analysis);

#endif
