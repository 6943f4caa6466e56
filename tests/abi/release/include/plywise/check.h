/* The contract check: tests every promise of game.h against the game's plain rules. */
#ifndef PLYWISE_CHECK_H
#define PLYWISE_CHECK_H

#include <plywise/game.h>

/* Kept up to date while the check runs, so that it also tells where a game has crashed. */
typedef struct pw_check_report {
    uint64_t positions;                  /* how many have passed */
    const char *promise;                 /* the one in hand: "notation", "symmetry", "index", ... */
    const char *callback;                /* the game's function that is running, or NULL */
    char position[PW_POSITION_TEXT_MAX]; /* "" if there is none, or it could not be written */
} pw_check_report;

/* Checks `positions` positions, from random games and from random slots of the index. A broken
 * promise is PW_ERROR_GAME, and `report` then holds the position that shows it. */
PW_API bool pw_check(const pw_game *game, uint64_t positions, uint64_t seed,
                     pw_check_report *report, pw_error *error);

#endif
