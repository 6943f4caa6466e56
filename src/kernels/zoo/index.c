#include "kernels/zoo/index.h"

#include "base/error.h"
#include "base/host.h"

#include <string.h>

static unsigned square_bit(int spot) {
    return spot == IN_HAND ? 0 : 1U << spot / 2;
}

static bool is_pair(const zoo_index *index, int kind, int first, int second) {
    unsigned squares = square_bit(first) | square_bit(second);
    return !(square_bit(first) & square_bit(second)) && !(squares >> (index->squares - 2)) &&
           (first != IN_HAND) + (second != IN_HAND) <= index->rules.counts[kind];
}

/* Those with no rooster come first. */
static void list_pairs(zoo_index *index, int kind) {
    zoo_pairs *pairs = &index->pairs[kind];
    for (int rooster = 0; rooster <= (kind == CHICK && index->rules.has_roosters); rooster++) {
        for (int first = 0; first <= IN_HAND; first++) {
            for (int second = first; second <= IN_HAND; second++) {
                if (((first | second) & 1) == rooster && is_pair(index, kind, first, second)) {
                    pairs->number[first][second] = (uint16_t)pairs->count;
                    pairs->number[second][first] = (uint16_t)pairs->count;
                    pairs->at[pairs->count++] =
                        (zoo_pair){{(uint8_t)first, (uint8_t)second},
                                   (uint16_t)(square_bit(first) | square_bit(second))};
                }
            }
        }
    }
    /* To one who counts bits, the second twin in hand is one number further on. */
    pairs->number[IN_HAND][IN_HAND + 2] = pairs->number[IN_HAND][IN_HAND];
}

/* A row of `place_in_run` ends with the length of the run. */
static void number_elephants(zoo_index *index) {
    const zoo_pairs *elephants = &index->pairs[ELEPHANT];
    for (unsigned taken = 0; taken < 1U << (index->squares - 2); taken++) {
        uint8_t *places = index->place_in_run[taken];
        int pairs = __builtin_popcount(taken) <= 2 * ZOO_TWINS ? elephants->count : 0;
        for (int pair = 0; pair < pairs; pair++) {
            places[pair + 1] = places[pair] + !(taken & elephants->at[pair].squares);
        }
    }
}

/* Two pairs that share a square have an empty run. */
static void number_runs(zoo_index *index) {
    const zoo_pairs *pairs = index->pairs;
    for (int chicks = 0; chicks < pairs[CHICK].count; chicks++) {
        for (int giraffes = 0; giraffes < pairs[GIRAFFE].count; giraffes++) {
            unsigned by_chicks = pairs[CHICK].at[chicks].squares;
            unsigned by_giraffes = pairs[GIRAFFE].at[giraffes].squares;
            index->runs[chicks][giraffes] = index->placement_count;
            if (!(by_chicks & by_giraffes)) {
                index->placement_count +=
                    index->place_in_run[by_chicks | by_giraffes][pairs[ELEPHANT].count];
            }
        }
    }
}

static void fill_placements(const zoo_index *index) {
    const zoo_pairs *pairs = index->pairs;
    zoo_placement *next = index->placements->at;
    for (int chicks = 0; chicks < pairs[CHICK].count; chicks++) {
        for (int giraffes = 0; giraffes < pairs[GIRAFFE].count; giraffes++) {
            unsigned by_chicks = pairs[CHICK].at[chicks].squares;
            unsigned by_giraffes = pairs[GIRAFFE].at[giraffes].squares;
            for (int pair = 0; !(by_chicks & by_giraffes) && pair < pairs[ELEPHANT].count; pair++) {
                if (!((by_chicks | by_giraffes) & pairs[ELEPHANT].at[pair].squares)) {
                    *next++ = (zoo_placement){(uint16_t)chicks, (uint8_t)giraffes, (uint8_t)pair};
                }
            }
        }
    }
}

static inline zoo_placement placement_at(const zoo_index *index, uint32_t number) {
    zoo_placements *list = index->placements;
    if (!list->filled) {
        pthread_mutex_lock(&list->lock);
        if (!list->filled) {
            fill_placements(index);
            list->filled = true;
        }
        pthread_mutex_unlock(&list->lock);
    }
    return list->at[number];
}

/* A move from a case in which the mover owns less than half leads to one in which it does not. */
static void list_cases(zoo_index *index) {
    for (int kind = 0; kind < HAND_KINDS; kind++) {
        index->all_pieces |= ((1U << index->rules.counts[kind]) - 1) << 2 * kind;
    }
    int half = __builtin_popcount(index->all_pieces) / 2;
    for (int stored = 1; stored >= 0; stored--) {
        for (unsigned owners = 0; owners < CASES; owners++) {
            if (!(owners & ~index->all_pieces) && (__builtin_popcount(owners) >= half) == stored) {
                index->case_place[owners] = (uint8_t)index->case_count;
                index->case_order[index->case_count++] = (uint8_t)owners;
                index->stored_cases += stored;
            }
        }
    }
}

bool pw_zoo_list_placements(zoo_index *index, pw_error *error) {
    for (int kind = 0; kind < HAND_KINDS; kind++) {
        list_pairs(index, kind);
    }
    list_cases(index);
    pw_cpu cpu = pw_cpu_default();
    index->slot_in_view = PW_SIMD_CHOOSE(pw_zoo_slot_in_view, cpu);
    size_t sets = (size_t)1 << (index->squares - 2);
    if (!(index->runs = pw_allocate(index->pairs[CHICK].count, sizeof *index->runs, error)) ||
        !(index->place_in_run = pw_allocate(sets, sizeof *index->place_in_run, error))) {
        return false;
    }
    number_elephants(index);
    number_runs(index);
    index->case_slots = (uint64_t)index->lion_pair_count * index->placement_count;
    size_t bytes = sizeof(zoo_placements) + index->placement_count * sizeof(zoo_placement);
    return (index->placements = pw_allocate(1, bytes, error)) &&
           pthread_mutex_init(&index->placements->lock, NULL) == 0;
}

static int lion_square(const zoo_state *state, int side) {
    const uint8_t *lion = memchr(state->cells, zoo_piece(LION, side), sizeof state->cells);
    return (int)(lion - state->cells);
}

uint64_t pw_zoo_slot(const zoo_index *index, const zoo_state *state) {
    int turn = state->turn;
    zoo_view view = index->views[turn][lion_square(state, turn)][lion_square(state, !turn)];
    return index->slot_in_view(index, view, state->cells, state->hands[turn], turn);
}

bool pw_zoo_fill_board(const zoo_index *index, uint64_t slot, uint8_t *restrict cells,
                       uint8_t (*restrict hands)[HAND_KINDS], uint8_t *restrict turn) {
    uint32_t sheet = (uint32_t)(slot / index->placement_count);
    const zoo_lions *lions = &index->lions[sheet % (uint32_t)index->lion_pair_count];
    zoo_placement placement = placement_at(index, slot % index->placement_count);
    const unsigned pairs[] = {placement.chicks, placement.giraffes, placement.elephants};
    unsigned owners = index->case_order[sheet / (uint32_t)index->lion_pair_count];
    int mover = *turn = lions->side;
    cells[lions->own] = zoo_piece(LION, mover);
    cells[lions->other] = zoo_piece(LION, !mover);
#pragma GCC unroll 3
    for (int kind = 0; kind < HAND_KINDS; kind++, owners >>= 2) {
        const uint8_t *spots = index->pairs[kind].at[pairs[kind]].spots;
        if (spots[0] == IN_HAND && owners % 4 == 2) {
            return false;
        }
#pragma GCC unroll 2
        for (int twin = 0; twin < ZOO_TWINS; twin++) {
            int spot = spots[twin], side = (int)(~owners >> twin & 1) ^ mover;
            if (spot == IN_HAND) {
                hands[side][kind] += twin < index->rules.counts[kind];
            } else {
                bool promoted = kind == CHICK && spot & 1;
                cells[lions->squares[0][spot / 2]] = zoo_piece(promoted ? ROOSTER : kind, side);
            }
        }
    }
    zoo_view view = index->views[mover][lions->own][lions->other];
    return !view.either_way || index->slot_in_view(index, view, cells, hands[mover], mover) == slot;
}
