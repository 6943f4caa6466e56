/* The openings of a match: one for each pair of games. */
#ifndef PW_MATCH_OPENINGS_H
#define PW_MATCH_OPENINGS_H

#include "base/array.h"
#include "base/set.h"

#include <plywise/history.h>
#include <plywise/table.h>

enum { PW_OPENINGS_MAX = 20000, PW_OPENINGS_FILE_MAX = 16 << 20 };

typedef struct pw_opening {
    uint32_t start;
    int plies;
    size_t first_move;
} pw_opening;

typedef struct pw_openings {
    const pw_game *game;
    pw_set starts;
    PW_ARRAY(pw_opening) lines;
    PW_ARRAY(pw_move) moves;
    uint64_t hash; /* of the lines, however they were written */
} pw_openings;

static inline pw_openings pw_no_openings(const pw_game *game) {
    return (pw_openings){game, .starts = {.key_size = game->state_size}};
}

void pw_openings_release(pw_openings *openings);

/* A length that gives thousands of openings, if that leaves most of the game still to be played. */
int pw_openings_usual_plies(const pw_game *game);

/* Adds up to `wanted` random lines of `plies`, no two of which end in the same position or its
 * mirror image. No move in them ends the game or lets the next move win it, and with a table none
 * changes the result; a line stops short where no such move is left. Asking for more gives the same
 * ones first. */
bool pw_openings_draw(pw_openings *openings, pw_table *table, int plies, uint64_t wanted,
                      uint64_t seed, pw_error *error);

/* Adds those of a file. Blank lines, and those that begin with '#', are passed over. */
bool pw_openings_read(pw_openings *openings, const char *path, pw_error *error);

/* A new game after the pair's opening. When the openings are used up, they begin again. */
pw_history *pw_openings_begin(const pw_openings *openings, uint64_t pair, pw_error *error);

/* A hash of a game's start and moves. */
uint64_t pw_history_hash(const pw_history *history);

#endif
