/* A game in progress: its moves so far, and the referee's verdict with repetition counted. */
#ifndef PLYWISE_HISTORY_H
#define PLYWISE_HISTORY_H

#include <plywise/game.h>

enum { PW_PLIES_MAX = 20000 };

typedef enum pw_winner {
    PW_NOT_OVER = -1,
    PW_FIRST,  /* side 0 */
    PW_SECOND, /* side 1 */
    PW_DRAWN,
} pw_winner;

/* Belongs to one thread at a time. Its game must outlive it. */
typedef struct pw_history pw_history;

/* Begins at `start`, or at the game's own start if that is NULL. */
PW_API pw_history *pw_history_new(const pw_game *game, const void *start, pw_error *error);
PW_API pw_history *pw_history_copy(const pw_history *history, pw_error *error);
PW_API void pw_history_free(pw_history *history);

PW_API const pw_game *pw_history_game(const pw_history *history);
PW_API int pw_history_plies(const pw_history *history);
/* The position after `ply` moves, and the present one. Valid until the next move is played. */
PW_API const void *pw_history_state(const pw_history *history, int ply);
PW_API const void *pw_history_now(const pw_history *history);
/* The move that was played from pw_history_state(history, ply). */
PW_API pw_move pw_history_move(const pw_history *history, int ply);

/* Plays a legal move. Fails once the game is over, and past PW_PLIES_MAX. */
PW_API bool pw_history_play(pw_history *history, pw_move move, pw_error *error);
/* Reads a move with pw_parse_move and plays it. */
PW_API bool pw_history_play_text(pw_history *history, const char *text, pw_error *error);
/* Takes back the last move; false if there is none. */
PW_API bool pw_history_undo(pw_history *history);
/* Takes back all moves but the first `plies`. */
PW_API void pw_history_go_back(pw_history *history, int plies);

/* How often `state` has stood in this game, by the game's own measure of sameness. */
PW_API int pw_history_occurrences(const pw_history *history, const void *state);
/* Whether a legal move would end the game by the repetition rule, or by another about its history.
 */
PW_API bool pw_history_repeats(const pw_history *history, pw_move move);
/* The result for the side to move; PW_UNDECIDED while the game goes on. */
PW_API pw_result pw_history_outcome(const pw_history *history);
PW_API pw_winner pw_history_winner(const pw_history *history);
/* Why the game is over, in static English, or NULL if it is not. */
PW_API const char *pw_history_reason(const pw_history *history);

/* "first", "second" or "draw"; NULL for PW_NOT_OVER. */
PW_API const char *pw_winner_name(pw_winner winner);

/* Counts the move sequences of length `depth` that can follow. The history ends as it began.
 * For a game written as text the count is Fairy-Stockfish's, in which neither repetition nor quiet
 * moves end a game. */
PW_API bool pw_perft(pw_history *history, int depth, uint64_t *count, pw_error *error);

#endif
