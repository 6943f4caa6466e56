#include "base/i18n.h"
#include "games/dobutsu/bitboards.h"

#include <string.h>

uint8_t pw_dobutsu_steps(uint8_t piece) {
    enum {
        STRAIGHT = 1 << PW_UP | 1 << PW_RIGHT | 1 << PW_DOWN | 1 << PW_LEFT,
        DIAGONAL = STRAIGHT << 1,
    };
    static const uint8_t of_sente[] = {
        [CHICK] = 1 << PW_UP,         [GIRAFFE] = STRAIGHT,
        [ELEPHANT] = DIAGONAL,        [ROOSTER] = STRAIGHT | 1 << PW_UP_LEFT | 1 << PW_UP_RIGHT,
        [LION] = STRAIGHT | DIAGONAL,
    };
    unsigned steps = of_sente[zoo_kind(piece)];
    return (uint8_t)(zoo_side(piece) == SENTE ? steps : steps << 4 | steps >> 4);
}

static uint16_t reach_from(uint8_t piece, int square) {
    static const int across[] = {0, 1, 1, 1, 0, -1, -1, -1};
    static const int down[] = {-1, -1, 0, 1, 1, 1, 0, -1};
    unsigned reach = 0;
    for (int direction = PW_UP; direction <= PW_UP_LEFT; direction++) {
        int file = square % DOBUTSU_FILES + across[direction];
        int rank = square / DOBUTSU_FILES + down[direction];
        if (pw_dobutsu_steps(piece) >> direction & 1 && file >= 0 && file < DOBUTSU_FILES &&
            rank >= 0 && rank < DOBUTSU_RANKS) {
            reach |= 1U << (rank * DOBUTSU_FILES + file);
        }
    }
    return (uint16_t)reach;
}

static uint64_t survey(uint8_t piece, int square, int mover) {
    uint64_t lion = zoo_kind(piece) == LION ? square + 1 : 0;
    return (1U << square | (uint64_t)reach_from(piece, square) << ATTACKS_AT | lion << LION_AT)
           << (zoo_side(piece) == mover ? 0 : OTHER_AT);
}

static void start(const pw_game *game, void *bytes) {
    (void)game;
    static const int home[] = {GIRAFFE, LION, ELEPHANT, -1, CHICK};
    dobutsu_state *state = bytes;
    for (int square = 0; square < (int)(sizeof home / sizeof *home); square++) {
        if (home[square] >= 0) {
            state->cells[square] = zoo_piece(home[square], GOTE);
            state->cells[DOBUTSU_SQUARES - 1 - square] = zoo_piece(home[square], SENTE);
        }
    }
}

static int turn(const pw_game *game, const void *state) {
    (void)game;
    return ((const dobutsu_state *)state)->turn;
}

static const char *ending(const pw_game *game, const void *state) {
    static const char *const words[] = {[LION_TAKEN] = N_("the lion was taken"),
                                        [LION_ACROSS] = N_("a lion reached the far rank"),
                                        [NO_MOVE_LEFT] = N_("no move is left")};
    bitboards board = bitboards_of(game, state);
    return words[dobutsu_end_of(state, &board)];
}

static pw_result outcome(const pw_game *game, const void *state) {
    bitboards board = bitboards_of(game, state);
    return dobutsu_end_of(state, &board) == NOT_ENDED ? PW_UNDECIDED : PW_LOSS;
}

static int list_moves(const pw_game *game, const void *state, pw_move *moves) {
    bitboards board = bitboards_of(game, state);
    return dobutsu_moves_to(game, state, &board, ALL_SQUARES, ALL_SQUARES, moves);
}

bool pw_dobutsu_lion_is_across(const dobutsu_state *state, int side) {
    const uint8_t *far = &state->cells[__builtin_ctz(dobutsu_far_rank(side))];
    uint8_t lion = zoo_piece(LION, side);
    return far[0] == lion || far[1] == lion || far[2] == lion;
}

bool pw_dobutsu_has_safe_try(const pw_game *game, const dobutsu_state *state) {
    bitboards board = bitboards_of(game, state);
    return board.lion[0] & board.far_rank[0] & ~board.attacks[1];
}

static void apply(const pw_game *game, void *bytes, pw_move move) {
    dobutsu_state *state = bytes;
    int side = state->turn;
    int from = dobutsu_from(move);
    uint8_t *target = &state->cells[dobutsu_to(move)];
    bool survived = pw_dobutsu_lion_is_across(state, side);
    if (from >= DOBUTSU_SQUARES) {
        state->hands[side][from - DOBUTSU_SQUARES]--;
        *target = zoo_piece(from - DOBUTSU_SQUARES, side);
    } else {
        if (*target && zoo_kind(*target) != LION) {
            state->hands[side][zoo_hand_kind(*target)]++;
        }
        *target = dobutsu_promotes(state, move) ? zoo_piece(ROOSTER, side) : state->cells[from];
        state->cells[from] = 0;
    }
    state->turn = !side;
    state->lion_survived = survived && outcome(game, state) == PW_UNDECIDED;
}

static void transform(const pw_game *game, const void *bytes, int symmetry, void *image) {
    (void)game;
    const dobutsu_state *state = bytes;
    dobutsu_state *mirrored = memcpy(image, state, sizeof *state);
    for (int square = 0; symmetry && square < DOBUTSU_SQUARES; square++) {
        mirrored->cells[square] = state->cells[dobutsu_mirror(square)];
    }
}

static void swap_sides(const pw_game *game, const void *bytes, void *image) {
    (void)game;
    const dobutsu_state *state = bytes;
    dobutsu_state *swapped = memcpy(image, state, sizeof *state);
    for (int square = 0; square < DOBUTSU_SQUARES; square++) {
        uint8_t cell = state->cells[DOBUTSU_SQUARES - 1 - square];
        swapped->cells[square] = cell ? zoo_piece(zoo_kind(cell), !zoo_side(cell)) : 0;
    }
    memcpy(swapped->hands[SENTE], state->hands[GOTE], sizeof *state->hands);
    memcpy(swapped->hands[GOTE], state->hands[SENTE], sizeof *state->hands);
    swapped->turn = !state->turn;
}

/* Material, and the squares that each side controls. */
static int evaluate(const pw_game *game, const void *bytes) {
    static const int worth[] = {
        [CHICK] = 100, [GIRAFFE] = 400, [ELEPHANT] = 350, [ROOSTER] = 450, 0};
    const dobutsu_state *state = bytes;
    bitboards board = bitboards_of(game, state);
    int score = 25 * (__builtin_popcount(board.attacks[0]) - __builtin_popcount(board.attacks[1]));
    for (int square = 0; square < DOBUTSU_SQUARES; square++) {
        uint8_t cell = state->cells[square];
        if (cell) {
            score += (zoo_side(cell) == state->turn ? 1 : -1) * worth[zoo_kind(cell)];
        }
    }
    for (int kind = 0; kind < HAND_KINDS; kind++) {
        score += worth[kind] * (state->hands[state->turn][kind] - state->hands[!state->turn][kind]);
    }
    return score;
}

void pw_dobutsu_set_rules(pw_game *game) {
    dobutsu_data *data = game->data;
    for (int piece = 1; piece < ZOO_CELL_VALUES; piece++) {
        for (int square = 0; square < DOBUTSU_SQUARES; square++) {
            data->reach[piece][square] = reach_from((uint8_t)piece, square);
            data->surveys[SENTE][square][piece] = survey((uint8_t)piece, square, SENTE);
            data->surveys[GOTE][square][piece] = survey((uint8_t)piece, square, GOTE);
        }
    }
    for (int square = 0; square < DOBUTSU_SQUARES; square++) {
        data->lions[1 + square] =
            (dobutsu_lion){1U << square, reach_from(zoo_piece(LION, SENTE), square)};
    }
    game->state_size = sizeof(dobutsu_state);
    game->start = start;
    game->turn = turn;
    game->outcome = outcome;
    game->ending = ending;
    game->moves = list_moves;
    game->apply = apply;
    game->symmetries = 2;
    game->transform = transform;
    game->swap_sides = swap_sides;
    game->evaluate = evaluate;
}
