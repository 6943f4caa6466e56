/* Writing a machine as JSON, with a line for each box. */
#include "player/matchbox/machine.h"

#include "base/error.h"
#include "base/file.h"
#include "base/text.h"

#include <errno.h>
#include <fcntl.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

typedef struct writer {
    FILE *out;
    bool failed;
} writer;

/* Writes `before`, and then a value on one line, which it releases. */
static void put(writer *w, const char *before, json_t *value) {
    fputs(before, w->out);
    w->failed |= json_dumpf(value, w->out, JSON_ENCODE_ANY | JSON_REAL_PRECISION(6)) != 0;
    json_decref(value);
}

static void put_field(writer *w, const char *name, json_t *value) {
    fprintf(w->out, ",\n  \"%s\"", name);
    put(w, ": ", value);
}

static void put_item(writer *w, int place, json_t *value) {
    put(w, place ? ",\n    " : "\n    ", value);
}

static void put_settings(writer *w, const pw_matchbox *machine) {
    const pw_matchbox_settings *settings = &machine->settings;
    int turns = PW_BEAD_TURNS;
    while (turns > 1 && settings->beads[turns - 1] == settings->beads[turns - 2]) {
        turns--;
    }
    json_t *beads = json_array();
    for (int turn = 0; turn < turns; turn++) {
        w->failed |= json_array_append_new(beads, json_integer(settings->beads[turn])) != 0;
    }
    put_field(w, "side", json_string(pw_sides_name(settings->sides)));
    put_field(w, "rule", json_string(pw_rule_name(settings->rule)));
    put_field(w, "first_beads", beads);
    put_field(w, "rewards",
              json_pack("{si si si}", "win", settings->win, "draw", settings->draw, "loss",
                        settings->loss));
    put_field(w, "mirrors_apart", json_boolean(settings->mirrors_apart));
    if (machine->positions.steps_apart) {
        put_field(w, "steps_apart", json_true());
    }
    put_field(w, "listed", json_boolean(machine->listed));
}

static json_t *box_json(writer *w, const pw_game *game, const pw_box *box) {
    json_t *beads = json_object();
    for (int i = 0; i < box->count; i++) {
        char name[PW_MOVE_TEXT_MAX];
        game->move_name(game, box->state, box->moves[i], name);
        w->failed |= json_object_set_new(beads, name, json_integer(box->beads[i])) != 0;
    }
    char position[PW_POSITION_TEXT_MAX];
    game->format(game, box->state, position);
    return json_pack("{si ss so}", "step", box->step, "position", position, "beads", beads);
}

static json_t *point_json(const pw_curve_point *point) {
    /* json_real gives NULL for NaN, and "o*" leaves such a field out. */
    return json_pack("{sI sI sI sI so* so*}", "games", (json_int_t)point->games, "wins",
                     (json_int_t)point->wins, "draws", (json_int_t)point->draws, "losses",
                     (json_int_t)point->losses, "loss_to_random", json_real(point->loss_to_random),
                     "loss_to_best", json_real(point->loss_to_best));
}

static void put_machine(writer *w, const pw_matchbox *machine) {
    const pw_career *career = &machine->career;
    fputs("{\n  \"format\": \"" PW_MATCHBOX_FORMAT "\"", w->out);
    put_field(w, "version", json_integer(PW_MATCHBOX_VERSION));
    put_field(w, "game", json_string(machine->game->name));
    put_settings(w, machine);
    put_field(w, "score", point_json(&career->now));
    put_field(w, "unbeatable_after",
              career->unbeatable_after < 0 ? json_null() : json_integer(career->unbeatable_after));
    fputs(",\n  \"boxes\": [", w->out);
    for (int step = 1, place = 0; step <= pw_matchbox_steps(machine); step++) {
        pw_box box;
        for (int number = 1; pw_matchbox_box(machine, step, number, &box); number++) {
            put_item(w, place++, box_json(w, machine->game, &box));
        }
    }
    fputs("\n  ],\n  \"curve\": [", w->out);
    for (int i = 0; i < career->points; i++) {
        put_item(w, i, point_json(&career->curve[i]));
    }
    fputs("\n  ]", w->out);
    if (machine->imported) {
        fputs(",\n  \"hexapawn_go\": ", w->out);
        w->failed |= json_dumpf(machine->imported, w->out, JSON_COMPACT) != 0;
    }
    fputs("\n}\n", w->out);
}

char *pw_matchbox_format(const pw_matchbox *machine, pw_error *error) {
    char *text = NULL;
    size_t size = 0;
    writer w = {.out = open_memstream(&text, &size)};
    if (w.out) {
        put_machine(&w, machine);
        w.failed |= ferror(w.out);
    }
    if (!w.out || fclose(w.out) != 0 || w.failed) {
        pw_fail(error, PW_ERROR_TOO_BIG, "out of memory, or the game's notation is not UTF-8");
    } else if (size > PW_MATCHBOX_TEXT_MAX) {
        pw_fail(error, PW_ERROR_TOO_BIG, "the machine's file would pass the limit of %s",
                pw_size_text(PW_MATCHBOX_TEXT_MAX).text);
    } else {
        return text;
    }
    free(text);
    return NULL;
}

/* A machine file that was rearranged by hand may not be told, and then gets a needless backup. */
static bool needs_backup(const char *path) {
    FILE *in = pw_open_text(path);
    if (!in) {
        return errno != ENOENT;
    }
    char head[256] = "";
    size_t size = fread(head, 1, sizeof head - 1, in);
    fclose(in);
    return size > 0 && !strstr(head, "\"" PW_MATCHBOX_FORMAT "\"");
}

/* Copies the file to the first free name of PATH.bak, PATH.bak2, ... */
static bool back_up(const char *path, char *backup, pw_error *error) {
    bool ok = pw_path_format(backup, error, "%s.bak", path);
    for (int number = 2; ok && faccessat(AT_FDCWD, backup, F_OK, AT_SYMLINK_NOFOLLOW) == 0;
         number++) {
        ok = pw_path_format(backup, error, "%s.bak%d", path, number);
    }
    size_t size = 0;
    char *content = ok ? pw_read_file(path, PW_MATCHBOX_TEXT_MAX, &size, error) : NULL;
    ok = content && pw_write_file(backup, content, size, error);
    free(content);
    return ok;
}

bool pw_matchbox_save(const pw_matchbox *machine, const char *path, char *backup, pw_error *error) {
    char unwanted[PW_PATH_MAX];
    backup = backup ? backup : unwanted;
    *backup = '\0';
    char *text = pw_matchbox_format(machine, error);
    pw_draft draft = {.fd = -1};
    bool ok = text && pw_draft_open(&draft, path, error) &&
              pw_draft_write(&draft, text, strlen(text), error) &&
              (!needs_backup(path) || back_up(path, backup, error)) &&
              pw_draft_commit(&draft, error);
    pw_draft_discard(&draft);
    free(text);
    return ok;
}
