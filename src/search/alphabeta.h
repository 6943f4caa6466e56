/* Iterative-deepening alpha-beta for any game, on one thread. */
#ifndef PW_SEARCH_ALPHABETA_H
#define PW_SEARCH_ALPHABETA_H

#include "game/engine.h"

typedef struct pw_alphabeta pw_alphabeta;

/* The moves to search, and afterwards the best. Of equals, the one given first is preferred. */
typedef struct pw_root {
    pw_move moves[PW_MOVES_MAX];
    int count;
    bool all_best; /* keep every move with the best score, which costs more than finding one */
    int score;     /* as in pw_thought */
} pw_root;

pw_alphabeta *pw_alphabeta_new(const pw_game *game, pw_error *error);
/* As in pw_engine. */
void pw_alphabeta_free(void *search);
void pw_alphabeta_forget(void *search);

/* Deepens until the result is proven or the limits, whose clock is ignored, are reached. The first
 * ply is always finished. A win or loss that it reports holds under the game's repetition rule. */
bool pw_alphabeta_run(pw_alphabeta *self, const pw_history *history, const pw_limits *limits,
                      pw_root *root, pw_error *error);

extern const pw_engine pw_generic_engine;

#endif
