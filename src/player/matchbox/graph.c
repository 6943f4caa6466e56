#include "player/matchbox/graph.h"

#include "base/error.h"
#include "game/walk.h"

#include <stdlib.h>
#include <string.h>

/* Large states and many moves fill memory before PW_GRAPH_MAX is reached. */
enum { WORDS_MAX = 2 << 20, EDGES_MAX = 4 << 20 };

static size_t state_words(const pw_game *game) {
    return (game->state_size + 7) / 8;
}

pw_positions pw_no_positions(const pw_game *game, bool mirrors_apart, bool steps_apart) {
    pw_set set = {.key_size = 8 * (state_words(game) + steps_apart)};
    return (pw_positions){game, mirrors_apart, steps_apart, set};
}

/* Fills in what follows the state. */
static const void *finish_key(const pw_positions *positions, pw_walk_key *key, int64_t step) {
    const pw_game *game = positions->game;
    memset(key->bytes + game->state_size, 0, 8);
    memcpy(key->bytes + 8 * state_words(game), &step, sizeof step);
    return key;
}

static const void *key_of(const pw_positions *positions, const void *state, int step,
                          pw_walk_key *key) {
    size_t size = positions->game->state_size;
    return size == positions->set.key_size ? state
                                           : finish_key(positions, memcpy(key, state, size), step);
}

int32_t pw_positions_find(const pw_positions *positions, const void *state, int step,
                          int *symmetry) {
    const pw_game *game = positions->game;
    int symmetries = positions->mirrors_apart ? 1 : game->symmetries;
    pw_walk_key key;
    uint32_t number = pw_set_find(&positions->set, key_of(positions, state, step, &key));
    for (*symmetry = 0; number == PW_NOT_IN_SET && ++*symmetry < symmetries;) {
        /* What follows the state in the key stays. */
        game->transform(game, state, *symmetry, memset(&key, 0, game->state_size));
        number = pw_set_find(&positions->set, &key);
    }
    return number == PW_NOT_IN_SET ? PW_ABSENT : (int32_t)number;
}

bool pw_positions_add(pw_positions *positions, const void *state, int step, pw_error *error) {
    pw_walk_key key;
    return pw_set_add(&positions->set, key_of(positions, state, step, &key), error) !=
           PW_NOT_IN_SET;
}

/* Puts a node's edges in the order of `moves`, which are those of `state`: its position, or a
 * mirror image. */
static void lay_edges(pw_graph *graph, const pw_node *node, const void *state, int step,
                      const pw_move *moves) {
    const pw_game *game = graph->positions.game;
    for (int i = 0; i < node->count; i++) {
        pw_edge *edge = &graph->edges.at[node->first_edge + i];
        pw_state child;
        pw_child(game, state, moves[i], &child);
        pw_result outcome = game->outcome(game, &child);
        if (outcome == PW_UNDECIDED) {
            int symmetry;
            int32_t next = pw_positions_find(&graph->positions, &child, step + 1, &symmetry);
            /* Only a game whose symmetries do not commute with its rules can lead off the graph. */
            *edge = next == PW_ABSENT ? *edge : next;
        } else {
            int mover = game->turn(game, &child);
            *edge = pw_edge_to_end(outcome == PW_DRAW ? PW_DRAWN : mover ^ (outcome == PW_LOSS));
        }
    }
}

static bool add_edges(pw_graph *graph, uint32_t number) {
    const pw_game *game = graph->positions.game;
    const void *state = pw_set_key(&graph->positions.set, number);
    pw_node *node = &graph->nodes.at[number];
    pw_move moves[PW_MOVES_MAX];
    node->count = (uint16_t)game->moves(game, state, moves);
    node->first_edge = (uint32_t)graph->edges.count;
    if (!pw_array_reserve(&graph->edges, node->count, NULL)) {
        return false;
    }
    memset(&graph->edges.at[node->first_edge], 0, node->count * sizeof(pw_edge));
    graph->edges.count += node->count;
    lay_edges(graph, node, state, node->step, moves);
    return graph->edges.count <= EDGES_MAX;
}

static bool add_node(pw_graph *graph, const void *state, pw_node parent) {
    const pw_game *game = graph->positions.game;
    pw_node node = {
        .first_bead = PW_ABSENT, .side = (uint8_t)game->turn(game, state), .step = parent.step + 1};
    if (parent.step > 0) {
        node.own_moves =
            node.side == parent.side ? parent.own_moves + 1 : parent.step - 1 - parent.own_moves;
    }
    if (!pw_array_reserve(&graph->nodes, 1, NULL) ||
        !pw_positions_add(&graph->positions, state, node.step, NULL)) {
        return false;
    }
    graph->nodes.at[graph->nodes.count++] = node;
    return graph->nodes.count <= PW_GRAPH_MAX &&
           graph->nodes.count * (1 + state_words(game)) <= WORDS_MAX;
}

static pw_set *place_child(const pw_walk *walk, pw_walk_key *child) {
    pw_positions *positions = &((pw_graph *)walk->context)->positions;
    finish_key(positions, child, walk->ply + 1);
    return &positions->set;
}

static bool add_child(pw_walk *walk, pw_set *set, const void *child, uint32_t parent,
                      pw_error *error) {
    (void)set, (void)error;
    pw_graph *graph = walk->context;
    int symmetry;
    return walk->game->outcome(walk->game, child) != PW_UNDECIDED ||
           pw_positions_find(&graph->positions, child, (int)walk->ply + 1, &symmetry) !=
               PW_ABSENT ||
           add_node(graph, child, graph->nodes.at[parent]);
}

pw_graph *pw_graph_new(const pw_positions *like) {
    pw_graph *graph = pw_allocate(1, sizeof *graph, NULL);
    if (!graph) {
        return NULL;
    }
    const pw_game *game = like->game;
    graph->positions = pw_no_positions(game, like->mirrors_apart, like->steps_apart);
    pw_walk walk = {game,      &graph->positions.set, place_child,
                    add_child, .context = graph,      .offers_known_keys = true};
    pw_state start;
    pw_start(game, &start);
    bool ok = game->outcome(game, &start) == PW_UNDECIDED &&
              add_node(graph, &start, (pw_node){0}) && pw_walk_run(&walk, NULL);
    for (uint32_t number = 0; ok && number < graph->nodes.count; number++) {
        ok = add_edges(graph, number);
    }
    if (!ok) {
        pw_graph_free(graph);
        return NULL;
    }
    return graph;
}

void pw_graph_free(pw_graph *graph) {
    if (graph) {
        pw_set_release(&graph->positions.set);
        free(graph->nodes.at);
        free(graph->edges.at);
        free(graph);
    }
}

void pw_graph_link(pw_graph *graph, const void *state, int step, const pw_move *moves,
                   int32_t first_bead) {
    int symmetry;
    int32_t number = pw_positions_find(&graph->positions, state, step, &symmetry);
    if (number != PW_ABSENT) {
        graph->nodes.at[number].first_bead = first_bead;
        lay_edges(graph, &graph->nodes.at[number], state, step, moves);
    }
}
