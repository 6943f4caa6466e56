/* Building, loading and saving the machine that a command line describes. */
#include "cli/learning/learning.h"

#include "base/error.h"
#include "base/text.h"

#include <stdlib.h>
#include <string.h>

enum { LIST_TEXT_MAX = 128 };

/* Splits an option's value at commas, slashes or spaces. Gives -1 if it has too many words. */
static int split(const char *text, char *copy, char **words, int most) {
    if (!pw_text_copy_tidy(copy, LIST_TEXT_MAX, text)) {
        return -1;
    }
    pw_text_make_plain(copy);
    int count = 0;
    char *rest;
    for (char *word = strtok_r(copy, ",/ ", &rest); word; word = strtok_r(NULL, ",/ ", &rest)) {
        if (count == most) {
            return -1;
        }
        words[count++] = word;
    }
    return count;
}

/* Gives how many numbers there are, or -1 if any is not from `least` to PW_BEAD_SETTING_MAX. */
static int read_numbers(const char *text, int least, int *numbers, int most) {
    char copy[LIST_TEXT_MAX];
    char *words[PW_BEAD_TURNS];
    int count = split(text, copy, words, most);
    for (int i = 0; i < count; i++) {
        char *end;
        long number = strtol(words[i], &end, 10);
        if (*end || number < least || number > PW_BEAD_SETTING_MAX) {
            return -1;
        }
        numbers[i] = (int)number;
    }
    return count;
}

bool learning_read_settings(const cli_context *context, pw_matchbox_settings *settings,
                            pw_error *error) {
    const char *side = cli_text(context, "side", NULL);
    if (side && !pw_sides_named(side, &settings->sides)) {
        return pw_fail(error, PW_ERROR_USAGE, "--side is first, second or both, not \"%.40s\"",
                       side);
    }
    settings->mirrors_apart |= cli_flag(context, "no-mirror");
    const char *beads = cli_text(context, "beads", NULL);
    int turns = beads ? read_numbers(beads, 1, settings->beads, PW_BEAD_TURNS) : PW_BEAD_TURNS;
    if (turns < 1) {
        return pw_fail(error, PW_ERROR_USAGE,
                       "--beads takes up to %d numbers from 1 to %d, as in 4,3,2,1", PW_BEAD_TURNS,
                       PW_BEAD_SETTING_MAX);
    }
    for (int turn = turns; turn < PW_BEAD_TURNS; turn++) {
        settings->beads[turn] = settings->beads[turns - 1];
    }
    const char *text = cli_text(context, "rewards", NULL);
    int rewards[3] = {settings->win, settings->draw, settings->loss};
    if (text && read_numbers(text, -PW_BEAD_SETTING_MAX, rewards, 3) != 3) {
        return pw_fail(error, PW_ERROR_USAGE,
                       "--rewards takes the beads for a win, a draw and a loss, each within "
                       "%d of 0, as in 3,1,-1",
                       PW_BEAD_SETTING_MAX);
    }
    settings->win = rewards[0];
    settings->draw = rewards[1];
    settings->loss = rewards[2];
    return true;
}

bool learning_read_rules(const cli_context *context, pw_learning_rule *rules, int most, int *count,
                         pw_error *error) {
    const char *text = cli_text(context, "rule", NULL);
    char copy[LIST_TEXT_MAX];
    char *words[CURVES_MAX];
    *count = text ? split(text, copy, words, most) : 0;
    bool ok = !text || *count > 0;
    for (int i = 0; ok && i < *count; i++) {
        ok = pw_rule_named(words[i], &rules[i]);
    }
    return ok ||
           pw_fail(error, PW_ERROR_USAGE,
                   "--rule is punish or reward, or with --runs punish,reward; not \"%.40s\"", text);
}

/* Leaves the machine NULL if there is no file and none is needed. */
static bool load(const pw_game *game, bool must_exist, learning_machine *opened, pw_error *error) {
    opened->machine = opened->path ? pw_matchbox_load(game, opened->path, error) : NULL;
    return opened->machine || !opened->path || (!must_exist && error->status == PW_ERROR_MISSING);
}

static bool settle(const pw_game *game, const pw_matchbox_settings *settings,
                   learning_machine *opened, pw_error *error) {
    if (!opened->machine) {
        opened->unsaved = true;
        opened->machine = pw_matchbox_new(game, settings, error);
        return opened->machine;
    }
    pw_matchbox_settings old = pw_matchbox_settings_of(opened->machine);
    opened->unsaved = old.sides != settings->sides || old.rule != settings->rule ||
                      old.win != settings->win || old.draw != settings->draw ||
                      old.loss != settings->loss;
    return pw_matchbox_configure(opened->machine, settings, error) ||
           pw_fail(error, error->status, "cannot use %s: %s", opened->path, error->message);
}

bool learning_open(const cli_context *context, const char *path, bool must_exist,
                   learning_machine *opened, pw_error *error) {
    *opened = (learning_machine){.path = path};
    pw_learning_rule rule = PW_PUNISH;
    int rules;
    if (!learning_read_rules(context, &rule, 1, &rules, error) ||
        !load(context->game, must_exist, opened, error)) {
        return false;
    }
    pw_matchbox_settings settings =
        opened->machine ? pw_matchbox_settings_of(opened->machine) : pw_matchbox_defaults(rule);
    settings.rule = rules ? rule : settings.rule;
    if (cli_flag(context, "rewards") && settings.rule != PW_REWARD) {
        return pw_fail(error, PW_ERROR_USAGE, "--rewards needs --rule reward");
    }
    return learning_read_settings(context, &settings, error) &&
           settle(context->game, &settings, opened, error);
}

bool learning_open_rival(const pw_matchbox *machine, const char *path, learning_machine *opened,
                         pw_error *error) {
    *opened = (learning_machine){.path = path};
    const pw_game *game = pw_matchbox_game(machine);
    if (!load(game, false, opened, error)) {
        return false;
    }
    pw_sides sides = pw_matchbox_settings_of(machine).sides;
    pw_matchbox_settings settings =
        pw_matchbox_settings_of(opened->machine ? opened->machine : machine);
    settings.sides = sides == PW_BOTH_SIDES ? sides : sides ^ PW_BOTH_SIDES;
    return settle(game, &settings, opened, error);
}

bool learning_save(learning_machine *opened, pw_error *error) {
    char backup[PW_PATH_MAX];
    if (!opened->unsaved) {
        return true;
    }
    if (!pw_matchbox_save(opened->machine, opened->path, backup, error)) {
        return false;
    }
    opened->unsaved = false;
    if (*backup) {
        fprintf(stderr, "The machine is now in Plywise's format; its old file is kept as %s.\n",
                pw_shown(backup).text);
    }
    return true;
}

learning_words learning_sides_text(const pw_game *game, pw_sides sides) {
    learning_words words;
    if (sides == PW_BOTH_SIDES) {
        snprintf(words.text, sizeof words.text, "%s and %s", game->sides[0], game->sides[1]);
    } else {
        snprintf(words.text, sizeof words.text, "%s", game->sides[sides == PW_SECOND_SIDE]);
    }
    snprintf(words.text, sizeof words.text, "%.159s", pw_shown(words.text).text);
    return words;
}
