/* The rules' symmetries, and the ways for the lions to stand that they leave. */
#include "kernels/zoo/index.h"

#include <string.h>

static bool maps_moves(const zoo_index *index, const uint8_t *map, const zoo_moves *from,
                       const zoo_moves *to) {
    bool alike = true;
    for (int square = 0; square < index->squares; square++) {
        alike &= zoo_image_of(map, from->promoting[square]) == to->promoting[map[square]];
        for (int kind = 0; kind < ZOO_KINDS; kind++) {
            alike &= zoo_image_of(map, from->reach[kind][square]) == to->reach[kind][map[square]];
        }
    }
    return alike;
}

static bool maps_army(const zoo_index *index, int number, int side) {
    const uint8_t *map = index->maps[number];
    const zoo_army *from = &index->rules.armies[side];
    const zoo_army *to = &index->rules.armies[number & TURNED ? !side : side];
    bool alike = zoo_image_of(map, from->flag) == to->flag;
    for (int kind = 0; kind < HAND_KINDS; kind++) {
        alike &= zoo_image_of(map, from->drops[kind]) == to->drops[kind];
    }
    return alike && maps_moves(index, map, &from->moves[ZOO_QUIET], &to->moves[ZOO_QUIET]) &&
           maps_moves(index, map, &from->moves[ZOO_CAPTURE], &to->moves[ZOO_CAPTURE]);
}

/* The other side's seat is half a turn away, or else it may only have the ranks reversed. */
static void list_maps(zoo_index *index, bool half_turn) {
    int files = index->rules.files;
    for (int number = 0; number < ZOO_MAPS; number++) {
        bool turned = number & TURNED;
        bool mirrored = (number & MIRRORED) != (turned && half_turn);
        for (int square = 0; square < index->squares; square++) {
            int rank = turned ? index->rules.ranks - 1 - square / files : square / files;
            int file = mirrored ? files - 1 - square % files : square % files;
            index->maps[number][square] = (uint8_t)(rank * files + file);
        }
    }
    index->mirrors = maps_army(index, MIRRORED, 0) && maps_army(index, MIRRORED, 1);
    index->turns = maps_army(index, TURNED, 0);
}

static unsigned lion_captures(const zoo_index *index, int side, int square) {
    return index->rules.armies[side].moves[ZOO_CAPTURE].reach[LION][square];
}

/* Whether some position with these lions goes on and is not won in one. */
static bool needs_slots(const zoo_index *index, int side, int own, int other) {
    const zoo_rules *rules = &index->rules;
    unsigned won = rules->flag_rule == ZOO_FLAG_WHEN_SAFE ? 0 : rules->armies[side].flag;
    unsigned near = lion_captures(index, side, own) | 1U << own;
    return !(won >> own & 1) && !((near | rules->armies[!side].flag) >> other & 1);
}

/* Squares that matter most come first, so that values change seldom along the index and compress
 * well: those by the other lion, and among equals those of most weight. */
static zoo_lions lions_on(const zoo_index *index, int side, int own, int other) {
    unsigned by_lion = lion_captures(index, !side, other);
    zoo_lions lions = {.side = (uint8_t)side, .own = (uint8_t)own, .other = (uint8_t)other};
    for (int map = 0; map < ZOO_MAPS; map++) {
        memset(lions.squares[map], index->maps[map][own], ZOO_SQUARES_MAX);
    }
    int number = 0;
    for (int away = 0; away <= 1; away++) {
        for (int i = 0; i < index->squares; i++) {
            uint8_t square = index->rules.by_weight[i];
            if (square != own && square != other && (int)(by_lion >> square & 1) != away) {
                for (int map = 0; map < ZOO_MAPS; map++) {
                    lions.squares[map][number] = index->maps[map][square];
                }
                number++;
            }
        }
    }
    return lions;
}

static void add_lion_pair(zoo_index *index, int side, int own, int other) {
    int number = index->lion_pair_count++;
    index->lions[number] = lions_on(index, side, own, other);
    const uint8_t *mirror = index->maps[MIRRORED];
    bool either_way = index->mirrors && mirror[own] == own && mirror[other] == other;
    unsigned usable = (index->mirrors && !either_way ? MIRRORED : 0) | (index->turns ? TURNED : 0);
    for (unsigned map = 0; map < ZOO_MAPS; map++) {
        if (!(map & ~usable)) {
            const uint8_t *image = index->maps[map];
            index->views[map & TURNED ? !side : side][image[own]][image[other]] =
                (zoo_view){(int16_t)number, (uint8_t)map, either_way};
        }
    }
}

void pw_zoo_list_lions(zoo_index *index) {
    index->squares = index->rules.files * index->rules.ranks;
    list_maps(index, true);
    if (!index->turns) {
        list_maps(index, false);
    }
    for (int i = 0; i < LION_PAIRS_MAX; i++) {
        index->views[i % 2][i / 2 % ZOO_SQUARES_MAX][i / 2 / ZOO_SQUARES_MAX].lion_pair =
            NO_LION_PAIR;
    }
    for (int side = 0; side < (index->turns ? 1 : 2); side++) {
        for (int own = 0; own < index->squares; own++) {
            for (int other = 0; other < index->squares; other++) {
                if (needs_slots(index, side, own, other) && !zoo_lean_right(index, own, other)) {
                    add_lion_pair(index, side, own, other);
                }
            }
        }
    }
}
