/* Tiers and slots, as layout.h has them. */
#include "games/musketeers/layout.h"

static inline musketeers_triple triple_of(const musketeers_layout *layout,
                                          const musketeers *position) {
    return layout->triples[musketeers_triple_number(layout, position->pieces[MUSKETEERS])];
}

static uint32_t tier_of(const pw_game *game, const void *state) {
    const musketeers_layout *layout = game->data;
    uint32_t enemies = ((const musketeers *)state)->pieces[ENEMIES];
    return musketeers_tier(musketeers_count(layout, enemies), triple_of(layout, state).colour);
}

static int next_tiers(const pw_game *game, uint32_t tier, uint32_t *next) {
    (void)game;
    if (musketeers_tier_enemies(tier) == 0) {
        return 0;
    }
    next[0] = tier - 2;
    return 1;
}

static uint64_t tier_size(const pw_game *game, uint32_t tier) {
    return 2 * (uint64_t)musketeers_side_slots(game->data, tier) + SPARE_SLOTS;
}

/* Of the images of the enemies under some symmetries, the one in the first row and column. */
static musketeers_halves least_image(const musketeers_placement *placement, uint32_t enemies,
                                     unsigned symmetries) {
    uint32_t least = UINT32_MAX;
    for (; symmetries; symmetries &= symmetries - 1) {
        uint32_t image = pw_musketeers_image(enemies, __builtin_ctz(symmetries));
        musketeers_halves halves = musketeers_halves_of(placement, image);
        uint32_t row_first = halves << OUTER_SHIFT | halves >> OUTER_SHIFT;
        least = row_first < least ? row_first : least;
    }
    return least << OUTER_SHIFT | least >> OUTER_SHIFT;
}

static uint64_t index_of(const pw_game *game, const void *state) {
    const musketeers_layout *layout = game->data;
    const musketeers *position = state;
    musketeers_triple triple = triple_of(layout, position);
    if (!triple.symmetries) {
        return PW_NO_INDEX;
    }
    const musketeers_placement *placement = &layout->placements[triple.colour][triple.number];
    musketeers_halves halves =
        triple.symmetries == 1
            ? musketeers_halves_of(placement, position->pieces[ENEMIES])
            : least_image(placement, position->pieces[ENEMIES], triple.symmetries);
    unsigned inner = musketeers_half(halves, INNER);
    unsigned outer = musketeers_half(halves, OUTER);
    int enemies = layout->members[inner] + layout->members[outer];
    uint32_t sets = layout->choose[ENEMIES_MAX][enemies];
    uint32_t side_start =
        position->turn == ENEMIES ? 0 : layout->placement_count[triple.colour] * sets + SPARE_SLOTS;
    uint32_t columns = layout->choose[placement->size[OUTER]][layout->members[outer]];
    return side_start + triple.number * sets +
           musketeers_matrix_starts(layout, placement, enemies)[layout->members[inner]] +
           layout->rank[inner] * columns + layout->rank[outer];
}

static bool position_at(const pw_game *game, uint32_t tier, uint64_t index, void *state) {
    const musketeers_layout *layout = game->data;
    uint32_t side_slots = musketeers_side_slots(layout, tier);
    uint32_t turn = index < side_slots ? ENEMIES : MUSKETEERS;
    index -= turn == ENEMIES ? 0 : side_slots + SPARE_SLOTS;
    if (index >= side_slots) { /* a spare slot has wrapped round */
        return false;
    }
    int enemies = musketeers_tier_enemies(tier);
    uint32_t sets = layout->choose[ENEMIES_MAX][enemies];
    const musketeers_placement *placement =
        &layout->placements[musketeers_tier_colour(tier)][(uint32_t)index / sets];
    uint32_t slot = (uint32_t)index % sets;
    const uint32_t *starts = musketeers_matrix_starts(layout, placement, enemies);
    int inside = 0;
    while (starts[inside + 1] <= slot) {
        inside++;
    }
    slot -= starts[inside];
    uint32_t columns = layout->choose[placement->size[OUTER]][enemies - inside];
    unsigned inner = layout->subsets[inside][slot / columns];
    unsigned outer = layout->subsets[enemies - inside][slot % columns];
    uint32_t squares = musketeers_squares_of(placement, INNER, inner) |
                       musketeers_squares_of(placement, OUTER, outer);
    *(musketeers *)state = (musketeers){{placement->squares, squares}, turn};
    bool is_least =
        placement->symmetries == 1 ||
        least_image(placement, squares, placement->symmetries) == (outer << OUTER_SHIFT | inner);
    return is_least && game->outcome(game, state) == PW_UNDECIDED;
}

void pw_musketeers_set_index(pw_game *game) {
    game->revision = 1;
    game->tiers = TIERS;
    game->tier = tier_of;
    game->next_tiers = next_tiers;
    game->tier_size = tier_size;
    game->index = index_of;
    game->position_at = position_at;
}
