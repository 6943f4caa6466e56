#include "base/i18n.h"
#include "games/musketeers/musketeers.h"

#include <stdlib.h>

static void start(const pw_game *game, void *state) {
    (void)game;
    musketeers *position = state;
    position->pieces[MUSKETEERS] = 1 << 4 | 1 << 12 | 1 << 20;
    position->pieces[ENEMIES] = BOARD & ~position->pieces[MUSKETEERS];
}

static int turn(const pw_game *game, const void *state) {
    (void)game;
    return (int)((const musketeers *)state)->turn;
}

static uint32_t empty_squares(const musketeers *position) {
    return BOARD & ~(position->pieces[MUSKETEERS] | position->pieces[ENEMIES]);
}

/* What the side to move may step onto. */
static uint32_t targets(const musketeers *position) {
    return position->turn == MUSKETEERS ? position->pieces[ENEMIES] : empty_squares(position);
}

static pw_result outcome(const pw_game *game, const void *state) {
    (void)game;
    const musketeers *position = state;
    if (musketeers_in_line(position->pieces[MUSKETEERS])) {
        return position->turn == ENEMIES ? PW_WIN : PW_LOSS;
    }
    if (musketeers_around(position->pieces[position->turn]) & targets(position)) {
        return PW_UNDECIDED;
    }
    return position->turn == MUSKETEERS ? PW_WIN : PW_LOSS;
}

static const char *ending(const pw_game *game, const void *state) {
    (void)game;
    const musketeers *position = state;
    if (musketeers_in_line(position->pieces[MUSKETEERS])) {
        return N_("the musketeers stand in a line");
    }
    return position->turn == MUSKETEERS ? N_("no musketeer can move") : N_("no enemy can move");
}

/* Every step from one set to the other, ordered by source and then by target. */
static int list_steps(uint32_t sources, uint32_t onto, pw_move *moves) {
    int count = 0;
    for (sources &= musketeers_around(onto); sources; sources &= sources - 1) {
        for (uint32_t rest = musketeers_around(sources & -sources) & onto; rest; rest &= rest - 1) {
            moves[count++] = musketeers_move(__builtin_ctz(sources), __builtin_ctz(rest));
        }
    }
    return count;
}

static int list_moves(const pw_game *game, const void *state, pw_move *moves) {
    (void)game;
    const musketeers *position = state;
    return list_steps(position->pieces[position->turn], targets(position), moves);
}

static void apply(const pw_game *game, void *state, pw_move move) {
    (void)game;
    musketeers *position = state;
    uint32_t to = 1U << musketeers_to(move);
    position->pieces[position->turn] ^= 1U << musketeers_from(move) | to;
    position->turn ^= 1;
    position->pieces[position->turn] &= ~to;
}

static void unapply(const pw_game *game, void *state, pw_move unmove) {
    (void)game;
    musketeers *position = state;
    uint32_t to = 1U << musketeers_to(unmove);
    position->turn ^= 1;
    position->pieces[position->turn] ^= 1U << musketeers_from(unmove) | to;
    if (position->turn == MUSKETEERS) {
        position->pieces[ENEMIES] |= to;
    }
}

static int list_unmoves(const pw_game *game, const void *state, pw_move *unmoves) {
    const musketeers *position = state;
    int steps = list_steps(empty_squares(position), position->pieces[!position->turn], unmoves);
    int count = 0;
    for (int i = 0; i < steps; i++) {
        musketeers before = *position;
        unapply(game, &before, unmoves[i]);
        if (!musketeers_in_line(before.pieces[MUSKETEERS])) {
            unmoves[count++] = unmoves[i];
        }
    }
    return count;
}

/* Exchanges the bits in `mask` with those `distance` above them. */
static uint32_t swapped(uint32_t squares, uint32_t mask, int distance) {
    uint32_t differing = (squares ^ squares >> distance) & mask;
    return squares ^ differing ^ differing << distance;
}

uint32_t pw_musketeers_image(uint32_t squares, int symmetry) {
    if (symmetry & 1) { /* left for right */
        squares = swapped(swapped(squares, FILE_A, 4), FILE_A << 1, 2);
    }
    if (symmetry & 2) { /* top for bottom */
        squares = swapped(swapped(squares, ROW_1, 4 * SIDE), ROW_1 << SIDE, 2 * SIDE);
    }
    if (symmetry & 4) { /* rows for columns, a diagonal at a time */
        squares = swapped(swapped(squares, 0x82082, 4), 0x4104, 8);
        squares = swapped(swapped(squares, 0x208, 12), 0x10, 16);
    }
    return squares;
}

static void transform(const pw_game *game, const void *state, int symmetry, void *image) {
    (void)game;
    const musketeers *position = state;
    *(musketeers *)image = (musketeers){{pw_musketeers_image(position->pieces[0], symmetry),
                                         pw_musketeers_image(position->pieces[1], symmetry)},
                                        position->turn};
}

/* The musketeers want to be many steps from any line, with few enemies to draw them there. */
static int evaluate(const pw_game *game, const void *state) {
    (void)game;
    const musketeers *position = state;
    div_t at[3];
    uint32_t rest = position->pieces[MUSKETEERS];
    for (int i = 0; i < 3; i++, rest &= rest - 1) {
        at[i] = div(__builtin_ctz(rest), SIDE);
    }
    int height = at[2].quot - at[0].quot;
    int width =
        (abs(at[0].rem - at[1].rem) + abs(at[1].rem - at[2].rem) + abs(at[2].rem - at[0].rem)) / 2;
    int score = 100 * (height < width ? height : width) + 30 * (height + width) -
                20 * __builtin_popcount(position->pieces[ENEMIES]) - 200;
    return position->turn == MUSKETEERS ? score : -score;
}

void pw_musketeers_set_rules(pw_game *game) {
    game->state_size = sizeof(musketeers);
    game->start = start;
    game->turn = turn;
    game->outcome = outcome;
    game->ending = ending;
    game->moves = list_moves;
    game->apply = apply;
    game->acyclic = true;
    game->alternates = true;
    game->symmetries = SYMMETRIES;
    game->transform = transform;
    game->unmoves = list_unmoves;
    game->unapply = unapply;
    game->evaluate = evaluate;
}
