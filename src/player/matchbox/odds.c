/* A depth-first walk over the positions that the machine's beads and any opponent can bring about.
 * Chances are summed on the way back up. */
#include "player/matchbox/odds.h"

#include "base/error.h"

#include <math.h>
#include <stdlib.h>

typedef struct visit {
    uint64_t walk; /* the last one that came here */
    bool on_line;
    double loss_to_random, loss_to_best;
} visit;

typedef struct frame {
    int32_t node;
    int next_edge;
} frame;

typedef struct node_line {
    frame *frames;
    int length;
} node_line;

struct pw_odds_solver {
    const pw_graph *graph;
    uint64_t walk;
    /* For each side, the last walk's line. While a line to a loss stays open, no walk is needed. */
    node_line lines[2];
    visit visits[]; /* for each node; the frames of the two lines follow */
};

typedef struct walker {
    pw_odds_solver *solver;
    const uint32_t *beads;
    int side;
    pw_odds odds;
    bool repeats;
} walker;

pw_odds_solver *pw_odds_solver_new(const pw_graph *graph) {
    size_t nodes = graph->nodes.count;
    pw_odds_solver *solver =
        pw_allocate(1, sizeof *solver + nodes * (sizeof(visit) + 2 * sizeof(frame)), NULL);
    if (solver) {
        solver->graph = graph;
        solver->lines[0].frames = (frame *)(solver->visits + nodes);
        solver->lines[1].frames = solver->lines[0].frames + nodes;
    }
    return solver;
}

static uint32_t weight(const walker *w, const pw_node *node, int edge) {
    bool boxed = node->side == w->side && node->first_bead != PW_ABSENT;
    return boxed ? w->beads[node->first_bead + edge] : 1;
}

static bool has_edge_to(const walker *w, int32_t from, pw_edge to) {
    const pw_graph *graph = w->solver->graph;
    const pw_node *node = &graph->nodes.at[from];
    for (int i = 0; i < node->count; i++) {
        if (graph->edges.at[node->first_edge + i] == to && weight(w, node, i) > 0) {
            return true;
        }
    }
    return false;
}

/* Whether the next move can lose the game, or the box is empty. */
static bool can_lose_at(const walker *w, int32_t number) {
    const pw_node *node = &w->solver->graph->nodes.at[number];
    bool empty = true;
    for (int i = 0; empty && i < node->count; i++) {
        empty = weight(w, node, i) == 0;
    }
    return empty || has_edge_to(w, number, pw_edge_to_end(1 - w->side));
}

static bool leads_to_loss(const walker *w, const node_line *line) {
    for (int i = 1; i < line->length; i++) {
        if (!has_edge_to(w, line->frames[i - 1].node, line->frames[i].node)) {
            return false;
        }
    }
    return line->length > 0 && can_lose_at(w, line->frames[line->length - 1].node);
}

static void enter(walker *w, node_line *line, int32_t node) {
    w->solver->visits[node] = (visit){.walk = w->solver->walk, .on_line = true};
    line->frames[line->length++] = (frame){.node = node};
    w->odds.can_lose = w->odds.can_lose || can_lose_at(w, node);
}

static void leave(walker *w, node_line *line) {
    pw_odds_solver *solver = w->solver;
    int32_t number = line->frames[--line->length].node;
    const pw_node *node = &solver->graph->nodes.at[number];
    double total = 0, to_random = 0, to_best = 0, worst = 0;
    for (int i = 0; i < node->count; i++) {
        double beads = weight(w, node, i);
        if (beads > 0) {
            pw_edge edge = solver->graph->edges.at[node->first_edge + i];
            double lost = edge == pw_edge_to_end(1 - w->side);
            double best = edge < 0 ? lost : solver->visits[edge].loss_to_best;
            total += beads;
            to_random += beads * (edge < 0 ? lost : solver->visits[edge].loss_to_random);
            to_best += beads * best;
            worst = best > worst ? best : worst;
        }
    }
    visit *here = &solver->visits[number];
    here->on_line = false;
    here->loss_to_random = total > 0 ? to_random / total : 1;
    here->loss_to_best = node->side != w->side ? worst : total > 0 ? to_best / total : 1;
}

static void walk(walker *w, bool stop_at_loss) {
    pw_odds_solver *solver = w->solver;
    node_line *line = &solver->lines[w->side];
    line->length = 0;
    solver->walk++;
    enter(w, line, 0);
    while (line->length > 0 && !(stop_at_loss && w->odds.can_lose)) {
        frame *top = &line->frames[line->length - 1];
        const pw_node *node = &solver->graph->nodes.at[top->node];
        int i = top->next_edge++;
        if (i == node->count) {
            leave(w, line);
        } else if (weight(w, node, i) > 0) {
            pw_edge edge = solver->graph->edges.at[node->first_edge + i];
            if (edge < 0) {
                w->odds.can_draw |= edge == pw_edge_to_end(PW_DRAWN);
            } else if (solver->visits[edge].walk != solver->walk) {
                enter(w, line, edge);
            } else {
                w->repeats |= solver->visits[edge].on_line;
            }
        }
    }
}

pw_odds pw_odds_of(pw_odds_solver *solver, const uint32_t *beads, int side) {
    walker w = {.solver = solver, .beads = beads, .side = side};
    walk(&w, false);
    /* Repetition only turns games into draws, and the shortest way to a loss repeats nothing. */
    bool unknown = w.repeats && w.odds.can_lose;
    w.odds.can_draw |= w.repeats;
    w.odds.loss_to_random = unknown ? NAN : solver->visits[0].loss_to_random;
    w.odds.loss_to_best = unknown ? NAN : solver->visits[0].loss_to_best;
    return w.odds;
}

bool pw_odds_can_lose(pw_odds_solver *solver, const uint32_t *beads, int side) {
    walker w = {.solver = solver, .beads = beads, .side = side};
    if (leads_to_loss(&w, &solver->lines[side])) {
        return true;
    }
    walk(&w, true);
    return w.odds.can_lose;
}
