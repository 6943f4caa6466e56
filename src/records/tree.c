#include "records/tree.h"

#include "base/error.h"
#include "base/i18n.h"
#include "base/json.h"
#include "base/text.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

bool pw_begins_at_start(const pw_history *history) {
    const pw_game *game = pw_history_game(history);
    pw_state start;
    pw_start(game, &start);
    return memcmp(&start, pw_history_state(history, 0), game->state_size) == 0;
}

pw_tree *pw_tree_new(const pw_game *game, const void *start, pw_error *error) {
    pw_tree *tree = pw_allocate(1, sizeof *tree, error);
    if (!tree) {
        return NULL;
    }
    tree->shown = (pw_transcript){.record.winner = PW_NOT_OVER,
                                  .notation = PW_NOTATION_OWN,
                                  .players = {"", ""},
                                  .remark = tree->remark};
    tree->tags = json_object();
    if (!(tree->shown.record.history = pw_history_new(game, start, error)) ||
        !pw_array_reserve(&tree->nodes, 1, error) ||
        !pw_array_reserve(&tree->main_line, 1, error)) {
        pw_transcript_free(&tree->shown);
        return NULL;
    }
    tree->nodes.at[tree->nodes.count++] = (pw_node){.seconds = -1};
    tree->main_line.at[tree->main_line.count++] = 0;
    return tree;
}

void pw_transcript_free(pw_transcript *transcript) {
    pw_tree *tree = (pw_tree *)transcript;
    if (!tree) {
        return;
    }
    for (size_t i = 0; i < tree->nodes.count; i++) {
        free(tree->nodes.at[i].comment.at);
    }
    pw_history_free(tree->shown.record.history);
    json_decref(tree->tags);
    free(tree->nodes.at);
    free(tree->main_line.at);
    free(tree);
}

bool pw_take_record(pw_transcript *transcript, pw_record *record) {
    if (!transcript) {
        return false;
    }
    *record = transcript->record;
    transcript->record.history = NULL;
    pw_transcript_free(transcript);
    return true;
}

int pw_tree_add(pw_tree *tree, int parent, pw_move move, pw_error *error) {
    if (!pw_array_reserve(&tree->nodes, 1, error) ||
        !pw_array_reserve(&tree->main_line, 1, error)) {
        return 0;
    }
    pw_node *before = &tree->nodes.at[parent];
    int node = (int)tree->nodes.count, depth = before->depth + (before->next != 0);
    if (depth > PW_VARIATIONS_DEEP_MAX) {
        return pw_fail(error, PW_ERROR_INPUT, _("variations are nested at most %d deep"),
                       PW_VARIATIONS_DEEP_MAX);
    }
    tree->nodes.at[tree->nodes.count++] = (pw_node){move, parent, .depth = depth, .seconds = -1};
    *(before->next ? &tree->nodes.at[before->last_next].alternative : &before->next) = node;
    before->last_next = node;
    if (depth == 0) {
        tree->main_line.at[tree->main_line.count++] = node;
    }
    return node;
}

bool pw_tree_comment(pw_tree *tree, int node, const char *text, size_t length, pw_error *error) {
    for (; length > 0 && pw_is_space(*text); length--) {
        text++;
    }
    while (length > 0 && pw_is_space(text[length - 1])) {
        length--;
    }
    pw_node *at = &tree->nodes.at[node];
    if (length == 0 || !pw_array_reserve(&at->comment, length + 2, error)) {
        return length == 0;
    }
    if (at->comment.count) {
        at->comment.at[at->comment.count++] = '\n';
    }
    char *added = at->comment.at + at->comment.count;
    *(char *)mempcpy(added, text, length) = '\0';
    pw_text_make_printable(added);
    at->comment.count += length;
    return true;
}

const char *pw_tree_tag(const pw_tree *tree, const char *name) {
    const char *value = json_string_value(json_object_get(tree->tags, name));
    return value ? value : "";
}

bool pw_tree_set_tag(pw_tree *tree, const char *name, const char *value, pw_error *error) {
    bool ok = !*value || json_object_set_new_nocheck(tree->tags, name, pw_text_json(value)) == 0;
    for (int side = 0; side < 2; side++) {
        tree->shown.players[side] = pw_tree_tag(tree, pw_player_tag(side));
    }
    return ok || pw_fail(error, PW_ERROR_TOO_BIG, "out of memory");
}

/* Adds the moves of `line` after so many plies of the main line. */
static bool add_line(pw_tree *tree, int plies, const pw_history *line, pw_error *error) {
    for (int node = tree->main_line.at[plies]; plies < pw_history_plies(line); plies++) {
        if (!(node = pw_tree_add(tree, node, pw_history_move(line, plies), error))) {
            return false;
        }
    }
    return true;
}

pw_transcript *pw_transcript_new(const pw_record *record, pw_error *error) {
    pw_tree *tree = pw_tree_new(pw_history_game(record->history), NULL, error);
    if (!tree) {
        return NULL;
    }
    pw_history_free(tree->shown.record.history);
    tree->shown.record = *record;
    if (!(tree->shown.record.history = pw_history_copy(record->history, error)) ||
        !add_line(tree, 0, record->history, error)) {
        pw_transcript_free(&tree->shown);
        return NULL;
    }
    return &tree->shown;
}

bool pw_transcript_name(pw_transcript *transcript, int side, const char *name, pw_error *error) {
    return pw_tree_set_tag((pw_tree *)transcript, pw_player_tag(side), name, error);
}

bool pw_transcript_comment(pw_transcript *transcript, int plies, const char *marks,
                           const char *comment, pw_error *error) {
    pw_tree *tree = (pw_tree *)transcript;
    if ((size_t)plies >= tree->main_line.count) {
        return pw_fail(error, PW_ERROR_USAGE, "the game has no ply %d", plies);
    }
    int node = tree->main_line.at[plies];
    if (marks) {
        snprintf(tree->nodes.at[node].marks, sizeof tree->nodes.at->marks, "%.*s",
                 (int)strspn(marks, "!?"), marks);
    }
    return !comment || pw_tree_comment(tree, node, comment, strlen(comment), error);
}

bool pw_transcript_vary(pw_transcript *transcript, int plies, const pw_history *line,
                        pw_error *error) {
    const pw_history *main_line = transcript->record.history;
    const pw_game *game = pw_history_game(main_line);
    if (plies < 0 || plies >= pw_history_plies(main_line) || plies > pw_history_plies(line) ||
        pw_history_game(line) != game ||
        memcmp(pw_history_state(line, plies), pw_history_state(main_line, plies),
               game->state_size) != 0) {
        return pw_fail(error, PW_ERROR_USAGE, "the line does not leave the game at ply %d", plies);
    }
    return add_line((pw_tree *)transcript, plies, line, error);
}
