/* One survey of the board, from which the rules and the table read all that they ask. */
#ifndef PW_GAMES_DOBUTSU_BITBOARDS_H
#define PW_GAMES_DOBUTSU_BITBOARDS_H

#include "games/dobutsu/dobutsu.h"

/* The board as sets of squares: [0] for the side to move, [1] for the other. */
typedef struct bitboards {
    unsigned pieces[2], attacks[2], lion[2], lion_reach[2];
    unsigned far_rank[2];
} bitboards;

/* A side has half of a survey's word: pieces, attacks, and its lion's square plus one. */
enum { ATTACKS_AT = 12, LION_AT = 24, OTHER_AT = 32, ALL_SQUARES = 07777 };

static inline __attribute__((always_inline)) bitboards bitboards_of(const pw_game *game,
                                                                    const dobutsu_state *state) {
    const dobutsu_data *data = game->data;
    const dobutsu_survey *surveys = data->surveys[state->turn];
    uint64_t both = 0;
#pragma GCC unroll 12
    for (int square = 0; square < DOBUTSU_SQUARES; square++) {
        both |= surveys[square][state->cells[square]];
    }
    uint32_t own = (uint32_t)both, other = (uint32_t)(both >> OTHER_AT);
    const dobutsu_lion *lions[] = {&data->lions[own >> LION_AT], &data->lions[other >> LION_AT]};
    return (bitboards){
        .pieces = {own & ALL_SQUARES, other & ALL_SQUARES},
        .attacks = {own >> ATTACKS_AT & ALL_SQUARES, other >> ATTACKS_AT & ALL_SQUARES},
        .lion = {lions[0]->square, lions[1]->square},
        .lion_reach = {lions[0]->reach, lions[1]->reach},
        .far_rank = {dobutsu_far_rank(state->turn), dobutsu_far_rank(!state->turn)},
    };
}

static inline int dobutsu_add_moves(int from, unsigned targets, pw_move *moves, int count) {
    for (; targets; targets &= targets - 1) {
        moves[count++] = dobutsu_move(from, __builtin_ctz(targets));
    }
    return count;
}

/* Lists the lion's moves to some squares, and the other pieces' to some. */
static inline int dobutsu_moves_to(const pw_game *game, const dobutsu_state *state,
                                   const bitboards *board, unsigned for_lion, unsigned for_others,
                                   pw_move *moves) {
    const dobutsu_data *data = game->data;
    int count = 0;
    for (unsigned left = board->pieces[0]; left; left &= left - 1) {
        int from = __builtin_ctz(left);
        unsigned allowed = (board->lion[0] >> from & 1 ? for_lion : for_others) & ~board->pieces[0];
        unsigned targets = data->reach[state->cells[from]][from] & allowed;
        count = dobutsu_add_moves(from, targets, moves, count);
    }
    unsigned empty = for_others & ~board->pieces[0] & ~board->pieces[1];
    for (int kind = 0; kind < HAND_KINDS; kind++) {
        if (state->hands[state->turn][kind]) {
            count = dobutsu_add_moves(DOBUTSU_SQUARES + kind, empty, moves, count);
        }
    }
    return count;
}

typedef enum dobutsu_end { NOT_ENDED, LION_TAKEN, LION_ACROSS, NO_MOVE_LEFT } dobutsu_end;

/* Why the side to move has lost, if it has. No move loses the game on the spot. */
static inline dobutsu_end dobutsu_end_of(const dobutsu_state *state, const bitboards *board) {
    const uint8_t *hand = state->hands[state->turn];
    if (!board->lion[0]) {
        return LION_TAKEN;
    }
    if (state->lion_survived || board->lion[1] & board->far_rank[1] & ~board->attacks[0]) {
        return LION_ACROSS;
    }
    bool can_move = board->attacks[0] & ~board->pieces[0] || hand[0] || hand[1] || hand[2];
    return can_move ? NOT_ENDED : NO_MOVE_LEFT;
}

#endif
