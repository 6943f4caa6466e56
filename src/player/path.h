/* The positions from a game's start to the node being searched, and what they do to its future. */
#ifndef PW_PLAYER_PATH_H
#define PW_PLAYER_PATH_H

#include <plywise/player.h>

enum { PW_PATH_FILTER_SIZE = 1 << 12 };

typedef struct pw_path_step {
    const void *state;
    uint64_t key;  /* a hash of what the repetition rule compares */
    uint32_t tier; /* where the repeater loses */
    /* A hash of the positions that end the game if they come again, and that still can. A score
     * found for a position holds wherever it stands with the same context. */
    uint64_t context;
} pw_path_step;

/* Zero one before its first use. */
typedef struct pw_path {
    const pw_game *game;
    const pw_history *history;
    pw_path_step *steps;
    int root, last;
    int circled;                          /* after PW_CIRCLES: the step that came again */
    uint16_t filter[PW_PATH_FILTER_SIZE]; /* steps by key, so that a new position needs no scan */
} pw_path;

typedef enum pw_recurrence {
    PW_GOES_ON,
    PW_ENDS_GAME,
    /* Came before within the search. It ends nothing yet, but neither side has made progress. */
    PW_CIRCLES,
} pw_recurrence;

/* Starts afresh at the history's present position, with room for PW_LINE_MAX more. */
bool pw_path_begin(pw_path *path, const pw_history *history, pw_error *error);
void pw_path_release(pw_path *path);

/* Adds a position that goes on by the plain rules, and that must stay in place until it is popped.
 * Repetition is judged on whole positions. */
pw_recurrence pw_path_push(pw_path *path, const void *state);
void pw_path_pop(pw_path *path);

#endif
