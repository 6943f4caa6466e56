#include "games/dobutsu/index.h"

#include "base/error.h"

#include <assert.h>
#include <string.h>

static unsigned square_bit(int spot) {
    return spot == IN_HAND ? 0 : 1U << spot / 2;
}

static void list_pairs(dobutsu_index *index) {
    int count = 0;
    for (int with_rooster = 0; with_rooster <= 1; with_rooster++) {
        for (int first = 0; first < SPOTS; first++) {
            for (int second = first; second < SPOTS; second++) {
                if (((first | second) & 1) == with_rooster &&
                    !(square_bit(first) & square_bit(second))) {
                    index->pair_at[first][second] = index->pair_at[second][first] = (uint8_t)count;
                    index->pairs[count++] =
                        (dobutsu_pair){{(uint8_t)first, (uint8_t)second},
                                       (uint16_t)(square_bit(first) | square_bit(second))};
                }
            }
        }
    }
    assert(count == PAIRS);
}

static void list_placements(dobutsu_index *index) {
    uint8_t fitting[1 << FREE_SQUARES][PLAIN_PAIRS];
    uint8_t fitting_count[1 << FREE_SQUARES] = {0};
    for (unsigned taken = 0; taken < 1 << FREE_SQUARES; taken++) {
        for (int pair = 0; pair < PLAIN_PAIRS; pair++) {
            index->place_in_row[taken][pair] = fitting_count[taken];
            fitting[taken][fitting_count[taken]] = (uint8_t)pair;
            fitting_count[taken] += !(taken & index->pairs[pair].squares);
        }
    }
    uint32_t count = 0;
    for (int chicks = 0; chicks < PAIRS; chicks++) {
        unsigned by_chicks = index->pairs[chicks].squares;
        for (int i = 0; i < fitting_count[by_chicks]; i++) {
            uint8_t giraffes = fitting[by_chicks][i];
            unsigned taken = by_chicks | index->pairs[giraffes].squares;
            dobutsu_placement row = with_pair(with_pair(0, CHICK, (unsigned)chicks), GIRAFFE, giraffes);
            index->rows[chicks][giraffes] = count << FREE_SQUARES | taken;
            for (int j = 0; j < fitting_count[taken]; j++) {
                index->placements[count++] = with_pair(row, ELEPHANT, fitting[taken][j]);
            }
        }
    }
    assert(count == PLACEMENTS);
}

static bool lean_right(int own, int other) {
    return own % DOBUTSU_FILES * DOBUTSU_FILES + other % DOBUTSU_FILES > DOBUTSU_FILES + 1;
}

static dobutsu_lions lions_on(int own, int other) {
    dobutsu_lions lions = {.own = (uint8_t)own, .other = (uint8_t)other};
    memset(lions.numbers, NO_SQUARE, sizeof lions.numbers);
    for (int square = 0, number = 0; square < DOBUTSU_SQUARES; square++) {
        if (square != own && square != other) {
            lions.numbers[square] = (uint8_t)number;
            lions.squares[number++] = (uint8_t)square;
        }
    }
    return lions;
}

static void list_lion_pairs(const dobutsu_data *data, dobutsu_index *index) {
    memset(index->lion_pair_at, -1, sizeof index->lion_pair_at);
    int count = 0;
    for (int own = DOBUTSU_FILES; own < DOBUTSU_SQUARES; own++) {
        unsigned near = data->reach[dobutsu_piece(LION, SENTE)][own] | 1U << own;
        for (int other = 0; other < DOBUTSU_SQUARES - DOBUTSU_FILES; other++) {
            if (!(near >> other & 1) && !lean_right(own, other)) {
                index->lion_pair_at[own][other] = (int8_t)count;
                index->lions[count++] = lions_on(own, other);
            }
        }
    }
    assert(count == LION_PAIRS);
}

static void list_cases(dobutsu_index *index) {
    int count = 0;
    for (int stored = 1; stored >= 0; stored--) {
        for (int owners = 0; owners < CASES; owners++) {
            if ((__builtin_popcount((unsigned)owners) >= 3) == stored) {
                index->case_place[owners] = (uint8_t)count;
                index->case_order[count++] = (uint8_t)owners;
            }
        }
    }
}

static const dobutsu_index *index_of_game(const pw_game *game) {
    return ((const dobutsu_data *)game->data)->index;
}

static uint64_t tier_size(const pw_game *game, uint32_t tier) {
    (void)game, (void)tier;
    return (uint64_t)CASES * CASE_SLOTS;
}

/* The board as the index sees it: the mover's pieces are Sente's. Returns its lion pair, or −1. */
static int orient(const dobutsu_index *index, const dobutsu_state *state, uint8_t *cells) {
    int square_of[DOBUTSU_CELL_VALUES] = {0};
    uint8_t turned[DOBUTSU_SQUARES];
    for (int square = 0; square < DOBUTSU_SQUARES; square++) {
        uint8_t cell = state->cells[state->turn == SENTE ? square : dobutsu_turned(square)];
        turned[square] = cell ? (uint8_t)(((cell - 1) ^ state->turn) + 1) : 0;
        square_of[turned[square]] = square;
    }
    int own = square_of[dobutsu_piece(LION, SENTE)];
    int other = square_of[dobutsu_piece(LION, GOTE)];
    bool mirror = lean_right(own, other);
    for (int square = 0; square < DOBUTSU_SQUARES; square++) {
        cells[square] = turned[mirror ? dobutsu_mirror(square) : square];
    }
    return mirror ? index->lion_pair_at[dobutsu_mirror(own)][dobutsu_mirror(other)]
                  : index->lion_pair_at[own][other];
}

static uint64_t index_of(const pw_game *game, const void *bytes) {
    const dobutsu_index *index = index_of_game(game);
    const dobutsu_state *state = bytes;
    uint8_t cells[DOBUTSU_SQUARES];
    int lion_pair = orient(index, state, cells);
    if (lion_pair < 0) {
        return PW_NO_INDEX;
    }
    uint8_t spots[2 * HAND_KINDS] = {IN_HAND, IN_HAND, IN_HAND, IN_HAND, IN_HAND, IN_HAND};
    int next_twin[HAND_KINDS] = {0, 2, 4};
    unsigned owners = 0;
    for (int number = 0; number < FREE_SQUARES; number++) {
        uint8_t cell = cells[index->lions[lion_pair].squares[number]];
        if (cell) {
            int twin = next_twin[dobutsu_hand_kind(cell)]++;
            spots[twin] = (uint8_t)(2 * number + (dobutsu_kind(cell) == ROOSTER));
            owners |= (unsigned)(dobutsu_side(cell) == SENTE) << twin;
        }
    }
    dobutsu_placement placement = 0;
    for (int kind = 0; kind < HAND_KINDS; kind++) {
        placement = with_pair(placement, kind, index->pair_at[spots[2 * kind]][spots[2 * kind + 1]]);
        owners |= ((1U << state->hands[state->turn][kind]) - 1) << next_twin[kind];
    }
    return (uint64_t)index->case_place[owners] * CASE_SLOTS + (uint64_t)lion_pair * PLACEMENTS +
           dobutsu_placement_number(index, placement);
}

static bool position_at(const pw_game *game, uint32_t tier, uint64_t slot, void *bytes) {
    (void)tier;
    const dobutsu_index *index = index_of_game(game);
    const dobutsu_lions *lions = &index->lions[slot % CASE_SLOTS / PLACEMENTS];
    dobutsu_placement placement = index->placements[slot % PLACEMENTS];
    unsigned owners = index->case_order[slot / CASE_SLOTS];
    dobutsu_state *state = bytes;
    *state = (dobutsu_state){.turn = SENTE};
    state->cells[lions->own] = dobutsu_piece(LION, SENTE);
    state->cells[lions->other] = dobutsu_piece(LION, GOTE);
    for (int kind = 0; kind < HAND_KINDS; kind++, owners >>= 2) {
        const uint8_t *spots = index->pairs[pair_of(placement, kind)].spots;
        if (spots[0] == IN_HAND && (owners & 3) == 2) {
            return false;
        }
        for (int twin = 0; twin < 2; twin++) {
            int side = owners >> twin & 1 ? SENTE : GOTE;
            if (spots[twin] == IN_HAND) {
                state->hands[side][kind]++;
            } else {
                state->cells[lions->squares[spots[twin] / 2]] =
                    dobutsu_piece(spots[twin] & 1 ? ROOSTER : kind, side);
            }
        }
    }
    return game->outcome(game, state) == PW_UNDECIDED;
}

bool pw_dobutsu_set_index(pw_game *game, pw_error *error) {
    dobutsu_data *data = game->data;
    if (!(data->index = pw_allocate(1, sizeof *data->index, error))) {
        return false;
    }
    list_pairs(data->index);
    list_placements(data->index);
    list_lion_pairs(data, data->index);
    list_cases(data->index);
    game->tier_size = tier_size;
    game->index = index_of;
    game->position_at = position_at;
    return true;
}
