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
            dobutsu_placement row =
                with_pair(with_pair(0, CHICK, (unsigned)chicks), GIRAFFE, giraffes);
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

/* Squares that matter most come first, so that values change seldom along the index and compress
 * well: those by the other lion, and among equals the middle and the far end. */
static dobutsu_lions lions_on(const dobutsu_data *data, int own, int other) {
    static const uint8_t by_weight[DOBUTSU_SQUARES] = {4, 7, 1, 0, 2, 3, 5, 6, 8, 10, 9, 11};
    unsigned by_lion = data->reach[dobutsu_piece(LION, GOTE)][other];
    dobutsu_lions lions = {.own = (uint8_t)own, .other = (uint8_t)other};
    memset(lions.numbers, NO_SQUARE, sizeof lions.numbers);
    uint8_t number = 0;
    for (int away = 0; away <= 1; away++) {
        for (int i = 0; i < DOBUTSU_SQUARES; i++) {
            uint8_t square = by_weight[i];
            if (square != own && square != other && (int)(by_lion >> square & 1) != away) {
                lions.numbers[square] = number;
                lions.squares[number++] = square;
            }
        }
    }
    return lions;
}

static void list_lion_pairs(const dobutsu_data *data, dobutsu_index *index) {
    memset(index->lion_pair_at, NO_LION_PAIR, sizeof index->lion_pair_at);
    int count = 0;
    for (int own = DOBUTSU_FILES; own < DOBUTSU_SQUARES; own++) {
        unsigned near = data->reach[dobutsu_piece(LION, SENTE)][own] | 1U << own;
        for (int other = 0; other < DOBUTSU_SQUARES - DOBUTSU_FILES; other++) {
            if (!(near >> other & 1) && !lean_right(own, other)) {
                index->lion_pair_at[own][other] = (uint8_t)count;
                index->lions[count++] = lions_on(data, own, other);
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

/* Writes the board as the mover sees it, its own pieces as Sente's. */
static void take_movers_seat(const dobutsu_state *state, uint8_t *cells, int *own_lion,
                             int *other_lion) {
    int square_of[DOBUTSU_CELL_VALUES] = {0};
    for (int square = 0; square < DOBUTSU_SQUARES; square++) {
        uint8_t cell = state->cells[state->turn == SENTE ? square : dobutsu_turned(square)];
        cells[square] = (uint8_t)(((cell - 1) ^ (state->turn & (cell != 0))) + 1);
        square_of[cells[square]] = square;
    }
    *own_lion = square_of[dobutsu_piece(LION, SENTE)];
    *other_lion = square_of[dobutsu_piece(LION, GOTE)];
}

static uint64_t slot_of(const dobutsu_index *index, int lion_pair, const uint8_t *cells,
                        bool mirrored, const uint8_t *hand) {
    uint8_t spots[2 * HAND_KINDS] = {IN_HAND, IN_HAND, IN_HAND, IN_HAND, IN_HAND, IN_HAND};
    int next_twin[HAND_KINDS] = {0, 2, 4};
    unsigned owners = 0;
    for (int number = 0; number < FREE_SQUARES; number++) {
        int square = index->lions[lion_pair].squares[number];
        uint8_t cell = cells[mirrored ? dobutsu_mirror(square) : square];
        if (cell) {
            int twin = next_twin[dobutsu_hand_kind(cell)]++;
            spots[twin] = (uint8_t)(2 * number + (dobutsu_kind(cell) == ROOSTER));
            owners |= (unsigned)(dobutsu_side(cell) == SENTE) << twin;
        }
    }
    dobutsu_placement placement = 0;
    for (int kind = 0; kind < HAND_KINDS; kind++) {
        placement =
            with_pair(placement, kind, index->pair_at[spots[2 * kind]][spots[2 * kind + 1]]);
        owners |= ((1U << hand[kind]) - 1) << next_twin[kind];
    }
    return (uint64_t)index->case_place[owners] * CASE_SLOTS + (uint64_t)lion_pair * PLACEMENTS +
           dobutsu_placement_number(index, placement);
}

static uint64_t index_of(const pw_game *game, const void *bytes) {
    const dobutsu_index *index = index_of_game(game);
    const dobutsu_state *state = bytes;
    const uint8_t *hand = state->hands[state->turn];
    uint8_t cells[DOBUTSU_SQUARES];
    int own;
    int other;
    take_movers_seat(state, cells, &own, &other);
    int straight = index->lion_pair_at[own][other];
    int mirrored = index->lion_pair_at[dobutsu_mirror(own)][dobutsu_mirror(other)];
    uint64_t slot =
        straight == NO_LION_PAIR ? PW_NO_INDEX : slot_of(index, straight, cells, false, hand);
    if (mirrored == NO_LION_PAIR) {
        return slot;
    }
    uint64_t image = slot_of(index, mirrored, cells, true, hand);
    return straight == NO_LION_PAIR || image % CASE_SLOTS < slot % CASE_SLOTS ? image : slot;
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
    return index_of(game, state) == slot && game->outcome(game, state) == PW_UNDECIDED;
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
