#include "table/lookup.h"

#include "base/error.h"
#include "base/i18n.h"
#include "game/kernel.h"
#include "game/slot.h"
#include "table/memo.h"
#include "table/probe.h"

#include <string.h>

/* So many reads are started before the first is waited for. */
enum { WINDOW = 32, WINDOW_BYTES = 4096 };

/* How far a search may go for a value that is not stored. */
typedef enum search_depth { STORED_ONLY, ONE_PLY, TWO_PLIES } search_depth;

/* Positions whose values are being read. */
typedef struct window {
    const pw_store *store;
    size_t stride;
    int room, count;
    pw_place places[WINDOW];
    pw_value *values[WINDOW]; /* where each goes */
    _Alignas(64) unsigned char states[WINDOW_BYTES];
} window;

static void open_window(window *self, const pw_store *store) {
    self->store = store;
    self->stride = (store->game->state_size + 7) / 8 * 8;
    self->room = self->stride * WINDOW <= WINDOW_BYTES ? WINDOW : WINDOW_BYTES / PW_STATE_MAX;
    self->count = 0;
}

static void *state_in(window *self, int place) {
    return self->states + place * self->stride;
}

/* Puts a position in the window's next place. */
static void *stage(window *self, const void *state) {
    return memcpy(state_in(self, self->count), state, self->store->game->state_size);
}

/* Gives true and the value if that is plain, and else the place. */
static inline bool locate(const pw_store *store, const void *state, pw_value *value,
                          pw_place *place) {
    const pw_game *game = store->game;
    *place = (pw_place){0};
    if (store->kernel && store->kernel->locate) {
        return store->kernel->locate(game, state, value, &place->slot);
    }
    if (pw_plain_value(game, state, value)) {
        return true;
    }
    place->tier = game->tiers > 1 ? game->tier(game, state) : 0;
    place->slot = game->index && place->tier < game->tiers ? game->index(game, state) : 0;
    return false;
}

/* Starts on the position that was staged, unless its value is plain. Returns whether it is. */
static inline bool start_read(window *self, pw_value *value) {
    const pw_store *store = self->store;
    pw_place *place = &self->places[self->count];
    if (locate(store, state_in(self, self->count), value, place)) {
        return true;
    }
    if (store->prefetch && store->game->index && place->tier < store->game->tiers) {
        store->prefetch(store->values, place);
    }
    self->values[self->count++] = value;
    return false;
}

static pw_found fail_unreachable(pw_error *error) {
    pw_fail(error, PW_ERROR_MISSING,
            _("the table holds only positions that can be reached from the start, "
              "and this one cannot"));
    return PW_NOT_READ;
}

static pw_found read_by_key(const pw_store *store, const void *state, uint32_t tier,
                            pw_value *value, pw_error *error) {
    pw_state key;
    pw_canonical(store->game, state, &key);
    pw_found found = store->fetch(store->values, &(pw_place){tier, 0, &key}, value, error);
    return found == PW_NOT_STORED ? fail_unreachable(error) : found;
}

static inline pw_found read_stored(const pw_store *store, const void *state, const pw_place *place,
                                   pw_value *value, pw_error *error) {
    const pw_game *game = store->game;
    if (place->tier >= game->tiers || place->slot == PW_NO_INDEX) {
        return fail_unreachable(error);
    }
    pw_found found = game->index ? store->fetch(store->values, place, value, error)
                                 : read_by_key(store, state, place->tier, value, error);
    return found == PW_FOUND && value->result == PW_UNDECIDED ? fail_unreachable(error) : found;
}

static bool search(const pw_store *store, const void *state, search_depth depth, pw_value *best,
                   pw_error *error);

// NOLINTNEXTLINE(misc-no-recursion): two plies at most
static inline bool read_or_search(const pw_store *store, const void *state, const pw_place *place,
                                  search_depth depth, pw_value *value, pw_error *error) {
    pw_found found = read_stored(store, state, place, value, error);
    if (found != PW_NOT_STORED) {
        return found == PW_FOUND;
    }
    if (depth == STORED_ONLY) {
        return pw_fail(error, PW_ERROR_DAMAGED, "the table of %s lacks a value", store->game->name);
    }
    if (pw_memo_recall(store->memo, place, value)) {
        return true;
    }
    bool ok = search(store, state, depth, value, error);
    if (ok) {
        pw_memo_note(store->memo, place, *value);
    }
    return ok;
}

/* Fills in every value, and empties the window. It reads on past a failure, so that a file which
 * is fetched in pieces learns at once of all that are wanted. */
// NOLINTNEXTLINE(misc-no-recursion)
static bool finish_reads(window *self, search_depth depth, pw_error *error) {
    bool ok = true;
    for (int i = 0; i < self->count; i++) {
        ok &= read_or_search(self->store, state_in(self, i), &self->places[i], depth,
                             self->values[i], ok ? error : NULL);
    }
    self->count = 0;
    return ok;
}

/* Gives each move of a list the value of the position that it leads to, as the mover sees that. If
 * it `stops`, a move that wins on the spot is the only one that is given. */
// NOLINTNEXTLINE(misc-no-recursion)
static inline bool value_moves(const pw_store *store, const void *state, search_depth depth,
                               const pw_move *list, pw_move_value *moves, int *count, bool stops,
                               pw_error *error) {
    const pw_game *game = store->game;
    bool extra_turns[PW_MOVES_MAX];
    window children;
    open_window(&children, store);
    for (int i = 0; i < *count; i++) {
        void *child = stage(&children, state);
        game->apply(game, child, moves[i].move = list[i]);
        extra_turns[i] = pw_is_extra_turn(game, state, child);
        pw_value *value = &moves[i].value;
        if (start_read(&children, value) && stops && value->plies == 0 &&
            value->result == (extra_turns[i] ? PW_WIN : PW_LOSS)) {
            moves[0].value = (pw_value){PW_WIN, 1};
            *count = 1;
            return true;
        }
        if (children.count == children.room && !finish_reads(&children, depth, error)) {
            return false;
        }
    }
    bool ok = finish_reads(&children, depth, error);
    for (int i = 0; ok && i < *count; i++) {
        moves[i].value = pw_value_for_mover(moves[i].value, extra_turns[i]);
    }
    return ok;
}

// NOLINTNEXTLINE(misc-no-recursion)
static bool search(const pw_store *store, const void *state, search_depth depth, pw_value *best,
                   pw_error *error) {
    const pw_game *game = store->game;
    pw_move list[PW_MOVES_MAX];
    pw_move_value moves[PW_MOVES_MAX];
    bool prunes = depth == ONE_PLY && store->kernel && store->kernel->sound_moves;
    int count = (prunes ? store->kernel->sound_moves : game->moves)(game, state, list);
    if (!value_moves(store, state, depth - 1, list, moves, &count, true, error)) {
        return false;
    }
    *best = (pw_value){PW_LOSS, 0};
    for (int i = 0; i < count; i++) {
        *best = pw_value_rank(moves[i].value) > pw_value_rank(*best) ? moves[i].value : *best;
    }
    return true;
}

static bool look_up_afresh(const pw_store *store, const void *state, pw_value *value,
                           pw_error *error) {
    pw_place place;
    return locate(store, state, value, &place) ||
           read_or_search(store, state, &place, ONE_PLY, value, error);
}

/* A failure is left for the usual way to find. */
static __attribute__((noinline)) bool enrol(const pw_store *store, const void *state,
                                            pw_value *value) {
    pw_state aligned;
    size_t size = store->game->state_size;
    bool found = look_up_afresh(store, memcpy(&aligned, state, size), value, NULL);
    if (found) {
        pw_regulars_seat(store->regulars, pw_ticket_of(state, size), *value);
    }
    return found;
}

/* Gives the value of a position that is a regular, or becomes one. */
static inline bool serve_regular(const pw_store *store, const void *state, pw_value *value) {
    if (!store->regulars) {
        return false;
    }
    pw_ticket ticket = pw_ticket_of(state, store->game->state_size);
    return pw_regulars_recall(store->regulars, ticket, value) ||
           (pw_regulars_have_seat(store->regulars, ticket) && enrol(store, state, value));
}

bool pw_look_up(const pw_store *store, const void *state, pw_value *value, pw_error *error) {
    return serve_regular(store, state, value) || look_up_afresh(store, state, value, error);
}

bool pw_look_up_many(const pw_store *store, const void *states, size_t stride, size_t count,
                     pw_value *values, pw_error *error) {
    window all;
    open_window(&all, store);
    for (size_t i = 0; i < count; i++) {
        const char *state = (const char *)states + i * stride;
        if (serve_regular(store, state, &values[i])) {
            continue;
        }
        stage(&all, state);
        start_read(&all, &values[i]);
        if (all.count == all.room && !finish_reads(&all, ONE_PLY, error)) {
            return false;
        }
    }
    return finish_reads(&all, ONE_PLY, error);
}

bool pw_work_out(const pw_store *store, const void *state, pw_value *value, pw_error *error) {
    return search(store, state, ONE_PLY, value, error);
}

bool pw_look_ahead(const pw_store *store, const void *state, pw_value *value, pw_error *error) {
    return search(store, state, TWO_PLIES, value, error);
}

bool pw_look_at_moves(const pw_store *store, const void *state, pw_analysis *analysis,
                      pw_error *error) {
    window own;
    open_window(&own, store);
    stage(&own, state);
    analysis->count = 0;
    if (start_read(&own, &analysis->value) &&
        store->game->outcome(store->game, state) != PW_UNDECIDED) {
        return true;
    }
    /* Its own value is read last, so as to be waited for together with its children's. But if the
     * table lacks it, it is to blame before any of them. */
    pw_move list[PW_MOVES_MAX];
    int count = store->game->moves(store->game, state, list);
    bool valued = value_moves(store, state, ONE_PLY, list, analysis->moves, &count, false, error);
    pw_found found =
        own.count ? read_stored(store, state, own.places, &analysis->value, error) : PW_FOUND;
    if (found == PW_NOT_READ || !valued) {
        return false;
    }
    analysis->count = count;
    pw_analysis_sort_moves(analysis);
    analysis->value = found == PW_FOUND ? analysis->value : analysis->moves[0].value;
    return true;
}
