#include "games/dobutsu/geometry.h"

typedef struct setting {
    const dobutsu_data *data;
    const dobutsu_lions *lions;
} setting;

static int square_at(setting at, int spot) {
    return at.lions->squares[spot / 2];
}

static unsigned reach_at(setting at, int kind, int spot, int side) {
    return at.data->reach[dobutsu_piece(spot & 1 ? ROOSTER : kind, side)][square_at(at, spot)];
}

static void note_piece(setting at, int kind, int pair, int twin, dobutsu_geometry *geometry) {
    int spot = at.data->index->pairs[pair].spots[twin];
    uint64_t own = cases_owning(kind, twin);
    if (spot == IN_HAND) {
        geometry->holding[kind][pair] |= own;
        return;
    }
    geometry->standing[kind][pair][twin] = own;
    geometry->spots_taken[pair] |= 3U << (spot & ~1);
    geometry->checking[kind][pair] |=
        reach_at(at, kind, spot, SENTE) >> at.lions->other & 1 ? own : 0;
    for (int far = 0; far < DOBUTSU_FILES; far++) {
        geometry->guarding[far][kind][pair] |=
            (square_at(at, spot) == far ? own : 0) |
            (reach_at(at, kind, spot, GOTE) >> far & 1 ? ~own : 0);
    }
}

static void note_steps(setting at, int kind, int from, dobutsu_geometry *geometry) {
    unsigned reach = reach_at(at, kind, from, SENTE);
    for (int number = 0; number < FREE_SQUARES && !(reach >> at.lions->other & 1); number++) {
        int square = at.lions->squares[number];
        bool rooster = from & 1 || (kind == CHICK && dobutsu_far_rank(SENTE) >> square & 1);
        geometry->origins[kind][2 * number + rooster] |= (reach >> square & 1) << from;
    }
}

static int image_of(int square, bool turned, bool mirrored) {
    square = turned ? dobutsu_turned(square) : square;
    return mirrored ? dobutsu_mirror(square) : square;
}

static void map_pairs(const dobutsu_index *index, const dobutsu_lions *from,
                      const dobutsu_lions *to, bool turned, bool mirrored,
                      dobutsu_renumbering *renumbering) {
    for (int pair = 0; pair < PAIRS; pair++) {
        int spots[2];
        for (int twin = 0; twin < 2; twin++) {
            int spot = spots[twin] = index->pairs[pair].spots[twin];
            if (spot != IN_HAND) {
                int number = to->numbers[image_of(from->squares[spot / 2], turned, mirrored)];
                spots[twin] = number == NO_SQUARE ? IN_HAND : 2 * number + spot % 2;
            }
        }
        renumbering->pairs[pair] = index->pair_at[spots[0]][spots[1]];
        /* Of twins in hand the mover's comes first, and turning the board changes the mover. */
        renumbering->swapped[pair] = spots[0] > spots[1] || (turned && spots[0] == spots[1]);
    }
}

/* The lion pair that holds these squares, in a mirror if need be. */
static int find_lion_pair(const dobutsu_index *index, int own, int other, bool *mirrored) {
    *mirrored = index->lion_pair_at[own][other] == NO_LION_PAIR;
    return index->lion_pair_at[image_of(own, false, *mirrored)][image_of(other, false, *mirrored)];
}

static void note_bars(setting at, bool mirrored, const dobutsu_geometry *geometry,
                      dobutsu_lion_step *step) {
    const dobutsu_index *index = at.data->index;
    int origin =
        index->lions[step->back.lion_pair].numbers[image_of(at.lions->own, false, mirrored)];
    for (int kind = 0; kind < HAND_KINDS; kind++) {
        for (int pair = 0; pair < PAIRS; pair++) {
            uint64_t checking = geometry->checking[kind][step->back.pairs[pair]];
            step->barring[kind][pair] =
                index->pairs[pair].squares >> origin & 1
                    ? UINT64_MAX
                    : cases_swapped(checking, kind, step->back.swapped[pair]);
        }
    }
}

static void note_lion_steps(setting at, dobutsu_geometry *geometry) {
    const dobutsu_index *index = at.data->index;
    const uint16_t *reach = at.data->reach[dobutsu_piece(LION, SENTE)];
    unsigned targets = reach[at.lions->own] & ~reach[at.lions->other];
    for (; targets; targets &= targets - 1) {
        int square = __builtin_ctz(targets);
        if (dobutsu_far_rank(SENTE) >> square & 1) {
            geometry->far_square_in_reach[square] = true;
            continue;
        }
        bool mirrored;
        dobutsu_lion_step *step = &geometry->lion_steps[geometry->lion_step_count++];
        step->spot = 2 * at.lions->numbers[square];
        step->back.lion_pair = find_lion_pair(index, square, at.lions->other, &mirrored);
        map_pairs(index, &index->lions[step->back.lion_pair], at.lions, false, mirrored,
                  &step->back);
        note_bars(at, mirrored, geometry, step);
    }
}

void pw_dobutsu_geometry(const dobutsu_data *data, int lion_pair, dobutsu_geometry *geometry) {
    const dobutsu_index *index = data->index;
    setting at = {data, &index->lions[lion_pair]};
    for (int kind = 0; kind < HAND_KINDS; kind++) {
        for (int pair = 0; pair < (kind == CHICK ? PAIRS : PLAIN_PAIRS); pair++) {
            note_piece(at, kind, pair, 0, geometry);
            note_piece(at, kind, pair, 1, geometry);
        }
        for (int spot = 0; spot < IN_HAND; spot += kind == CHICK ? 1 : 2) {
            note_steps(at, kind, spot, geometry);
        }
    }
    note_lion_steps(at, geometry);

    bool mirrored;
    dobutsu_renumbering *turning = &geometry->to_other_seat;
    turning->lion_pair = find_lion_pair(index, dobutsu_turned(at.lions->other),
                                        dobutsu_turned(at.lions->own), &mirrored);
    map_pairs(index, at.lions, &index->lions[turning->lion_pair], true, mirrored, turning);

    geometry->is_own_mirror_image = at.lions->own == dobutsu_mirror(at.lions->own) &&
                                    at.lions->other == dobutsu_mirror(at.lions->other);
    if (geometry->is_own_mirror_image) {
        geometry->to_mirror.lion_pair = lion_pair;
        map_pairs(index, at.lions, at.lions, false, true, &geometry->to_mirror);
    }
}
