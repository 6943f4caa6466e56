/* The contract check, for work that rests on a game's promises. */
#ifndef PW_GAME_VET_H
#define PW_GAME_VET_H

#include <plywise/check.h>

enum {
    PW_CHECK_POSITIONS = 20000, /* what `plywise check` tests */
    PW_VET_POSITIONS = 2000,    /* and what a solve does first, */
    PW_VET_SEED = 1,            /* always the same */
};

/* pw_check, with the promise and the position put into the error's message. */
bool pw_vet(const pw_game *game, uint64_t positions, uint64_t seed, pw_error *error);

/* Puts them there, and returns false. */
bool pw_blame_promise(const char *game, const pw_check_report *report, pw_error *error);

#endif
