/* The openings of a match: one for each pair of games. */
#ifndef PW_MATCH_OPENINGS_H
#define PW_MATCH_OPENINGS_H

#include <plywise/history.h>
#include <plywise/table.h>

enum { PW_OPENINGS_MAX = 20000, PW_OPENING_PLIES_MAX = 200, PW_OPENINGS_FILE_MAX = 16 << 20 };

/* Never changes once made, and may be shared between threads. */
typedef struct pw_openings pw_openings;

/* A length that gives thousands of openings, if that leaves most of the game still to be played. */
int pw_openings_usual_plies(const pw_game *game);

/* Up to `wanted` random lines of `plies`, no two of which end in the same position or its mirror
 * image. No move in them ends the game or lets the next move win it, and with a table, which
 * must outlive them, none changes the result; a line stops short where no such move is left.
 * Asking for more gives the same ones first. */
pw_openings *pw_openings_random(const pw_game *game, pw_table *table, int plies, uint64_t wanted,
                                uint64_t seed, pw_error *error);

/* From a file with a position, a list of moves or a record on each line. Blank lines, and those
 * that begin with '#', are passed over. */
pw_openings *pw_openings_read(const pw_game *game, const char *path, pw_error *error);

void pw_openings_free(pw_openings *openings);

uint64_t pw_openings_count(const pw_openings *openings);
/* Of the lines of a file, however they are written. */
uint64_t pw_openings_hash(const pw_openings *openings);

/* A new game after the pair's opening. When the openings are used up, they begin again. */
pw_history *pw_openings_begin(const pw_openings *openings, uint64_t pair, pw_error *error);

/* A hash of a game's start and moves. */
uint64_t pw_history_hash(const pw_history *history);

#endif
