/* Kalah: a game with extra turns. They need no declaring: `apply` just leaves the turn as it is.
 *
 *     cc -O2 -shared -fPIC kalah.c -o kalah.so
 *     plywise probe ./kalah.so:3x3 start        (3 pits a side, of 3 seeds each)
 *
 * A position is the side to move, then South's pits and store, then North's, in the order of
 * sowing: "S 3 3 3 0 / 3 3 3 0". A move is the letter of one of the mover's pits, from a. */
#include <plywise/plugin.h>
#include <stdio.h>
#include <stdlib.h>

enum { PITS_MAX = 6, SEEDS_MAX = 2 * PITS_MAX * PITS_MAX };

/* Bytes alone, so that there is no padding. A side's store follows its last pit. */
typedef struct kalah {
    uint8_t turn, holes[2][PITS_MAX + 1];
} kalah;

static int pits(const pw_game *game) {
    return game->columns;
}

static int seeds_a_pit(const pw_game *game) {
    return game->rows;
}

static int seeds_in(const uint8_t *holes, int count) {
    int seeds = 0;
    for (int hole = 0; hole < count; hole++) {
        seeds += holes[hole];
    }
    return seeds;
}

static void start(const pw_game *game, void *state) {
    kalah *now = state;
    for (int pit = 0; pit < pits(game); pit++) {
        now->holes[0][pit] = now->holes[1][pit] = (uint8_t)seeds_a_pit(game);
    }
}

static int turn(const pw_game *game, const void *state) {
    (void)game;
    return ((const kalah *)state)->turn;
}

static pw_result outcome(const pw_game *game, const void *state) {
    const kalah *now = state;
    const uint8_t *mine = now->holes[now->turn], *theirs = now->holes[!now->turn];
    if (seeds_in(mine, pits(game)) && seeds_in(theirs, pits(game))) {
        return PW_UNDECIDED;
    }
    int lead = seeds_in(mine, pits(game) + 1) - seeds_in(theirs, pits(game) + 1);
    return lead > 0 ? PW_WIN : lead < 0 ? PW_LOSS : PW_DRAW;
}

static const char *ending(const pw_game *game, const void *state) {
    (void)game, (void)state;
    return "a row is empty, and the seeds are counted";
}

static int list_moves(const pw_game *game, const void *state, pw_move *moves) {
    const kalah *now = state;
    int count = 0;
    for (int pit = 0; pit < pits(game); pit++) {
        if (now->holes[now->turn][pit]) {
            moves[count++] = (pw_move)pit;
        }
    }
    return count;
}

static void apply(const pw_game *game, void *state, pw_move move) {
    kalah *now = state;
    int store = pits(game), mover = now->turn, side = mover, hole = (int)move;
    int in_hand = now->holes[side][hole];
    now->holes[side][hole] = 0;
    for (; in_hand > 0; in_hand--) {
        int last_hole = side == mover ? store : store - 1;
        side = hole == last_hole ? !side : side;
        hole = hole == last_hole ? 0 : hole + 1;
        now->holes[side][hole]++;
    }
    if (hole == store) {
        return; /* the extra turn */
    }
    uint8_t *last = &now->holes[side][hole], *opposite = &now->holes[!side][store - 1 - hole];
    if (side == mover && *last == 1 && *opposite) {
        now->holes[mover][store] += *last + *opposite;
        *last = *opposite = 0;
    }
    now->turn = !mover;
}

static bool read_side(const pw_game *game, const char **text, uint8_t *holes) {
    for (int hole = 0; hole <= pits(game); hole++) {
        char *end;
        long seeds = strtol(*text, &end, 10);
        if (end == *text || seeds < 0 || seeds > SEEDS_MAX) {
            return false;
        }
        holes[hole] = (uint8_t)seeds;
        *text = end + (*end == ' ');
    }
    return true;
}

static bool parse(const pw_game *game, const char *text, void *state, pw_error *error) {
    kalah *now = state;
    now->turn = *text == 'N' || *text == 'n';
    bool has_side = now->turn || *text == 'S' || *text == 's';
    text += has_side;
    if (!has_side || !read_side(game, &text, now->holes[0]) || *text++ != '/' ||
        !read_side(game, &text, now->holes[1]) || *text) {
        return pw_fail(error, PW_ERROR_INPUT,
                       "a position is S or N, South's %d pits and store, a slash, and North's",
                       pits(game));
    }
    int seeds = seeds_in(now->holes[0], pits(game) + 1) + seeds_in(now->holes[1], pits(game) + 1);
    int wanted = 2 * pits(game) * seeds_a_pit(game);
    return seeds == wanted ||
           pw_fail(error, PW_ERROR_INPUT, "the game has %d seeds, not %d", wanted, seeds);
}

static void format(const pw_game *game, const void *state, char *text) {
    const kalah *now = state;
    int length = snprintf(text, PW_POSITION_TEXT_MAX, "%c", now->turn ? 'N' : 'S');
    for (int side = 0; side < 2; side++) {
        for (int hole = 0; hole <= pits(game); hole++) {
            length += snprintf(text + length, (size_t)(PW_POSITION_TEXT_MAX - length), "%s %d",
                               side == 1 && hole == 0 ? " /" : "", now->holes[side][hole]);
        }
    }
}

static void move_name(const pw_game *game, const void *state, pw_move move, char *text) {
    (void)game, (void)state;
    snprintf(text, PW_MOVE_TEXT_MAX, "%c", 'a' + move);
}

static int evaluate(const pw_game *game, const void *state) {
    const kalah *now = state;
    return 100 * (now->holes[now->turn][pits(game)] - now->holes[!now->turn][pits(game)]);
}

static bool setup(pw_game *game, const char *variant, pw_error *error) {
    *game = (pw_game){
        .state_size = sizeof(kalah),
        .start = start,
        .turn = turn,
        .outcome = outcome,
        .moves = list_moves,
        .apply = apply,
        .parse = parse,
        .format = format,
        .move_name = move_name,
        .columns = 3,
        .rows = 3,
        .title = "Kalah",
        .rules = "Sow the seeds of one of your pits onward, one to a hole, into your own store but "
                 "not the other's. A last seed in your store gives you another move. A last seed "
                 "in an empty pit of yours takes the seeds opposite, if there are any, to your "
                 "store. When a row is empty, whoever has more seeds wins.",
        .sides = {"South", "North"},
        .ending = ending,
        .acyclic = true, /* seeds only move toward the stores */
        .evaluate = evaluate,
    };
    return pw_grid_size(variant, 1, PITS_MAX, &game->columns, &game->rows, error);
}

PW_PLUGIN(setup);
