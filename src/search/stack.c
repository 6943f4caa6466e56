#include "search/stack.h"

#include "base/error.h"

#include <stdlib.h>
#include <string.h>

#define XXH_INLINE_ALL
#include <xxhash.h>

static bool repeater_loses(const pw_stack *stack) {
    return stack->game->repetition == PW_REPEATER_LOSES;
}

static pw_recurrence recurrence(pw_stack *stack, const pw_stack_step *step) {
    int in_game = 0;
    int in_search = 0;
    for (int i = 0; i <= stack->last; i++) {
        if (stack->steps[i].key == step->key &&
            memcmp(stack->steps[i].state, step->state, stack->game->repetition_size) == 0) {
            in_game += i <= stack->root;
            in_search += i >= stack->root;
            stack->circled = i;
        }
    }
    if (repeater_loses(stack) ? in_game + in_search > 0 : in_game >= 2) {
        return PW_ENDS_GAME;
    }
    return in_search ? PW_CIRCLES : PW_GOES_ON;
}

pw_recurrence pw_stack_push(pw_stack *stack, const void *state) {
    const pw_game *game = stack->game;
    pw_stack_step step = {.state = state, .key = XXH3_64bits(state, game->repetition_size)};
    uint16_t *seen = &stack->filter[step.key % PW_STACK_FILTER_SIZE];
    bool searched = stack->last >= stack->root; /* the referee has passed the game's own steps */
    pw_recurrence found =
        searched && *seen && !game->acyclic ? recurrence(stack, &step) : PW_GOES_ON;
    if (!game->acyclic) {
        const pw_stack_step *previous = stack->last >= 0 ? &stack->steps[stack->last] : &step;
        if (repeater_loses(stack)) {
            step.tier = game->tier(game, state);
            step.context = (step.tier == previous->tier ? previous->context : 0) + step.key;
        } else {
            /* Only a second occurrence in the game itself bars a position. */
            bool barred = !searched && *seen && pw_history_occurrences(stack->history, state) >= 2;
            step.context = previous->context + (barred ? step.key : 0);
        }
    }
    ++*seen;
    stack->steps[++stack->last] = step;
    return found;
}

void pw_stack_pop(pw_stack *stack) {
    stack->filter[stack->steps[stack->last--].key % PW_STACK_FILTER_SIZE]--;
}

bool pw_stack_begin(pw_stack *stack, const pw_history *history, pw_error *error) {
    int plies = pw_history_plies(history);
    pw_stack_step *steps = realloc(stack->steps, ((size_t)plies + 1 + PW_LINE_MAX) * sizeof *steps);
    if (!steps) {
        return pw_fail(error, PW_ERROR_TOO_BIG, "out of memory");
    }
    stack->game = pw_history_game(history);
    stack->history = history;
    stack->steps = steps;
    stack->root = plies;
    stack->last = -1;
    memset(stack->filter, 0, sizeof stack->filter);
    for (int ply = 0; ply <= plies; ply++) {
        pw_stack_push(stack, pw_history_state(history, ply));
    }
    return true;
}
