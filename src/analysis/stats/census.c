/* Adding up positions. */
#include "analysis/stats/stats.h"

#include "base/error.h"

#include <stdlib.h>
#include <string.h>

pw_census *pw_census_new(pw_error *error) {
    return pw_allocate(1, sizeof(pw_census), error);
}

void pw_census_free(pw_census *census) {
    if (census) {
        free(census->by_plies);
        free(census);
    }
}

pw_census_entry pw_census_entry_of(const pw_game *game, const void *state, pw_value value,
                                   uint32_t weight) {
    pw_move moves[PW_MOVES_MAX];
    return (pw_census_entry){value, (uint16_t)pw_moves(game, state, moves),
                             (uint8_t)game->turn(game, state), weight};
}

static bool make_room(pw_census *census, uint32_t plies, pw_error *error) {
    if (plies < census->distances) {
        return true;
    }
    size_t distances = 2 * (size_t)plies + 1;
    uint64_t(*wider)[2] = pw_allocate(distances, sizeof *wider, error);
    if (!wider) {
        return false;
    }
    if (census->by_plies) {
        memcpy(wider, census->by_plies, census->distances * sizeof *wider);
    }
    free(census->by_plies);
    census->by_plies = wider;
    census->distances = (uint32_t)distances;
    return true;
}

bool pw_census_add(pw_census *census, pw_census_entry entry, pw_error *error) {
    if (entry.weight == 0) {
        return true;
    }
    if (pw_value_is_decisive(entry.value)) {
        if (!make_room(census, entry.value.plies, error)) {
            return false;
        }
        bool lost = entry.value.result == PW_LOSS;
        census->by_plies[entry.value.plies][lost] += entry.weight;
        census->won_by[entry.side != lost] += entry.weight;
    }
    census->positions += entry.weight;
    census->results[entry.value.result] += entry.weight;
    census->moves += (uint64_t)entry.moves * entry.weight;
    if (entry.moves == 0) {
        census->ended += entry.weight;
    } else if (entry.moves < census->fewest_moves || census->fewest_moves == 0) {
        census->fewest_moves = entry.moves;
    }
    census->most_moves = entry.moves > census->most_moves ? entry.moves : census->most_moves;
    return true;
}

bool pw_census_is_deep(const pw_census *census, pw_value value) {
    const pw_deepest *deepest = &census->deepest[value.result == PW_LOSS];
    return pw_value_is_decisive(value) &&
           value.plies >
               (deepest->count == PW_DEEPEST_KEPT ? deepest->plies[deepest->count - 1] : 0);
}

void pw_census_offer(pw_census *census, const pw_game *game, const void *state, pw_value value) {
    if (!pw_census_is_deep(census, value)) {
        return;
    }
    pw_deepest *deepest = &census->deepest[value.result == PW_LOSS];
    pw_state canonical = {0};
    pw_canonical(game, state, &canonical);
    int place = 0;
    for (; place < deepest->count && deepest->plies[place] >= value.plies; place++) {
        pw_state kept;
        if (deepest->plies[place] == value.plies) {
            pw_canonical(game, &deepest->states[place], &kept);
            if (memcmp(&kept, &canonical, game->state_size) == 0) {
                return;
            }
        }
    }
    deepest->count += deepest->count < PW_DEEPEST_KEPT;
    for (int i = deepest->count - 1; i > place; i--) {
        deepest->plies[i] = deepest->plies[i - 1];
        deepest->states[i] = deepest->states[i - 1];
    }
    deepest->plies[place] = value.plies;
    memcpy(&deepest->states[place], state, game->state_size);
}
