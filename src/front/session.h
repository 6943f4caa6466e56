/* A game at the terminal and who plays it: what the shell and `dobutsu` have in common. */
#ifndef FRONT_SESSION_H
#define FRONT_SESSION_H

#include "front/review.h"

#include <plywise/player.h>
#include <plywise/record.h>

/* When the board is drawn unasked. */
typedef enum front_drawing { FRONT_NEVER, FRONT_BEFORE_TURN, FRONT_EVERY_MOVE } front_drawing;

/* Begins zeroed but for `game`, `options` and `strength`, and then with front_session_restart. */
typedef struct front_session {
    const pw_game *game;
    pw_player_options options; /* its table is the session's to close */
    pw_record record;          /* the game so far, with its verdict */
    front_game_notes notes;    /* of a game that was loaded from a match's log */
    bool computer[2];          /* the sides that the computer moves for */
    front_drawing drawing;
    bool leaving;

    /* How the computer plays each side: as `spec` says, or at that strength if it is NULL. */
    char *spec[2];
    double strength[2];
    pw_player *players[2]; /* opened on first use */
    uint64_t seeds_drawn;
} front_session;

void front_session_close(front_session *session);

/* Begins a game at `start`, or at the game's own start if that is NULL. */
bool front_session_restart(front_session *session, const void *start, pw_error *error);
/* Goes on with a recorded game, whose history it takes over. */
void front_session_adopt(front_session *session, const pw_record *record);

const void *front_session_now(const front_session *session);
int front_session_mover(const front_session *session);
bool front_session_is_over(const front_session *session);
bool front_session_computer_is_to_move(const front_session *session);

/* Plays a legal move, or PW_RESIGN. */
bool front_session_play(front_session *session, pw_move move, pw_error *error);
/* Takes back the last move; false if there is none. */
bool front_session_undo(front_session *session);

/* Has the computer move for this side and no other. */
void front_session_give_side(front_session *session, int side);

/* Opens a player on the session's table, with a seed of its own. */
pw_player *front_session_open_player(front_session *session, const char *spec, pw_error *error);
/* Has the computer play as `spec` says, once that has proved to be a player. */
bool front_session_set_player(front_session *session, const char *spec, pw_error *error);
/* Reads one strength for both sides, or one for each split by a space or a comma. One above the
 * cap is lowered to it, with a word on stderr. */
bool front_session_set_strength(front_session *session, const char *text, pw_error *error);

/* For long work that Ctrl-C is to cancel. */
extern const pw_progress front_until_interrupted;

/* Asks `player` for a move. Ctrl-C cuts that short, and is PW_ERROR_CANCELLED. `thought`, unless
 * NULL, gets what a search found, and a depth of 0 if there was no search. */
bool front_ask_player(pw_player *player, const pw_history *history, int move_ms, pw_move *move,
                      pw_thought *thought, pw_error *error);
/* Asks the computer's player of the side to move. */
bool front_session_choose(front_session *session, pw_move *move, pw_error *error);

#endif
