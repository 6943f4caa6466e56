/* The model, and as much of the rules as it takes to tell which positions need a slot. */
#include "base/error.h"
#include "kernels/zoo/retrograde.h"

#include <stdlib.h>

/* The board as sets of squares, for each side. */
typedef struct board {
    const zoo_rules *rules;
    const zoo_state *state;
    unsigned pieces[2], attacks[2], empty;
    int lion[2];
} board;

static unsigned reach_from(const board *at, int square, int way) {
    uint8_t piece = at->state->cells[square];
    const zoo_moves *moves = &at->rules->armies[zoo_side(piece)].moves[way];
    return zoo_reach(moves, zoo_kind(piece), square);
}

static unsigned reach_of(const board *at, unsigned pieces, int way) {
    unsigned reach = 0;
    for (; pieces; pieces &= pieces - 1) {
        reach |= reach_from(at, __builtin_ctz(pieces), way);
    }
    return reach;
}

static board board_of(const zoo_index *index, const zoo_state *state) {
    uint64_t sets = 0, lions = 0;
#pragma GCC unroll 16
    for (int square = 0; square < ZOO_SQUARES_MAX; square++) {
        sets |= index->surveys[square][state->cells[square]].sets;
        lions |= index->surveys[square][state->cells[square]].lions;
    }
    uint16_t first = (uint16_t)sets, second = (uint16_t)(sets >> 16);
    return (board){&index->rules,
                   state,
                   {first, second},
                   {(uint16_t)(sets >> 32), (unsigned)(sets >> 48)},
                   ((1U << index->squares) - 1) & ~first & ~second,
                   {(uint8_t)lions, (int)(lions >> 8)}};
}

static void survey_squares(zoo_index *index) {
    for (int square = 0; square < index->squares; square++) {
        for (int piece = 1; piece < ZOO_CELL_VALUES; piece++) {
            int side = zoo_side((uint8_t)piece), kind = zoo_kind((uint8_t)piece);
            uint64_t attacks =
                zoo_reach(&index->rules.armies[side].moves[ZOO_CAPTURE], kind, square);
            index->surveys[square][piece].sets = (1U << square | attacks << 32) << 16 * side;
            index->surveys[square][piece].lions = (uint64_t)(kind == LION) * square << 8 * side;
        }
    }
}

/* Where a side's lion wins by standing. */
static unsigned winning_squares(const board *at, int side) {
    unsigned attacked = at->rules->flag_rule == ZOO_FLAG_AT_ONCE ? 0 : at->attacks[!side];
    return at->rules->armies[side].flag & ~attacked;
}

/* Of a position whose lions have slots. */
static bool goes_on(const board *at) {
    int side = at->state->turn;
    if (winning_squares(at, side) >> at->lion[side] & 1) {
        return false;
    }
    unsigned goals = reach_from(at, at->lion[side], ZOO_QUIET);
    for (int kind = 0; kind < HAND_KINDS; kind++) {
        goals |= at->state->hands[side][kind] ? at->rules->armies[side].drops[kind] : 0;
    }
    return (goals & at->empty) | (at->attacks[side] & at->pieces[!side]) ||
           reach_of(at, at->pieces[side], ZOO_QUIET) & at->empty;
}

/* Whether the mover's lion is on its flag, and another piece can take all that attacks it. */
static bool can_relieve_lion(const board *at) {
    int side = at->state->turn;
    unsigned lion = 1U << at->lion[side];
    if (!(lion & at->rules->armies[side].flag)) {
        return false;
    }
    unsigned victims = reach_of(at, at->pieces[side] & ~lion, ZOO_CAPTURE) & at->pieces[!side];
    for (; victims; victims &= victims - 1) {
        if (!(reach_of(at, at->pieces[!side] & ~(victims & -victims), ZOO_CAPTURE) & lion)) {
            return true;
        }
    }
    return false;
}

static bool shortcut(const pw_game *model, const void *state, pw_value *value) {
    board at = board_of(zoo_index_of(model), state);
    int side = at.state->turn;
    unsigned lion_goals = (reach_from(&at, at.lion[side], ZOO_QUIET) & at.empty) |
                          (reach_from(&at, at.lion[side], ZOO_CAPTURE) & at.pieces[!side]);
    *value = (pw_value){PW_WIN, 1};
    return at.attacks[side] >> at.lion[!side] & 1 || lion_goals & winning_squares(&at, side) ||
           (at.rules->flag_rule == ZOO_FLAG_WHEN_SAFE && can_relieve_lion(&at));
}

static uint64_t tier_size(const pw_game *model, uint32_t tier) {
    (void)tier;
    return zoo_index_of(model)->case_count * zoo_index_of(model)->case_slots;
}

static uint64_t index_of(const pw_game *model, const void *state) {
    return pw_zoo_slot(zoo_index_of(model), state);
}

static bool position_at(const pw_game *model, uint32_t tier, uint64_t slot, void *bytes) {
    (void)tier;
    const zoo_index *index = zoo_index_of(model);
    zoo_state *state = bytes;
    *state = (zoo_state){0};
    if (!pw_zoo_fill_board(index, slot, state->cells, state->hands, &state->turn)) {
        return false;
    }
    board at = board_of(index, state);
    return goes_on(&at);
}

const zoo_rules *pw_zoo_rules_of(const pw_game *model) {
    return &zoo_index_of(model)->rules;
}

static void close_model(pw_game *model) {
    zoo_index *index = model->data;
    free(index->placements);
    free(index->runs);
    free(index->place_in_run);
    free(index);
}

pw_game *pw_zoo_model(const zoo_rules *rules, pw_error *error) {
    pw_game *model = pw_allocate(1, sizeof *model, error);
    zoo_index *index = model ? pw_allocate(1, sizeof *index, error) : NULL;
    if (!index) {
        free(model);
        return NULL;
    }
    *model = (pw_game){
        .state_size = sizeof(zoo_state),
        .data = index,
        .close = close_model,
        .tiers = 1,
        .tier_size = tier_size,
        .index = index_of,
        .position_at = position_at,
        .shortcut = shortcut,
        .revision = 1,
        .kernel = &pw_zoo_kernel,
    };
    index->rules = *rules;
    pw_zoo_list_lions(index);
    survey_squares(index);
    if (!pw_zoo_list_placements(index, error)) {
        pw_game_close(model);
        return NULL;
    }
    return model;
}
