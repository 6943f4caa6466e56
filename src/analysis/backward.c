/* Corrects the table by working back from the barred positions. Few wins rest on most positions, so
 * the corrections mostly soon die out, and then every value is exact, however far from the end.
 *
 * It is a retrograde analysis in order of distance. A position is looked at when its distance comes
 * up. If its moves no longer bear that out it is reopened, and closed at the distance that they do.
 * Those still open at the end are draws. */
#include "analysis/appraiser.h"

#include "analysis/position_map.h"
#include "base/error.h"

#include <stdlib.h>
#include <string.h>

/* A position that the table gives to one side. */
typedef struct node {
    pw_mapped mapped;
    int winner;
    uint32_t plies; /* to that side's win; PW_NEVER while it is open */
    uint32_t due;   /* the distance of its latest entry in the agenda */
    bool barred;
} node;

typedef struct appointment {
    uint32_t plies;
    node *position;
} appointment;

struct pw_corrections {
    pw_appraiser *appraiser;
    const pw_game *game;
    pw_position_map nodes;
    appointment *agenda; /* a heap, the least distance first */
    size_t count, capacity;
    int plies_seen;
};

static bool schedule(pw_corrections *self, node *position, uint32_t plies, pw_error *error) {
    if (plies == PW_NEVER || plies == position->due) {
        return true;
    }
    if (self->count == self->capacity) {
        size_t capacity = 2 * self->capacity + PW_MOVES_MAX;
        appointment *agenda = realloc(self->agenda, capacity * sizeof *agenda);
        if (!agenda) {
            return pw_fail(error, PW_ERROR_TOO_BIG, "out of memory");
        }
        self->agenda = agenda;
        self->capacity = capacity;
    }
    size_t place = self->count++;
    for (; place > 0 && self->agenda[(place - 1) / 2].plies > plies; place = (place - 1) / 2) {
        self->agenda[place] = self->agenda[(place - 1) / 2];
    }
    self->agenda[place] = (appointment){plies, position};
    position->due = plies;
    return true;
}

static appointment take_next(pw_corrections *self) {
    appointment *heap = self->agenda;
    appointment first = heap[0];
    appointment last = heap[--self->count];
    size_t place = 0;
    for (size_t child = 1; child < self->count; child = 2 * place + 1) {
        child += child + 1 < self->count && heap[child + 1].plies < heap[child].plies;
        if (heap[child].plies >= last.plies) {
            break;
        }
        heap[place] = heap[child];
        place = child;
    }
    heap[place] = last;
    first.position->due = 0;
    return first;
}

/* Sets `found` to the position's node, or to NULL if it has no winner or can no longer come. */
static bool find_node(pw_corrections *self, const void *state, node **found, pw_error *error) {
    const pw_game *game = self->game;
    *found = NULL;
    if (game->tier(game, state) > game->tier(game, pw_history_now(self->appraiser->history)) ||
        (*found = pw_position_map_find(&self->nodes, state))) {
        return true;
    }
    pw_value value;
    if (!pw_appraiser_value(self->appraiser, state, &value, error)) {
        return false;
    }
    if (!pw_value_is_decisive(value)) {
        return true;
    }
    if (!(*found = pw_position_map_add(&self->nodes, state, error))) {
        return false;
    }
    (*found)->winner = pw_winning_side(game, state, value);
    (*found)->plies = value.plies;
    return true;
}

/* Schedules the parents that may feel it when `child` has been opened or closed at `plies`. */
static bool tell_parents(pw_corrections *self, const node *child, uint32_t plies, pw_error *error) {
    const pw_game *game = self->game;
    bool opened = child->plies == PW_NEVER;
    pw_move unmoves[PW_MOVES_MAX];
    int count = game->unmoves(game, child->mapped.state, unmoves);
    for (int i = 0; i < count; i++) {
        pw_state state;
        node *parent;
        memcpy(&state, child->mapped.state, game->state_size);
        game->unapply(game, &state, unmoves[i]);
        if (!find_node(self, &state, &parent, error)) {
            return false;
        }
        if (!parent || parent->barred || parent->winner != child->winner) {
            continue;
        }
        bool rested_on_child =
            game->turn(game, &state) != parent->winner || parent->plies == plies + 1;
        if (opened ? rested_on_child && !schedule(self, parent, parent->plies, error)
                   : parent->plies == PW_NEVER && !schedule(self, parent, plies + 1, error)) {
            return false;
        }
    }
    return true;
}

static bool reopen(pw_corrections *self, node *position, pw_error *error) {
    uint32_t plies = position->plies;
    position->plies = PW_NEVER;
    return plies == PW_NEVER || tell_parents(self, position, plies, error);
}

/* The value of a move from `state`, of which the table has said `move.value`. */
static pw_value corrected(const pw_corrections *self, const void *state, pw_move_value move) {
    pw_state child;
    pw_child(self->game, state, move.move, &child);
    const node *known = pw_position_map_find(&self->nodes, &child);
    return known ? pw_value_after(move.value.result, known->plies) : move.value;
}

/* Sets `plies` to the distance that the position's moves now give it. */
static bool reckon(pw_corrections *self, const node *position, uint32_t *plies, pw_error *error) {
    pw_analysis analysis;
    pw_error cause;
    *plies = position->plies;
    if (!pw_appraiser_look_up(self->appraiser, position->mapped.state, &analysis, &cause)) {
        return pw_is_out_of_reach(&cause, error);
    }
    pw_value best = {PW_LOSS, 0};
    for (int i = 0; i < analysis.count; i++) {
        pw_value value = corrected(self, position->mapped.state, analysis.moves[i]);
        best = pw_value_rank(value) > pw_value_rank(best) ? value : best;
    }
    *plies = best.result == analysis.value.result ? best.plies : PW_NEVER;
    return true;
}

static bool keep_appointment(pw_corrections *self, pw_error *error) {
    appointment now = take_next(self);
    node *position = now.position;
    uint32_t plies;
    if (position->barred || position->plies < now.plies) {
        return true;
    }
    if (!reckon(self, position, &plies, error)) {
        return false;
    }
    if (plies > now.plies) {
        return reopen(self, position, error) && schedule(self, position, plies, error);
    }
    bool was_open = position->plies == PW_NEVER;
    position->plies = plies;
    return !was_open || tell_parents(self, position, plies, error);
}

static bool bar_if_repeated(pw_corrections *self, const void *state, pw_error *error) {
    node *position = NULL;
    if (pw_history_occurrences(self->appraiser->history, state) >= 2 &&
        !find_node(self, state, &position, error)) {
        return false;
    }
    if (position) {
        position->barred = true;
    }
    return !position || reopen(self, position, error);
}

/* No distance that is less than this will change. */
static uint32_t next_due(const pw_corrections *self) {
    return self->count > 0 ? self->agenda[0].plies : PW_NEVER;
}

static void prove_what_is_final(const pw_corrections *self, pw_claims *claims) {
    const void *now = pw_history_now(self->appraiser->history);
    for (int i = 0; i < claims->analysis.count; i++) {
        pw_move_value *move = &claims->analysis.moves[i];
        pw_value value = claims->proven[i] ? move->value : corrected(self, now, *move);
        if (self->count == 0 || (pw_value_is_decisive(value) && value.plies <= next_due(self))) {
            move->value = value;
            claims->proven[i] = true;
        }
    }
}

/* Goes only as far as the claims need. What is left over waits for the next call. */
static bool correct(pw_corrections *self, pw_effort effort, pw_claims *claims, pw_error *error) {
    const pw_history *history = self->appraiser->history;
    int64_t last_lookup = self->appraiser->lookups + effort.lookups;
    bool ok = true;
    while (ok && self->plies_seen <= pw_history_plies(history)) {
        if (self->appraiser->lookups >= last_lookup) {
            return true;
        }
        ok = bar_if_repeated(self, pw_history_state(history, self->plies_seen++), error);
    }
    while (ok) {
        prove_what_is_final(self, claims);
        if (self->appraiser->lookups >= last_lookup || !pw_any_claim_is_wanted(claims, effort)) {
            break;
        }
        for (uint32_t due = next_due(self);
             ok && next_due(self) == due && self->appraiser->lookups < last_lookup;) {
            ok = keep_appointment(self, error);
        }
    }
    return ok;
}

bool pw_check_backward(pw_appraiser *appraiser, pw_effort effort, pw_claims *claims,
                       pw_error *error) {
    pw_corrections *self = appraiser->corrections;
    if (!self) {
        const pw_game *game = pw_history_game(appraiser->history);
        if (!(self = appraiser->corrections = pw_allocate(1, sizeof *self, error))) {
            return false;
        }
        *self = (pw_corrections){appraiser, game,
                                 .nodes = {game->state_size, .record_size = sizeof(node)}};
    }
    if (!correct(self, effort, claims, error)) {
        /* A step that was cut short cannot be taken up again. */
        pw_corrections_free(self);
        appraiser->corrections = NULL;
        return false;
    }
    return true;
}

void pw_corrections_free(pw_corrections *corrections) {
    if (corrections) {
        pw_position_map_release(&corrections->nodes);
        free(corrections->agenda);
        free(corrections);
    }
}
