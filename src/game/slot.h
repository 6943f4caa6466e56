/* Which positions a table must hold. */
#ifndef PW_GAME_SLOT_H
#define PW_GAME_SLOT_H

#include <plywise/game.h>

/* The value of a position that needs no slot: one that has ended, or has a shortcut. */
static inline bool pw_plain_value(const pw_game *game, const void *state, pw_value *value) {
    *value = (pw_value){game->outcome(game, state), 0};
    return value->result != PW_UNDECIDED || (game->shortcut && game->shortcut(game, state, value));
}

static inline bool pw_needs_slot(const pw_game *game, const void *state) {
    pw_value value;
    return !pw_plain_value(game, state, &value);
}

#endif
