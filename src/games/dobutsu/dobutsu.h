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

#include "kernels/zoo/zoo.h"

enum { DOBUTSU_FILES = 3, DOBUTSU_RANKS = 4, DOBUTSU_SQUARES = 12 };
enum { SENTE, GOTE };

/* Kinds and cells are those of its kernel. */
#define DOBUTSU_LETTERS "CGERL"
#define DOBUTSU_LISHOGI_LETTERS "PRBTK"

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

/* By what a square holds, its share of bitboards.h's word. */
typedef uint64_t dobutsu_survey[16];

typedef struct dobutsu_lion {
    uint32_t square, reach;
} dobutsu_lion;

/* What a game's `data` points to. */
typedef struct dobutsu_data {
    uint16_t reach[ZOO_CELL_VALUES][DOBUTSU_SQUARES]; /* where a piece can step */
    dobutsu_survey surveys[2][DOBUTSU_SQUARES];       /* by the side to move */
    dobutsu_lion lions[1 + DOBUTSU_SQUARES];          /* none, and then on each square */
    pw_game *model;
    pw_kernel kernel; /* the model's, taking this game */
} dobutsu_data;

/* A bit for each pw_direction that a piece steps in. */
uint8_t pw_dobutsu_steps(uint8_t piece);

static inline bool dobutsu_promotes(const dobutsu_state *state, pw_move move) {
    return dobutsu_from(move) < DOBUTSU_SQUARES &&
           state->cells[dobutsu_from(move)] == zoo_piece(CHICK, state->turn) &&
           dobutsu_far_rank(state->turn) >> dobutsu_to(move) & 1;
}

/* Each fills in its part of a game. */
void pw_dobutsu_set_rules(pw_game *game);
void pw_dobutsu_set_positions(pw_game *game);
void pw_dobutsu_set_moves(pw_game *game);
void pw_dobutsu_set_view(pw_game *game);
void pw_dobutsu_set_unmoves(pw_game *game);
/* Opens the model, for the game to close. */
bool pw_dobutsu_set_table(pw_game *game, pw_error *error);
/* After that: the shortcut and the index. */
void pw_dobutsu_set_slots(pw_game *game);

/* In English, marked for translation. */
const char *pw_dobutsu_kind_name(int kind);

/* Fails, saying that a rank of some position's text has the wrong length. */
bool pw_dobutsu_refuse_rank(int rank, pw_error *error);

void pw_dobutsu_write_fen(const dobutsu_state *state, char *text);
/* `letters` has a capital for each kind. */
void pw_dobutsu_write_sfen(const dobutsu_state *state, const char *letters, char *text);

/* Whether a side's lion stands on its far rank. */
bool pw_dobutsu_lion_is_across(const dobutsu_state *state, int side);
/* Whether that of the side to move does, and is not attacked. Other programs end the game there. */
bool pw_dobutsu_has_safe_try(const pw_game *game, const dobutsu_state *state);

#endif
