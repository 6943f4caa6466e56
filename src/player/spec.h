/* The names of players, taken apart. */
#ifndef PW_PLAYER_SPEC_H
#define PW_PLAYER_SPEC_H

#include <plywise/base.h>

typedef enum pw_player_kind {
    PW_PLAYER_HUMAN,
    PW_PLAYER_RANDOM,
    PW_PLAYER_PERFECT,
    PW_PLAYER_TRICKY,
    PW_PLAYER_STRENGTH,
    PW_PLAYER_SEARCH,
    PW_PLAYER_MATCHBOX,
    PW_PLAYER_UGI,
} pw_player_kind;

typedef struct pw_spec {
    pw_player_kind kind;
    char argument[PW_PATH_MAX]; /* what followed the colon, trimmed */
    double strength;            /* of PW_PLAYER_STRENGTH */
} pw_spec;

/* The kind's letter case is free, and so is space around it. Fails with PW_ERROR_USAGE. */
bool pw_spec_parse(const char *text, pw_spec *spec, pw_error *error);

#endif
