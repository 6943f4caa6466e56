/* `3M`, which stands in for github.com/jlaire/3M: the same flags, commands and output. */
#ifndef COMPAT_3M_SESSION_H
#define COMPAT_3M_SESSION_H

#include <plywise/table.h>

enum { M3_LINE_MAX = 1024, SIDE = 5, SQUARES = SIDE * SIDE };

typedef struct m3_session {
    const pw_game *game;
    const char *directory;
    pw_table *table; /* NULL until a value is wanted */
} m3_session;

/* A value as the original gives it: for neither side in particular. */
typedef struct m3_verdict {
    int winner;
    unsigned plies;
} m3_verdict;

/* Opens the table on first use, and builds it if it is missing. */
bool m3_judge(m3_session *session, const void *state, m3_verdict *verdict, pw_error *error);

/* Whether the original would take the line for a position, as it does any with enough squares. */
bool m3_has_all_squares(const char *text);
/* Reads as `plywise` does; and failing that, as the original does, passing over all that is no side
 * or square, though not within a row. `state` is left alone on failure. */
bool m3_read_position(const pw_game *game, const char *text, void *state, pw_error *error);

/* -s and -i. Both run until stdin ends. */
bool m3_answer_lines(m3_session *session, pw_error *error);
bool m3_interact(m3_session *session, pw_error *error);

#endif
