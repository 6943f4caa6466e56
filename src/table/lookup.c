#include "table/lookup.h"

#include "base/error.h"
#include "base/i18n.h"
#include "game/slot.h"

static pw_found fail_unreachable(pw_error *error) {
    pw_fail(error, PW_ERROR_MISSING,
            _("the table holds only positions that can be reached from the start, "
              "and this one cannot"));
    return PW_NOT_READ;
}

static pw_found find(const pw_store *store, const void *state, pw_value *value, pw_error *error) {
    const pw_game *game = store->game;
    if (pw_plain_value(game, state, value)) {
        return PW_FOUND;
    }
    pw_place place = {.tier = game->tier(game, state)};
    if (place.tier >= game->tiers) {
        return fail_unreachable(error);
    }
    pw_state key;
    if (!game->index) {
        pw_canonical(game, state, &key);
        place.key = &key;
    } else if ((place.slot = game->index(game, state)) == PW_NO_INDEX) {
        return fail_unreachable(error);
    }
    pw_found found = store->fetch(store->values, &place, value, error);
    bool unknown = found == PW_FOUND && value->result == PW_UNDECIDED;
    return unknown || (found == PW_NOT_STORED && place.key) ? fail_unreachable(error) : found;
}

typedef bool valuer(const pw_store *store, const void *state, pw_value *value, pw_error *error);

static inline bool best_move_value(const pw_store *store, const void *state, valuer *value_of,
                                   pw_value *best, pw_error *error) {
    pw_move moves[PW_MOVES_MAX];
    int count = store->game->moves(store->game, state, moves);
    *best = (pw_value){PW_LOSS, 0};
    for (int i = 0; i < count && !(best->result == PW_WIN && best->plies == 1); i++) {
        pw_state child;
        pw_value value;
        pw_child(store->game, state, moves[i], &child);
        if (!value_of(store, &child, &value, error)) {
            return false;
        }
        value = pw_value_for_mover(value, pw_is_extra_turn(store->game, state, &child));
        *best = pw_value_rank(value) > pw_value_rank(*best) ? value : *best;
    }
    return true;
}

static bool stored_value(const pw_store *store, const void *state, pw_value *value,
                         pw_error *error) {
    pw_found found = find(store, state, value, error);
    if (found == PW_NOT_STORED) {
        return pw_fail(error, PW_ERROR_DAMAGED, "the table of %s lacks a value", store->game->name);
    }
    return found == PW_FOUND;
}

bool pw_look_up(const pw_store *store, const void *state, pw_value *value, pw_error *error) {
    pw_found found = find(store, state, value, error);
    return found == PW_NOT_STORED ? best_move_value(store, state, stored_value, value, error)
                                  : found == PW_FOUND;
}

bool pw_look_ahead(const pw_store *store, const void *state, pw_value *value, pw_error *error) {
    return best_move_value(store, state, pw_look_up, value, error);
}
