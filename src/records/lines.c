/* A transcript's variations, each as a whole game from the start. */
#include "base/error.h"
#include "records/tree.h"

#include <stdlib.h>
#include <string.h>

/* Makes `line` the game that leads to `node`. `path` has room for the longest. */
static bool replay_to(const pw_tree *tree, int node, pw_move *path, pw_history *line,
                      pw_error *error) {
    int plies = 0;
    for (; node; node = tree->nodes.at[node].parent) {
        path[plies++] = tree->nodes.at[node].move;
    }
    pw_history_go_back(line, 0);
    while (plies > 0) {
        if (!pw_history_play(line, path[--plies], error)) {
            return false;
        }
    }
    return true;
}

bool pw_transcript_each_variation(const pw_transcript *transcript, pw_line_visitor *visit,
                                  void *context, pw_error *error) {
    const pw_tree *tree = pw_tree_of(transcript);
    pw_move *path = pw_allocate(tree->nodes.count, sizeof *path, error);
    pw_history *line = path ? pw_history_copy(transcript->record.history, error) : NULL;
    bool ok = line, goes_on = true;
    for (size_t node = 0; ok && goes_on && node < tree->nodes.count; node++) {
        if (tree->nodes.at[node].depth > 0 && !tree->nodes.at[node].next) {
            ok = replay_to(tree, (int)node, path, line, error);
            goes_on = ok && visit(context, line);
        }
    }
    pw_history_free(line);
    free(path);
    return ok;
}

/* The node that `move` leads to from `parent`, unless that is `barred`; or 0. */
static int find_child(const pw_tree *tree, int parent, pw_move move, int barred) {
    int child = tree->nodes.at[parent].next;
    while (child && (tree->nodes.at[child].move != move || child == barred)) {
        child = tree->nodes.at[child].alternative;
    }
    return child;
}

bool pw_transcript_merge(pw_transcript *transcript, const pw_history *line, pw_error *error) {
    pw_tree *tree = (pw_tree *)transcript;
    const pw_history *main_line = transcript->record.history;
    const pw_game *game = pw_history_game(main_line);
    int length = pw_history_plies(main_line), plies = pw_history_plies(line);
    if (length == 0 || pw_history_game(line) != game ||
        memcmp(pw_history_state(line, 0), pw_history_state(main_line, 0), game->state_size) != 0) {
        return pw_fail(error, PW_ERROR_USAGE, "the line is no variation of the game");
    }
    /* A variation stands in for a move, so one that goes on after the last must repeat it. */
    int barred = plies > length ? tree->main_line.at[length] : 0;
    for (int ply = 0, node = 0; ply < plies; ply++) {
        pw_move move = pw_history_move(line, ply);
        int known = find_child(tree, node, move, barred);
        if (!(node = known ? known : pw_tree_add(tree, node, move, error))) {
            return false;
        }
    }
    return true;
}

const char *pw_transcript_comment_after(const pw_transcript *transcript, int plies) {
    const pw_tree *tree = pw_tree_of(transcript);
    const pw_node *node =
        (size_t)plies < tree->main_line.count ? &tree->nodes.at[tree->main_line.at[plies]] : NULL;
    return node && node->comment.count ? node->comment.at : "";
}
