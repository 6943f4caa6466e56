/* Corrects the table by working back from the barred positions. Few wins rest on most positions, so
 * the corrections mostly soon die out, and then every value is exact, however far from the end.
 *
 * It is a retrograde analysis in order of distance. A position is looked at when its distance comes
 * up. If its moves no longer bear that out it is reopened, and closed at the distance that they do.
 * Those still open at the end are draws. */
#include "analysis/appraiser.h"

#include "base/array.h"
#include "base/error.h"
#include "base/set.h"

#include <stdlib.h>
#include <string.h>

/* A position that the table gives to one side. */
typedef struct node {
    int winner;
    uint32_t plies; /* to that side's win; PW_NEVER while it is open */
    uint32_t due;   /* the distance of its latest entry in the agenda */
    bool barred;
} node;

typedef struct appointment {
    uint32_t plies, position;
} appointment;

struct pw_corrections {
    pw_appraiser *appraiser;
    const pw_game *game;
    pw_set positions;
    PW_ARRAY(node) nodes;         /* by the position's number */
    PW_ARRAY(appointment) agenda; /* a heap, the least distance first */
    int plies_seen;
};

static bool schedule(pw_corrections *self, uint32_t position, uint32_t plies, pw_error *error) {
    if (plies == PW_NEVER || plies == self->nodes.at[position].due) {
        return true;
    }
    if (!pw_array_reserve(&self->agenda, 1, error)) {
        return false;
    }
    appointment *heap = self->agenda.at;
    size_t place = self->agenda.count++;
    for (; place > 0 && heap[(place - 1) / 2].plies > plies; place = (place - 1) / 2) {
        heap[place] = heap[(place - 1) / 2];
    }
    heap[place] = (appointment){plies, position};
    self->nodes.at[position].due = plies;
    return true;
}

static appointment take_next(pw_corrections *self) {
    appointment *heap = self->agenda.at;
    appointment first = heap[0];
    appointment last = heap[--self->agenda.count];
    size_t place = 0;
    for (size_t child = 1; child < self->agenda.count; child = 2 * place + 1) {
        child += child + 1 < self->agenda.count && heap[child + 1].plies < heap[child].plies;
        if (heap[child].plies >= last.plies) {
            break;
        }
        heap[place] = heap[child];
        place = child;
    }
    heap[place] = last;
    return first;
}

/* Sets `found` to the position's number, or PW_NOT_IN_SET if it has no winner or cannot come. */
static bool find_node(pw_corrections *self, const void *state, uint32_t *found, pw_error *error) {
    const pw_game *game = self->game;
    *found = PW_NOT_IN_SET;
    if (game->tier(game, state) > game->tier(game, pw_history_now(self->appraiser->history)) ||
        (*found = pw_set_find(&self->positions, state)) != PW_NOT_IN_SET) {
        return true;
    }
    pw_value value;
    if (!pw_appraiser_value(self->appraiser, state, &value, error)) {
        return false;
    }
    if (!pw_value_is_decisive(value)) {
        return true;
    }
    if (!pw_array_reserve(&self->nodes, 1, error) ||
        (*found = pw_set_add(&self->positions, state, error)) == PW_NOT_IN_SET) {
        return false;
    }
    self->nodes.at[self->nodes.count++] =
        (node){pw_winning_side(game, state, value), .plies = value.plies};
    return true;
}

static void *load(const pw_corrections *self, uint32_t position, pw_state *state) {
    return memcpy(state, pw_set_key(&self->positions, position), self->game->state_size);
}

/* Schedules the parents that may feel it when a position has been opened or closed at `plies`. */
static bool tell_parents(pw_corrections *self, uint32_t position, uint32_t plies, pw_error *error) {
    const pw_game *game = self->game;
    node child = self->nodes.at[position];
    bool opened = child.plies == PW_NEVER;
    pw_state state;
    pw_move unmoves[PW_MOVES_MAX];
    int count = game->unmoves(game, load(self, position, &state), unmoves);
    for (int i = 0; i < count; i++) {
        uint32_t found;
        game->unapply(game, load(self, position, &state), unmoves[i]);
        if (!find_node(self, &state, &found, error)) {
            return false;
        }
        const node *parent = found == PW_NOT_IN_SET ? NULL : &self->nodes.at[found];
        if (!parent || parent->barred || parent->winner != child.winner) {
            continue;
        }
        bool rested_on_child =
            game->turn(game, &state) != parent->winner || parent->plies == plies + 1;
        if (opened ? rested_on_child && !schedule(self, found, parent->plies, error)
                   : parent->plies == PW_NEVER && !schedule(self, found, plies + 1, error)) {
            return false;
        }
    }
    return true;
}

static bool reopen(pw_corrections *self, uint32_t position, pw_error *error) {
    uint32_t plies = self->nodes.at[position].plies;
    self->nodes.at[position].plies = PW_NEVER;
    return plies == PW_NEVER || tell_parents(self, position, plies, error);
}

/* The value of a move from `state`, of which the table has said `move.value`. */
static pw_value corrected(const pw_corrections *self, const void *state, pw_move_value move) {
    pw_state child;
    pw_child(self->game, state, move.move, &child);
    uint32_t known = pw_set_find(&self->positions, &child);
    return known == PW_NOT_IN_SET ? move.value
                                  : pw_value_after(move.value.result, self->nodes.at[known].plies);
}

/* Sets `plies` to the distance that the position's moves now give it. */
static bool reckon(pw_corrections *self, uint32_t position, uint32_t *plies, pw_error *error) {
    pw_state state;
    pw_analysis analysis;
    pw_error cause;
    *plies = self->nodes.at[position].plies;
    if (!pw_appraiser_look_up(self->appraiser, load(self, position, &state), &analysis, &cause)) {
        return pw_is_only_missing(&cause, error);
    }
    pw_value best = {PW_LOSS, 0};
    for (int i = 0; i < analysis.count; i++) {
        pw_value value = corrected(self, &state, analysis.moves[i]);
        best = pw_value_rank(value) > pw_value_rank(best) ? value : best;
    }
    *plies = best.result == analysis.value.result ? best.plies : PW_NEVER;
    return true;
}

static bool keep_appointment(pw_corrections *self, pw_error *error) {
    appointment now = take_next(self);
    node *here = &self->nodes.at[now.position];
    uint32_t plies;
    here->due = 0;
    if (here->barred || here->plies < now.plies) {
        return true;
    }
    if (!reckon(self, now.position, &plies, error)) {
        return false;
    }
    if (plies > now.plies) {
        return reopen(self, now.position, error) && schedule(self, now.position, plies, error);
    }
    bool was_open = here->plies == PW_NEVER;
    here->plies = plies;
    return !was_open || tell_parents(self, now.position, plies, error);
}

static bool bar_if_repeated(pw_corrections *self, const void *state, pw_error *error) {
    uint32_t position = PW_NOT_IN_SET;
    bool ok = pw_history_occurrences(self->appraiser->history, state) < 2 ||
              find_node(self, state, &position, error);
    if (position == PW_NOT_IN_SET) {
        return ok;
    }
    self->nodes.at[position].barred = true;
    return reopen(self, position, error);
}

/* No distance that is less than this will change. */
static uint32_t next_due(const pw_corrections *self) {
    return self->agenda.count > 0 ? self->agenda.at[0].plies : PW_NEVER;
}

static void prove_what_is_final(const pw_corrections *self, pw_appraisal *claims) {
    const void *now = pw_history_now(self->appraiser->history);
    for (int i = 0; i < claims->analysis.count; i++) {
        pw_move_value *move = &claims->analysis.moves[i];
        pw_value value = claims->move_proven[i] ? move->value : corrected(self, now, *move);
        if (self->agenda.count == 0 ||
            (pw_value_is_decisive(value) && value.plies <= next_due(self))) {
            move->value = value;
            claims->move_proven[i] = true;
        }
    }
}

/* Goes only as far as the claims need. What is left over waits for the next call. */
static bool correct(pw_corrections *self, pw_effort effort, pw_appraisal *claims, pw_error *error) {
    const pw_history *history = self->appraiser->history;
    int64_t last_lookup = self->appraiser->lookups + effort.lookups;
    bool ok = true;
    while (ok && self->plies_seen <= pw_history_plies(history)) {
        if (!pw_appraiser_may_look(self->appraiser, last_lookup)) {
            return true;
        }
        ok = bar_if_repeated(self, pw_history_state(history, self->plies_seen++), error);
    }
    while (ok) {
        prove_what_is_final(self, claims);
        if (!pw_appraiser_may_look(self->appraiser, last_lookup) ||
            !pw_any_claim_is_wanted(claims, effort)) {
            break;
        }
        for (uint32_t due = next_due(self);
             ok && next_due(self) == due && pw_appraiser_may_look(self->appraiser, last_lookup);) {
            ok = keep_appointment(self, error);
        }
    }
    return ok;
}

bool pw_check_backward(pw_appraiser *appraiser, pw_effort effort, pw_appraisal *claims,
                       pw_error *error) {
    pw_corrections *self = appraiser->corrections;
    if (!self) {
        const pw_game *game = pw_history_game(appraiser->history);
        if (!(self = appraiser->corrections = pw_allocate(1, sizeof *self, error))) {
            return false;
        }
        *self = (pw_corrections){appraiser, game, .positions.key_size = game->state_size};
    }
    if (!pw_array_reserve(&self->nodes, 1, error) || !correct(self, effort, claims, error)) {
        /* A step that was cut short cannot be taken up again. */
        pw_corrections_free(self);
        appraiser->corrections = NULL;
        return false;
    }
    return true;
}

void pw_corrections_free(pw_corrections *corrections) {
    if (corrections) {
        pw_set_release(&corrections->positions);
        free(corrections->nodes.at);
        free(corrections->agenda.at);
        free(corrections);
    }
}
