#include "games/pousse/index.h"

#include "base/error.h"

#include <stdlib.h>
#include <string.h>

static uint32_t empty_squares(const pw_game *game, const void *state) {
    const uint8_t *cells = state;
    uint32_t count = 0;
    for (int cell = 0; cell < pousse_cells(game); cell++) {
        count += cells[cell] == POUSSE_EMPTY;
    }
    return count;
}

static int next_tiers(const pw_game *game, uint32_t tier, uint32_t *next) {
    (void)game;
    if (tier == 0) {
        return 0;
    }
    next[0] = tier - 1;
    return 1;
}

static uint64_t tier_size(const pw_game *game, uint32_t tier) {
    const pousse_index *index = game->data;
    return (uint64_t)index->pattern_counts[tier] << (pousse_cells(game) - tier);
}

static uint64_t slot_of(const pw_game *game, const void *state) {
    const pousse_index *index = game->data;
    const uint8_t *cells = state;
    int piece = POUSSE_X + pousse_turn(game, state);
    unsigned pattern = 0;
    unsigned mine = 0;
    int filled = 0;
    for (int cell = 0; cell < pousse_cells(game); cell++) {
        pattern |= (unsigned)(cells[cell] != POUSSE_EMPTY) << cell;
        mine |= (unsigned)(cells[cell] == piece) << cell;
        filled += cells[cell] != POUSSE_EMPTY;
    }
    /* A pattern that is symmetric itself leaves a choice. */
    unsigned least = UINT16_MAX;
    for (unsigned ways = index->symmetries[pattern]; ways; ways &= ways - 1) {
        int symmetry = __builtin_ctz(ways);
        unsigned owners = pousse_gather(pousse_image(index, symmetry, mine),
                                        pousse_image(index, symmetry, pattern));
        least = owners < least ? owners : least;
    }
    return (uint64_t)index->ranks[pattern] << filled | least;
}

static bool position_at(const pw_game *game, uint32_t tier, uint64_t slot, void *state) {
    const pousse_index *index = game->data;
    uint8_t *cells = state;
    unsigned pattern = index->patterns[tier][slot >> (pousse_cells(game) - tier)];
    memset(state, 0, game->state_size);
    for (uint64_t owners = slot; pattern; pattern &= pattern - 1, owners >>= 1) {
        cells[__builtin_ctz(pattern)] = owners & 1 ? POUSSE_X : POUSSE_O;
    }
    return game->outcome(game, state) == PW_UNDECIDED && slot_of(game, state) == slot;
}

static void list_images(pousse_index *index, int size) {
    for (int symmetry = 0; symmetry < POUSSE_SYMMETRIES; symmetry++) {
        for (int cell = 0; cell < size * size; cell++) {
            uint16_t *images = index->images[symmetry][cell / 8];
            int bit = 1 << cell % 8;
            int image = 1 << pousse_image_of(size, cell, symmetry);
            for (int lower = 0; lower < bit; lower++) {
                images[bit | lower] = (uint16_t)(images[lower] | image);
            }
        }
    }
}

static void list_patterns(pousse_index *index, int cells) {
    /* The two quarter turns undo each other, and every other symmetry undoes itself. */
    static const int inverses[POUSSE_SYMMETRIES] = {0, 1, 2, 3, 4, 6, 5, 7};
    for (unsigned pattern = 0; pattern < 1U << cells; pattern++) {
        if (index->symmetries[pattern]) {
            continue;
        }
        int tier = cells - __builtin_popcount(pattern);
        int rank = index->pattern_counts[tier]++;
        index->patterns[tier][rank] = (uint16_t)pattern;
        for (int symmetry = 0; symmetry < POUSSE_SYMMETRIES; symmetry++) {
            unsigned image = pousse_image(index, symmetry, pattern);
            index->ranks[image] = (uint16_t)rank;
            index->symmetries[image] |= 1 << inverses[symmetry];
        }
    }
}

static void close_index(pw_game *game) {
    free(game->data);
}

/* Larger boards are numbered in base 3, in one tier. No machine solves them so; the index lets a
 * solver say that at once, where it would otherwise list positions until memory ran out. */

static uint64_t board_count(const pw_game *game, uint32_t tier) {
    (void)tier;
    uint64_t count = 1;
    for (int cell = 0; cell < pousse_cells(game); cell++) {
        if (__builtin_mul_overflow(count, 3, &count)) {
            return UINT64_MAX;
        }
    }
    return count;
}

static uint64_t board_number(const pw_game *game, const void *state) {
    static const uint8_t digits[2][3] = {{0, 1, 2}, {0, 2, 1}};
    if (board_count(game, 0) == UINT64_MAX) {
        return PW_NO_INDEX;
    }
    const uint8_t *cells = state;
    uint64_t number = 0;
    for (int cell = pousse_cells(game) - 1; cell >= 0; cell--) {
        number = number * 3 + digits[pousse_turn(game, state)][cells[cell]];
    }
    return number;
}

static bool board_at(const pw_game *game, uint32_t tier, uint64_t number, void *state) {
    uint8_t *cells = state;
    memset(state, 0, game->state_size);
    for (int cell = 0; cell < pousse_cells(game); cell++, number /= 3) {
        cells[cell] = (uint8_t)(number % 3);
    }
    return board_count(game, tier) != UINT64_MAX && game->outcome(game, state) == PW_UNDECIDED;
}

bool pw_pousse_add_index(pw_game *game, pw_error *error) {
    if (game->columns > POUSSE_SOLVED_SIZE_MAX) {
        game->tier_size = board_count;
        game->index = board_number;
        game->position_at = board_at;
        return true;
    }
    pousse_index *index = pw_allocate(1, sizeof *index, error);
    if (!index) {
        return false;
    }
    list_images(index, game->columns);
    list_patterns(index, pousse_cells(game));
    game->data = index;
    game->close = close_index;
    game->tiers = (uint32_t)pousse_cells(game) + 1;
    game->tier = empty_squares;
    game->next_tiers = next_tiers;
    game->tier_size = tier_size;
    game->index = slot_of;
    game->position_at = position_at;
    game->kernel = &pw_pousse_kernel;
    return true;
}
