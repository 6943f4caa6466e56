#include "player/matchbox/map.h"

#include "base/error.h"

#include <stdlib.h>
#include <string.h>

/* Large states and many moves fill memory before PW_MAP_MAX is reached. */
enum { WORDS_MAX = 2 << 20, EDGES_MAX = 4 << 20 };

/* Writes the position after a move to `child`. Gives the number that the next node would have if
 * that position is not on the map. */
static pw_edge follow(const pw_map *map, const void *state, int step, pw_move move, void *child) {
    const pw_game *game = map->positions.game;
    pw_child(game, state, move, child);
    pw_result outcome = game->outcome(game, child);
    if (outcome == PW_DRAW) {
        return pw_edge_to_end(PW_DRAWN);
    }
    if (outcome != PW_UNDECIDED) {
        int mover = game->turn(game, child);
        return pw_edge_to_end(outcome == PW_WIN ? mover : 1 - mover);
    }
    int symmetry;
    int32_t node = pw_positions_find_alike(&map->positions, child, step + 1, &symmetry);
    return node == PW_ABSENT ? (pw_edge)map->positions.count : node;
}

static bool add_position(pw_map *map, const void *state, int step, int32_t first_side_moves) {
    if (!pw_array_reserve(&map->first_side_moves, 1, NULL)) {
        return false;
    }
    map->first_side_moves.at[map->first_side_moves.count++] = first_side_moves;
    return pw_positions_add(&map->positions, state, step, NULL);
}

int pw_map_own_moves(const pw_map *map, int32_t node) {
    int plies = pw_positions_step(&map->positions, node) - 1;
    int by_first = map->first_side_moves.at[node];
    return map->nodes.at[node].side == 0 ? by_first : plies - by_first;
}

static bool add_node(pw_map *map, int32_t number) {
    pw_positions *positions = &map->positions;
    const pw_game *game = positions->game;
    pw_state state;
    memcpy(&state, pw_positions_state(positions, number), game->state_size);
    int step = pw_positions_step(positions, number);
    pw_move moves[PW_MOVES_MAX];
    int count = game->moves(game, &state, moves);
    if (!pw_array_reserve(&map->nodes, 1, NULL) || !pw_array_reserve(&map->edges, count, NULL)) {
        return false;
    }
    map->nodes.at[map->nodes.count++] = (pw_node){
        .first_edge = (uint32_t)map->edges.count,
        .first_bead = PW_ABSENT,
        .count = (uint16_t)count,
        .side = (uint8_t)game->turn(game, &state),
    };
    int32_t first_side_moves = map->first_side_moves.at[number] + (map->nodes.at[number].side == 0);
    for (int i = 0; i < count; i++) {
        pw_state child;
        pw_edge edge = follow(map, &state, step, moves[i], &child);
        if (edge == (pw_edge)positions->count &&
            !add_position(map, &child, step + 1, first_side_moves)) {
            return false;
        }
        map->edges.at[map->edges.count++] = edge;
    }
    return positions->count <= PW_MAP_MAX && positions->words.count <= WORDS_MAX &&
           map->edges.count <= EDGES_MAX;
}

pw_map *pw_map_new(const pw_positions *like) {
    pw_map *map = pw_allocate(1, sizeof *map, NULL);
    if (!map) {
        return NULL;
    }
    const pw_game *game = like->game;
    map->positions = (pw_positions){
        .game = game, .mirrors_apart = like->mirrors_apart, .steps_apart = like->steps_apart};
    pw_state start;
    pw_start(game, &start);
    bool ok = game->outcome(game, &start) == PW_UNDECIDED && add_position(map, &start, 1, 0);
    for (int32_t number = 0; ok && number < (int32_t)map->positions.count; number++) {
        ok = add_node(map, number);
    }
    if (!ok) {
        pw_map_free(map);
        return NULL;
    }
    return map;
}

void pw_map_free(pw_map *map) {
    if (map) {
        pw_positions_free(&map->positions);
        free(map->nodes.at);
        free(map->edges.at);
        free(map->first_side_moves.at);
        free(map);
    }
}

void pw_map_link(pw_map *map, const void *state, int step, const pw_move *moves,
                 int32_t first_bead) {
    int symmetry;
    int32_t number = pw_positions_find_alike(&map->positions, state, step, &symmetry);
    if (number == PW_ABSENT) {
        return;
    }
    pw_node *node = &map->nodes.at[number];
    node->first_bead = first_bead;
    for (int i = 0; i < node->count; i++) {
        pw_state child;
        pw_edge edge = follow(map, state, step, moves[i], &child);
        /* Only a game whose symmetries do not commute with its rules can lead off the map. */
        if (edge < (pw_edge)map->nodes.count) {
            map->edges.at[node->first_edge + i] = edge;
        }
    }
}
