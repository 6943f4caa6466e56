/* What the readers and the writer of machine files share. */
#ifndef PW_PLAYER_MATCHBOX_FILE_H
#define PW_PLAYER_MATCHBOX_FILE_H

#include "player/matchbox/machine.h"

#define PW_MATCHBOX_FORMAT "plywise-matchbox"

/* "first", "second" or "both"; "punish" or "reward". */
const char *pw_sides_name(pw_sides sides);
const char *pw_rule_name(pw_learning_rule rule);
/* These read those names, in any letter case, and give false for any other text or for NULL. */
bool pw_sides_named(const char *name, pw_sides *sides);
bool pw_rule_named(const char *name, pw_learning_rule *rule);

/* Adds a box with no beads for a position that goes on, and fails if it has one already. */
bool pw_machine_read_box(pw_matchbox *machine, const void *state, int step, pw_error *error);
/* Adds beads for a move to the box that was read last. */
bool pw_machine_read_beads(pw_matchbox *machine, const char *move, uint32_t beads, pw_error *error);

bool pw_is_hexapawn_go(const json_t *root);
pw_matchbox *pw_import_hexapawn_go(const pw_game *game, json_t *root, pw_error *error);

#endif
