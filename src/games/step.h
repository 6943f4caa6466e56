/* The notation "a1-a2", for games in which a move takes a piece from one square to another. */
#ifndef PW_GAMES_STEP_H
#define PW_GAMES_STEP_H

#include <plywise/game.h>

/* Files and ranks count from 0. */
typedef struct pw_step {
    int from_file, from_rank, to_file, to_rank;
    char from[3], to[3]; /* the squares' names, for messages; set by pw_step_parse */
} pw_step;

/* For a board of at most nine ranks. */
void pw_step_name(pw_step step, char *text);

/* Reads two squares of the game's board, with a dash, an x, spaces or nothing between them. */
bool pw_step_parse(const pw_game *game, const char *text, pw_step *step, pw_error *error);

#endif
