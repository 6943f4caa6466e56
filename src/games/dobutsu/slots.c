/* Which positions need a slot in the table, and which slot. Look-ups spend their time here. */
#include "game/kernel.h"
#include "games/dobutsu/bitboards.h"
#include "kernels/zoo/index.h"

static inline unsigned safe_lion_steps(const bitboards *board) {
    return board->lion_reach[0] & ~board->pieces[0] & ~board->attacks[1];
}

static inline bool wins_in_one(const bitboards *board) {
    return (board->attacks[0] & board->lion[1]) |
           ((board->lion[0] | safe_lion_steps(board)) & board->far_rank[0]);
}

/* Leaves out most of those that let the lion be taken. Nothing slides, so no move blocks a check.
 */
static int sound_moves(const pw_game *game, const void *state, pw_move *moves) {
    bitboards board = bitboards_of(game, state);
    unsigned checkers = board.pieces[1] & board.lion_reach[0];
    unsigned for_others = board.lion[0] & board.attacks[1] ? checkers : ALL_SQUARES;
    return dobutsu_moves_to(game, state, &board, ~board.attacks[1], for_others, moves);
}

static __attribute__((noinline)) bool every_move_loses(const pw_game *game,
                                                       const dobutsu_state *state) {
    pw_move moves[PW_MOVES_MAX];
    for (int i = sound_moves(game, state, moves); i-- > 0;) {
        dobutsu_state child = *state;
        game->apply(game, &child, moves[i]);
        bitboards board = bitboards_of(game, &child);
        if (!wins_in_one(&board)) {
            return false;
        }
    }
    return true;
}

/* Of a position that is not won in one. Most are cleared by a step of the lion, or by a drop. */
static inline bool loses_in_two(const pw_game *game, const dobutsu_state *state,
                                const bitboards *board) {
    const uint8_t *hand = state->hands[state->turn];
    unsigned tries = board->lion_reach[1] & board->far_rank[1];
    if (safe_lion_steps(board) && !tries) {
        return false;
    }
    unsigned threats =
        (board->lion[0] & board->attacks[1]) | (tries & ~board->pieces[1] & ~board->attacks[0]);
    return (threats || !(hand[0] | hand[1] | hand[2])) && every_move_loses(game, state);
}

static inline bool is_plain(const pw_game *game, const dobutsu_state *state, const bitboards *board,
                            pw_value *value) {
    if (wins_in_one(board)) {
        *value = (pw_value){PW_WIN, 1};
        return true;
    }
    *value = (pw_value){PW_LOSS, 2};
    return loses_in_two(game, state, board);
}

static bool shortcut(const pw_game *game, const void *state, pw_value *value) {
    bitboards board = bitboards_of(game, state);
    return is_plain(game, state, &board, value);
}

static inline const zoo_index *zoo_of(const pw_game *game) {
    return zoo_index_of(((const dobutsu_data *)game->data)->model);
}

static inline uint64_t slot_of(const pw_game *game, const dobutsu_state *state,
                               const bitboards *board) {
    const zoo_index *index = zoo_of(game);
    zoo_view view =
        index->views[state->turn][__builtin_ctz(board->lion[0])][__builtin_ctz(board->lion[1])];
    return index->slot_in_view(index, view, state->cells, state->hands[state->turn], state->turn);
}

static uint64_t index_of(const pw_game *game, const void *state) {
    bitboards board = bitboards_of(game, state);
    return board.lion[0] ? slot_of(game, state, &board) : PW_NO_INDEX;
}

static bool locate(const pw_game *game, const void *state, pw_value *plain, uint64_t *slot) {
    bitboards board = bitboards_of(game, state);
    if (dobutsu_end_of(state, &board) != NOT_ENDED) {
        *plain = (pw_value){PW_LOSS, 0};
        return true;
    }
    if (is_plain(game, state, &board, plain)) {
        return true;
    }
    *slot = slot_of(game, state, &board);
    return false;
}

static bool position_at(const pw_game *game, uint32_t tier, uint64_t slot, void *bytes) {
    (void)tier;
    dobutsu_state *state = bytes;
    *state = (dobutsu_state){0};
    if (!pw_zoo_fill_board(zoo_of(game), slot, state->cells, state->hands, &state->turn)) {
        return false;
    }
    /* The index has no lion on a far rank, so only the lack of a move can end the game. */
    const uint8_t *hand = state->hands[state->turn];
    return hand[0] || hand[1] || hand[2] || game->outcome(game, state) == PW_UNDECIDED;
}

void pw_dobutsu_set_slots(pw_game *game) {
    dobutsu_data *data = game->data;
    game->shortcut = shortcut;
    game->index = index_of;
    game->position_at = position_at;
    data->kernel.locate = locate;
    data->kernel.sound_moves = sound_moves;
}
