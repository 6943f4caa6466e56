#include "games/dobutsu/diagrams.h"
#include "records/forms/kif.h"

#include <string.h>

typedef struct writer {
    FILE *out;
    const pw_tree *tree;
    pw_history *line;
} writer;

static void print_header(FILE *out, const char *key, const char *value) {
    if (*value) {
        fprintf(out, "%s：", key);
        for (; *value; value++) {
            fputc(*value == '\n' ? ' ' : *value, out);
        }
        fputc('\n', out);
    }
}

static void print_headers(FILE *out, const pw_tree *tree) {
    const char *date = pw_tree_tag(tree, "Date");
    if (!*pw_tree_tag(tree, "開始日時") && strspn(date, "0123456789.") == strlen("2026.01.02")) {
        fprintf(out, "開始日時：%.4s/%.2s/%.2s\n", date, date + 5, date + 8);
    }
    const char *key;
    json_t *value;
    json_object_foreach(tree->tags, key, value) {
        if (*key & 0x80 && strcmp(key, "手合割") != 0) {
            print_header(out, key, json_string_value(value));
        }
    }
    for (const pw_kif_header *header = pw_kif_headers; strcmp(header->tag, "White") != 0;
         header++) {
        print_header(out, header->key, pw_tree_tag(tree, header->tag));
    }
    print_header(out, "手合割", "どうぶつしょうぎ");
    if (!pw_begins_at_start(tree->shown.record.history)) {
        pw_dobutsu_print_kif_diagram(out, pw_history_state(tree->shown.record.history, 0));
    }
    print_header(out, "先手", tree->shown.players[SENTE]);
    print_header(out, "後手", tree->shown.players[GOTE]);
    fputs("手数----指手---------消費時間--\n", out);
}

static void print_comment(FILE *out, const char *comment) {
    while (comment && *comment) {
        int length = (int)strcspn(comment, "\n");
        fprintf(out, "* %.*s\n", length, comment);
        comment += length + (comment[length] != '\0');
    }
}

/* Prints a line from its first move, and plays it. */
static bool print_moves(const writer *self, int node, pw_error *error) {
    const pw_node *nodes = self->tree->nodes.at;
    for (long long totals[2] = {0}; node; node = nodes[node].next) {
        int ply = pw_history_plies(self->line), seconds = nodes[node].seconds;
        char move[PW_MOVE_TEXT_MAX];
        pw_notation_format_move(PW_NOTATION_KIF, self->line, ply, nodes[node].move, move);
        fprintf(self->out, "%4d   %s", ply + 1, move);
        if (seconds >= 0) {
            long long total = totals[ply % 2] += seconds;
            fprintf(self->out, "   (%02d:%02d/%02lld:%02lld:%02lld)", seconds / 60, seconds % 60,
                    total / 3600, total / 60 % 60, total % 60);
        }
        fputc('\n', self->out);
        print_comment(self->out, nodes[node].comment.at);
        if (!pw_history_play(self->line, nodes[node].move, error)) {
            return false;
        }
    }
    return true;
}

/* A taken lion and a try have no word, and lishogi knows none for a foul by the side to move. */
static void print_ending(FILE *out, const pw_record *record) {
    int plies = pw_history_plies(record->history);
    pw_result outcome = pw_history_outcome(record->history);
    const pw_kif_ending *ending = pw_kif_endings;
    while (ending->word &&
           (pw_winner_by(record->history, ending->result) != record->winner ||
            (ending->result != PW_DRAW && strcmp(ending->reason, record->reason) != 0))) {
        ending++;
    }
    bool has_word = ending->word && strcmp(ending->word, "反則負け") != 0 &&
                    outcome == PW_UNDECIDED && record->winner != PW_NOT_OVER &&
                    ending->reason != pw_by_claim;
    if (record->winner == PW_DRAWN) {
        fprintf(out, "%4d   %s\n", plies + 1, outcome == PW_DRAW ? "千日手" : "引き分け");
    } else if (has_word) {
        fprintf(out, "%4d   %s\n", plies + 1, ending->word);
    } else if (record->winner != PW_NOT_OVER) {
        fprintf(out, "まで%d手で%sの勝ち\n", plies, record->winner == PW_FIRST ? "先手" : "後手");
    }
}

/* Goes back from the end of a line that has been played, since a reader takes each variation to
 * leave the last line that reaches its ply. */
/* NOLINTNEXTLINE(misc-no-recursion): the depth is limited */
static bool print_variations(const writer *self, int first, pw_error *error) {
    const pw_node *nodes = self->tree->nodes.at;
    int node = first;
    while (nodes[node].next) {
        node = nodes[node].next;
    }
    for (; node != nodes[first].parent; node = nodes[node].parent) {
        pw_history_undo(self->line);
        bool is_foremost = nodes[nodes[node].parent].next == node;
        for (int other = node; is_foremost && (other = nodes[other].alternative);) {
            fprintf(self->out, "\n変化：%d手\n", pw_history_plies(self->line) + 1);
            if (!print_moves(self, other, error) || !print_variations(self, other, error)) {
                return false;
            }
        }
    }
    return true;
}

bool pw_write_kif_form(FILE *out, const pw_tree *tree, pw_history *line, pw_error *error) {
    writer self = {out, tree, line};
    int first = tree->nodes.at->next;
    print_headers(out, tree);
    print_comment(out, tree->nodes.at->comment.at);
    if (!print_moves(&self, first, error)) {
        return false;
    }
    print_comment(out, tree->remark);
    print_ending(out, &tree->shown.record);
    bool ok = print_variations(&self, first, error);
    fputc('\n', out);
    return ok;
}
