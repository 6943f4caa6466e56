/* Dōbutsu shōgi: what its rules, notation and index share.
 *
 *        a  b  c
 *     1  0  1  2    Gote's home, Sente's far rank
 *     2  3  4  5
 *     3  6  7  8
 *     4  9 10 11    Sente's home
 */
#ifndef PW_GAMES_DOBUTSU_H
#define PW_GAMES_DOBUTSU_H

#include <plywise/game.h>

enum { DOBUTSU_FILES = 3, DOBUTSU_RANKS = 4, DOBUTSU_SQUARES = 12 };
enum { SENTE, GOTE };

/* The first three can be in hand. */
enum { CHICK, GIRAFFE, ELEPHANT, ROOSTER, LION, DOBUTSU_KINDS, HAND_KINDS = ROOSTER };
#define DOBUTSU_LETTERS "CGERL"

/* A cell is 0 if it is empty, and else a piece with its side. */
enum { DOBUTSU_CELL_VALUES = 1 + 2 * DOBUTSU_KINDS };

static inline uint8_t dobutsu_piece(int kind, int side) {
    return (uint8_t)(1 + 2 * kind + side);
}

static inline int dobutsu_kind(uint8_t piece) {
    return (piece - 1) >> 1;
}

static inline int dobutsu_side(uint8_t piece) {
    return (piece - 1) & 1;
}

static inline char dobutsu_letter(uint8_t piece) {
    return "-CcGgEeRrLl"[piece];
}

typedef struct dobutsu_state {
    uint8_t cells[DOBUTSU_SQUARES];
    uint8_t hands[2][HAND_KINDS];
    uint8_t turn;
    /* A lion that is left standing on the far rank wins with its side's next move, whatever that
     * is. This marks such an end where the board alone would not show it. */
    bool lion_survived;
} dobutsu_state;

/* A move is `from` << 4 | `to`, where a drop comes from DOBUTSU_SQUARES + its kind. */
static inline pw_move dobutsu_move(int from, int to) {
    return (pw_move)(from << 4 | to);
}

static inline int dobutsu_from(pw_move move) {
    return (int)(move >> 4);
}

static inline int dobutsu_to(pw_move move) {
    return (int)(move & 15);
}

/* Sets of squares have a bit for each. */
static inline unsigned dobutsu_far_rank(int side) {
    return side == SENTE ? 07 : 07000;
}

static inline int dobutsu_mirror(int square) {
    return square + 2 - 2 * (square % DOBUTSU_FILES);
}

/* What a game's `data` points to. */
typedef struct dobutsu_data {
    uint16_t reach[DOBUTSU_CELL_VALUES][DOBUTSU_SQUARES]; /* where a piece can step */
    struct dobutsu_index *index;
} dobutsu_data;

/* A bit for each pw_direction that a piece steps in. */
uint8_t pw_dobutsu_steps(uint8_t piece);

/* The kind that a piece goes into a hand as. */
static inline int dobutsu_hand_kind(uint8_t piece) {
    return dobutsu_kind(piece) == ROOSTER ? CHICK : dobutsu_kind(piece);
}

static inline bool dobutsu_promotes(const dobutsu_state *state, pw_move move) {
    return dobutsu_from(move) < DOBUTSU_SQUARES &&
           state->cells[dobutsu_from(move)] == dobutsu_piece(CHICK, state->turn) &&
           dobutsu_far_rank(state->turn) >> dobutsu_to(move) & 1;
}

/* Each fills in its part of a game. */
void pw_dobutsu_set_rules(pw_game *game);
void pw_dobutsu_set_positions(pw_game *game);
void pw_dobutsu_set_moves(pw_game *game);
void pw_dobutsu_set_view(pw_game *game);
void pw_dobutsu_set_unmoves(pw_game *game);

/* In English, marked for translation. */
const char *pw_dobutsu_kind_name(int kind);

#endif
