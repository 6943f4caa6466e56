/* The inside of a matchbox machine. */
#ifndef PW_PLAYER_MATCHBOX_MACHINE_H
#define PW_PLAYER_MATCHBOX_MACHINE_H

#include "player/matchbox/odds.h"

#include <jansson.h>
#include <plywise/matchbox.h>

/* The boxes of a game with more positions than this are made on first use. */
enum { PW_LISTED_MAX = 50000 };

typedef struct pw_stored_box {
    int32_t position; /* the one on its label */
    int32_t first_bead;
    int step, number, count;
} pw_stored_box;

/* How a position leads to its box. A mirror image gets one of these when it is first met, so that
 * playing takes one look-up and no symmetry. */
typedef struct pw_box_entry {
    int32_t box;
    uint32_t first_move; /* its own moves, in the order of the box's beads */
} pw_box_entry;

typedef PW_ARRAY(int32_t) pw_step_boxes;

/* The games of a machine's life, in bounded memory: when the curve is full, every other point
 * goes. */
typedef struct pw_career {
    pw_curve_point now; /* without its chances */
    int64_t unbeatable_after;
    int points;
    pw_curve_point curve[PW_CURVE_MAX - 1];
} pw_career;

struct pw_matchbox {
    const pw_game *game;
    pw_matchbox_settings settings;
    bool listed;
    pw_career career;
    json_t *imported; /* what a file of hexapawn-go held besides boxes, or NULL */

    pw_positions positions;
    PW_ARRAY(pw_box_entry) entries; /* one for each position */
    PW_ARRAY(pw_stored_box) boxes;
    PW_ARRAY(pw_step_boxes) steps;
    PW_ARRAY(pw_move) moves;
    PW_ARRAY(uint32_t) beads;
    PW_ARRAY(pw_bead_change) lesson;

    /* Worked out when first needed. A game that is too big has no graph, and one in which
     * repetition can decide who wins has no solver. */
    bool graph_tried;
    pw_graph *graph;
    pw_odds_solver *solver;
    bool watched; /* `unbeatable` is up to date */
    pw_finding unbeatable;
    bool odds_known; /* and so is `odds`, for the sides in the settings */
    pw_odds odds[2];
};

static inline bool pw_sides_include(pw_sides sides, int side) {
    return sides >> side & 1;
}

/* machine.c */

/* A machine with no boxes. */
pw_matchbox *pw_machine_empty(const pw_game *game, const pw_matchbox_settings *settings,
                              bool steps_apart, pw_error *error);
/* The game's graph, or NULL. */
const pw_graph *pw_machine_graph(pw_matchbox *machine);
/* Gives a listed machine the boxes that it lacks for those sides. */
bool pw_machine_stock(pw_matchbox *machine, pw_sides sides, pw_error *error);

/* boxes.c */

/* Sets `entry` to the number of the position's entry, or to PW_ABSENT if it has no box. */
bool pw_machine_find(pw_matchbox *machine, const void *state, int step, int32_t *entry,
                     pw_error *error);
/* Likewise for the position after `ply` moves, but makes a missing box, unless the machine is full,
 * or the move is forced and its step was left out. */
bool pw_machine_open(pw_matchbox *machine, const pw_history *history, int ply, int32_t *entry,
                     pw_error *error);
bool pw_machine_is_full(const pw_matchbox *machine);
/* Adds a new box, whose entry is the last. The game goes on, and the position has no box. The
 * side's `own_moves` so far decide its first beads. */
bool pw_machine_add(pw_matchbox *machine, const void *state, int step, int own_moves,
                    pw_error *error);
pw_box pw_machine_show(const pw_matchbox *machine, int32_t entry);

/* learn.c */

/* As pw_matchbox_draw, but makes no box: where there is none, any move may come. */
bool pw_machine_choose(pw_matchbox *machine, const pw_history *history, uint64_t seed,
                       pw_move *move, pw_error *error);
/* As pw_matchbox_learn, but leaves the game out of the score. */
bool pw_machine_study(pw_matchbox *machine, const pw_history *history, int side, pw_winner winner,
                      pw_error *error);

/* career.c */

/* Brings `unbeatable` up to date, and notes the game at which it became true. */
void pw_machine_watch(pw_matchbox *machine);
/* The present point of the curve, with its chances if the game allows. */
pw_curve_point pw_machine_point(pw_matchbox *machine);
/* Adds the present point to the curve, if one is due. */
void pw_machine_plot(pw_matchbox *machine, bool exact);
void pw_career_count(pw_career *career, int side, pw_winner winner);

/* read.c and import.c */

/* Adds a box with no beads for a position that goes on, and fails if it has one already. */
bool pw_machine_read_box(pw_matchbox *machine, const void *state, int step, pw_error *error);
/* Adds beads for a move to the box that was read last. */
bool pw_machine_read_beads(pw_matchbox *machine, const char *move, uint32_t beads, pw_error *error);

bool pw_is_hexapawn_go(const json_t *root);
pw_matchbox *pw_import_hexapawn_go(const pw_game *game, json_t *root, pw_error *error);

#endif
