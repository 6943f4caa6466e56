/* The parts of `plywise learn` and `plywise boxes`. */
#ifndef CLI_LEARNING_LEARNING_H
#define CLI_LEARNING_LEARNING_H

#include "cli/cli.h"
#include "cli/learning/curve.h"

#include <plywise/matchbox.h>
#include <stdio.h>

/* machines.c */

/* The options that say what machine to build. */
// clang-format off
#define LEARNING_OPTIONS                                                                           \
    {"side", "SIDE", "first, second or both (default: the machine's own, else second)"},           \
    {"no-mirror", NULL, "give mirror images a box each"},                                          \
    {"beads", "N,N,...", "beads a move in a new box, by turn (default: 1; to reward, 4,3,2,1)"},        \
    {"rule", "RULE", "punish or reward (default: the machine's own, else punish)"},                \
    {"rewards", "W,D,L", "beads for a win, a draw and a loss (default: 3,1,-1)"}
// clang-format on

/* Changes `settings` by what the options say, the rule aside. */
bool learning_read_settings(const cli_context *context, pw_matchbox_settings *settings,
                            pw_error *error);
/* Reads --rule, which may list up to `most` rules. Sets `count` to 0 if it is not given. */
bool learning_read_rules(const cli_context *context, pw_learning_rule *rules, int most, int *count,
                         pw_error *error);

typedef struct learning_machine {
    pw_matchbox *machine;
    const char *path;
    bool unsaved; /* it is new, or has changed since it was saved */
} learning_machine;

/* Loads the machine at `path` and applies the options to it, or builds one from them if `path` is
 * NULL, or names no file and `must_exist` is false. */
bool learning_open(const cli_context *context, const char *path, bool must_exist,
                   learning_machine *opened, pw_error *error);
/* Likewise a machine that takes the other side from `machine`, and if new is built like it. */
bool learning_open_rival(const pw_matchbox *machine, const char *path, learning_machine *opened,
                         pw_error *error);
/* Saves the machine if it is unsaved, and tells of any backup. */
bool learning_save(learning_machine *opened, pw_error *error);

/* "Black", or "White and Black". */
typedef struct learning_words {
    char text[160];
} learning_words;

learning_words learning_sides_text(const pw_game *game, pw_sides sides);

/* report.c */

/* Sets `table` to the game's, which is built if the game is small. It may stay NULL. */
bool learning_find_table(const cli_context *context, pw_matchbox *machine, pw_table **table,
                         pw_error *error);
/* The figures, as words or JSON. `before` is where the machine stood when this run began. */
bool learning_report(const cli_context *context, pw_matchbox *machine, pw_table *table,
                     const pw_curve_point *before, pw_error *error);
/* "12.5%". Only a chance that is exactly 0 or 1 is shown as such. */
learning_words learning_chance_text(double chance);
/* A line for each move of the box, with its colour and beads. */
void learning_print_beads(const pw_game *game, const pw_box *box);

/* human.c */

/* Plays up to `training->games` against the person at the terminal, saving after each. */
bool learning_play_human(learning_machine *opened, const pw_training *training, pw_error *error);

/* runs.c */

/* Trains `runs` new machines by each rule, and reports their averages. Without an opponent in
 * `training`, each plays itself. `table` is opened if it is NULL and can be had. */
bool learning_compare(const cli_context *context, const pw_training *training, uint64_t runs,
                      pw_table **table, pw_error *error);

#endif
