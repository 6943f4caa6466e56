/* The positions from a game's start to the node being searched, and what they do to its future. */
#ifndef PW_SEARCH_STACK_H
#define PW_SEARCH_STACK_H

#include <plywise/history.h>
#include <plywise/limits.h>

enum { PW_STACK_FILTER_SIZE = 1 << 12 };

typedef struct pw_stack_step {
    const void *state;
    uint64_t key;  /* a hash of what the repetition rule compares */
    uint32_t tier; /* where the repeater loses */
    /* A hash of the positions that end the game if they come again, and that still can. A score
     * found for a position holds wherever it stands with the same context. */
    uint64_t context;
} pw_stack_step;

/* Zero one before its first use, and free `steps` after its last. */
typedef struct pw_stack {
    const pw_game *game;
    const pw_history *history;
    pw_stack_step *steps;
    int root, last;
    int circled;                           /* after PW_CIRCLES: the step that came again */
    uint16_t filter[PW_STACK_FILTER_SIZE]; /* steps by key, so that a new position needs no scan */
} pw_stack;

typedef enum pw_recurrence {
    PW_GOES_ON,
    PW_ENDS_GAME,
    /* Came before within the search. It ends nothing yet, but neither side has made progress. */
    PW_CIRCLES,
} pw_recurrence;

/* Starts afresh at the history's present position, with memory for PW_LINE_MAX more. */
bool pw_stack_begin(pw_stack *stack, const pw_history *history, pw_error *error);

/* Adds a position that goes on by the plain rules, and that must stay in place until it is popped.
 * Repetition is judged on whole positions. */
pw_recurrence pw_stack_push(pw_stack *stack, const void *state);
void pw_stack_pop(pw_stack *stack);

#endif
