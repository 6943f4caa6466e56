/* All of a transcript: its tags, and its moves as a tree. */
#ifndef PW_RECORDS_TREE_H
#define PW_RECORDS_TREE_H

#include "base/array.h"

#include <jansson.h>
#include <plywise/transcript.h>

/* Node 0 is the start, so as a link 0 is none. */
typedef struct pw_node {
    pw_move move;
    int parent;
    int next, last_next; /* the move that goes on with its line, and the last alternative to that */
    int alternative;     /* the next move with the same parent */
    int depth;           /* of variations */
    int seconds;         /* that the move took, or -1 */
    char marks[3];
    PW_ARRAY(char) comment; /* lines of printable text; a NUL follows them, if there are any */
} pw_node;

typedef struct pw_tree {
    pw_transcript shown;
    PW_ARRAY(pw_node) nodes;
    PW_ARRAY(int) main_line; /* the node after so many plies */
    json_t *tags;            /* under their names in PGN, or else in KIF */
    char remark[PW_MESSAGE_MAX];
} pw_tree;

static inline const pw_tree *pw_tree_of(const pw_transcript *transcript) {
    return (const pw_tree *)transcript;
}

/* Has just the start, which may be NULL for the game's own. */
pw_tree *pw_tree_new(const pw_game *game, const void *start, pw_error *error);

/* Frees all of a transcript but its record. False if there is none. */
bool pw_take_record(pw_transcript *transcript, pw_record *record);

/* Adds a move after a node, and returns its node or 0. Leaves the history to the caller. */
int pw_tree_add(pw_tree *tree, int parent, pw_move move, pw_error *error);
bool pw_tree_comment(pw_tree *tree, int node, const char *text, size_t length, pw_error *error);

/* An empty value sets nothing. */
bool pw_tree_set_tag(pw_tree *tree, const char *name, const char *value, pw_error *error);
/* "" if it is not set. */
const char *pw_tree_tag(const pw_tree *tree, const char *name);
/* The tag with the name of a side's player. */
static inline const char *pw_player_tag(int side) {
    return side ? "Black" : "White";
}

bool pw_begins_at_start(const pw_history *history);

#endif
