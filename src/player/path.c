#include "player/path.h"

#include "base/error.h"

#include <stdlib.h>
#include <string.h>

#define XXH_INLINE_ALL
#include <xxhash.h>

static bool repeater_loses(const pw_path *path) {
    return path->game->repetition == PW_REPEATER_LOSES;
}

static pw_recurrence recurrence(pw_path *path, const pw_path_step *step) {
    int in_game = 0;
    int in_search = 0;
    for (int i = 0; i <= path->last; i++) {
        if (path->steps[i].key == step->key &&
            memcmp(path->steps[i].state, step->state, path->game->repetition_size) == 0) {
            in_game += i <= path->root;
            in_search += i >= path->root;
            path->circled = i;
        }
    }
    if (repeater_loses(path) ? in_game + in_search > 0 : in_game >= 2) {
        return PW_ENDS_GAME;
    }
    return in_search ? PW_CIRCLES : PW_GOES_ON;
}

pw_recurrence pw_path_push(pw_path *path, const void *state) {
    const pw_game *game = path->game;
    pw_path_step step = {.state = state, .key = XXH3_64bits(state, game->repetition_size)};
    uint16_t *seen = &path->filter[step.key % PW_PATH_FILTER_SIZE];
    bool searched = path->last >= path->root; /* the referee has passed the game's own steps */
    pw_recurrence found =
        searched && *seen && !game->acyclic ? recurrence(path, &step) : PW_GOES_ON;
    if (!game->acyclic) {
        const pw_path_step *previous = path->last >= 0 ? &path->steps[path->last] : &step;
        if (repeater_loses(path)) {
            step.tier = game->tier(game, state);
            step.context = (step.tier == previous->tier ? previous->context : 0) + step.key;
        } else {
            /* Only a second occurrence in the game itself bars a position. */
            bool barred = !searched && *seen && pw_history_occurrences(path->history, state) >= 2;
            step.context = previous->context + (barred ? step.key : 0);
        }
    }
    ++*seen;
    path->steps[++path->last] = step;
    return found;
}

void pw_path_pop(pw_path *path) {
    path->filter[path->steps[path->last--].key % PW_PATH_FILTER_SIZE]--;
}

bool pw_path_begin(pw_path *path, const pw_history *history, pw_error *error) {
    int plies = pw_history_plies(history);
    pw_path_step *steps = realloc(path->steps, ((size_t)plies + 1 + PW_LINE_MAX) * sizeof *steps);
    if (!steps) {
        return pw_fail(error, PW_ERROR_TOO_BIG, "out of memory");
    }
    path->game = pw_history_game(history);
    path->history = history;
    path->steps = steps;
    path->root = plies;
    path->last = -1;
    memset(path->filter, 0, sizeof path->filter);
    for (int ply = 0; ply <= plies; ply++) {
        pw_path_push(path, pw_history_state(history, ply));
    }
    return true;
}

void pw_path_release(pw_path *path) {
    free(path->steps);
    path->steps = NULL;
}
