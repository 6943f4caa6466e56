#include "support/maze.h"

#include "base/random.h"
#include "support/support.h"

#include <stdio.h>

enum { DOORS_MAX = 4, ENTRIES_MAX = 32, TIERS = 6, CORRIDOR = 300 };

enum { WON = 1 << 30 };

/* A door is the state that it leads to from the room's plain image. */
typedef struct room {
    int door_count, entry_count;
    uint32_t doors[DOORS_MAX], entries[ENTRIES_MAX];
    int side;
    pw_result outcome;
    int score; /* WON less the plies for a win, its negative for a loss, 0 for a draw */
    bool reachable;
} room;

typedef struct maze {
    unsigned hints;
    uint32_t size, tier_rooms;
    room rooms[];
} maze;

static const maze *maze_of(const pw_game *game) {
    return game->data;
}

static uint32_t number(const void *state) {
    return *(const uint32_t *)state;
}

static const room *room_of(const pw_game *game, const void *state) {
    return &maze_of(game)->rooms[number(state) / 2];
}

static void start(const pw_game *game, void *state) {
    *(uint32_t *)state = 2 * (maze_of(game)->size - 1);
}

static int turn(const pw_game *game, const void *state) {
    return room_of(game, state)->side;
}

static pw_result outcome(const pw_game *game, const void *state) {
    return room_of(game, state)->outcome;
}

static int list(const uint32_t *doors, int count, const void *state, pw_move *moves) {
    for (int i = 0; i < count; i++) {
        moves[i] = doors[i] ^ number(state) % 2;
    }
    return count;
}

static int list_moves(const pw_game *game, const void *state, pw_move *moves) {
    return list(room_of(game, state)->doors, room_of(game, state)->door_count, state, moves);
}

static int list_unmoves(const pw_game *game, const void *state, pw_move *moves) {
    return list(room_of(game, state)->entries, room_of(game, state)->entry_count, state, moves);
}

static void go(const pw_game *game, void *state, pw_move move) {
    (void)game;
    *(uint32_t *)state = move;
}

static bool parse(const pw_game *game, const char *text, void *state, pw_error *error) {
    (void)error;
    go(game, state, (pw_move)strtoul(text, NULL, 10));
    return true;
}

static void move_name(const pw_game *game, const void *state, pw_move move, char *text) {
    (void)game, (void)state;
    snprintf(text, PW_MOVE_TEXT_MAX, "%u", move);
}

static void format(const pw_game *game, const void *state, char *text) {
    move_name(game, state, number(state), text);
}

static void transform(const pw_game *game, const void *state, int symmetry, void *image) {
    go(game, image, number(state) ^ (uint32_t)symmetry);
}

static uint32_t tier(const pw_game *game, const void *state) {
    return number(state) / 2 / maze_of(game)->tier_rooms;
}

static int next_tiers(const pw_game *game, uint32_t from, uint32_t *next) {
    (void)game;
    for (uint32_t lower = 0; lower < from; lower++) {
        next[lower] = lower;
    }
    return (int)from;
}

static uint32_t folding(const pw_game *game) {
    return maze_of(game)->hints & MAZE_FOLDED ? 2 : 1;
}

static uint64_t tier_size(const pw_game *game, uint32_t which) {
    (void)which;
    return 2 * maze_of(game)->tier_rooms / folding(game);
}

static bool is_gap(const pw_game *game, const void *state) {
    return maze_of(game)->hints & MAZE_GAPS && !room_of(game, state)->reachable &&
           number(state) / 2 % 13 == 0;
}

static uint64_t index_of(const pw_game *game, const void *state) {
    if (is_gap(game, state)) {
        return PW_NO_INDEX;
    }
    return number(state) % (2 * maze_of(game)->tier_rooms) / folding(game);
}

static bool position_at(const pw_game *game, uint32_t which, uint64_t slot, void *state) {
    go(game, state, (pw_move)(2 * which * maze_of(game)->tier_rooms + slot * folding(game)));
    return number(state) / 2 < maze_of(game)->size && !is_gap(game, state);
}

static bool shortcut(const pw_game *game, const void *state, pw_value *value) {
    *value = maze_value(game, number(state) / 2);
    return number(state) / 2 % 7 == 3;
}

static void close_game(pw_game *game) {
    free(game->data);
}

static bool setup(pw_game *game, const char *variant, pw_error *error) {
    char *rest;
    uint32_t size = (uint32_t)strtoul(variant, &rest, 10);
    unsigned hints = (unsigned)strtoul(rest + 1, NULL, 10);
    uint32_t tiers = hints & MAZE_TIERS ? TIERS : 1;
    maze *made = calloc(1, sizeof *made + size * sizeof(room));
    if (!made) {
        return pw_fail(error, PW_ERROR_TOO_BIG, "out of memory");
    }
    *made = (maze){hints, size, (size + tiers - 1) / tiers};
    for (uint32_t i = 0; i < size; i++) {
        made->rooms[i].side = (int)(i % 2);
    }
    *game = (pw_game){
        "maze",
        sizeof(uint32_t),
        start,
        turn,
        outcome,
        list_moves,
        go,
        parse,
        format,
        move_name,
        .data = made,
        .close = close_game,
        .acyclic = hints & MAZE_ACYCLIC,
        .symmetries = hints & MAZE_SYMMETRY ? 2 : 1,
        .transform = transform,
        .tiers = tiers,
        .tier = tier,
        .next_tiers = next_tiers,
        .tier_size = tier_size,
        .index = hints & MAZE_INDEX ? index_of : NULL,
        .position_at = position_at,
        .shortcut = hints & MAZE_SHORTCUTS ? shortcut : NULL,
        .unmoves = hints & MAZE_UNMOVES ? list_unmoves : NULL,
        .unapply = go,
    };
    return true;
}

static pw_game *open_maze(uint32_t rooms, unsigned hints) {
    char variant[32];
    pw_error error;
    snprintf(variant, sizeof variant, "%u,%u", rooms, hints);
    pw_game *game = pw_game_create(setup, variant, &error);
    require_ok(game);
    return game;
}

static void add_door(maze *self, uint32_t from, uint32_t to, bool flips) {
    room *source = &self->rooms[from], *target = &self->rooms[to];
    for (int i = 0; i < source->door_count; i++) {
        if (source->doors[i] / 2 == to) {
            return;
        }
    }
    require(target->entry_count < ENTRIES_MAX);
    source->doors[source->door_count++] = 2 * to + flips;
    target->entries[target->entry_count++] = 2 * from + flips;
}

static int door_score(const room *from, const room *to) {
    int score = to->side == from->side ? to->score : -to->score;
    return score - (score > 0) + (score < 0);
}

/* Minimax: gives every room the score of its best door, over and over, until nothing changes. */
static void work_out(maze *self) {
    self->rooms[self->size - 1].reachable = true;
    for (bool changed = true; changed;) {
        changed = false;
        for (room *each = self->rooms; each < self->rooms + self->size; each++) {
            int best = each->outcome == PW_WIN ? WON : each->outcome == PW_DRAW ? 0 : -WON;
            for (int i = 0; i < each->door_count; i++) {
                room *next = &self->rooms[each->doors[i] / 2];
                best = door_score(each, next) > best ? door_score(each, next) : best;
                changed |= each->reachable && !next->reachable;
                next->reachable |= each->reachable;
            }
            changed |= best != each->score;
            each->score = best;
        }
    }
}

static void add_random_doors(maze *self, uint32_t from, pw_random *random) {
    bool acyclic = self->hints & MAZE_ACYCLIC;
    uint32_t end = acyclic ? from : (from / self->tier_rooms + 1) * self->tier_rooms;
    end = end < self->size ? end : self->size;
    uint32_t reach = acyclic ? self->size / 20 : self->tier_rooms * 4 / 3;
    int doors = from == self->size - 1 ? DOORS_MAX : 1 + (int)pw_random_below(random, DOORS_MAX);
    while (doors > 0) {
        uint32_t to = end - 1 - (uint32_t)pw_random_below(random, reach < end ? reach : end);
        to = self->rooms[to].entry_count >= ENTRIES_MAX - 1 ? from - 1 : to;
        bool passes_turn = to % 2 != from % 2;
        if (passes_turn || (self->hints & MAZE_EXTRA_TURNS && pw_random_below(random, 2))) {
            add_door(self, from, to, pw_random_below(random, 2));
            doors--;
        }
    }
}

pw_game *maze_random(uint32_t rooms, unsigned hints, uint64_t seed) {
    static const pw_result endings[] = {PW_LOSS, PW_LOSS, PW_LOSS, PW_WIN, PW_WIN, PW_DRAW};
    pw_game *game = open_maze(rooms, hints);
    maze *self = game->data;
    pw_random random = {seed};
    /* Many quick wins make the solver sweep before it comes to the long ones. */
    uint64_t ending_odds = hints & MAZE_CORRIDORS ? 3 : 12;
    for (uint32_t i = 0; i < rooms; i++) {
        bool inner = i < rooms - 50;
        bool in_corridor = inner && hints & MAZE_CORRIDORS && i % (3 * CORRIDOR) < CORRIDOR;
        if (in_corridor && i % (3 * CORRIDOR) > 0) {
            add_door(self, i, i - 1, false);
        } else if (in_corridor || i < 20 || (inner && pw_random_below(&random, ending_odds) == 0)) {
            self->rooms[i].outcome = endings[pw_random_below(&random, COUNT(endings))];
        } else {
            add_random_doors(self, i, &random);
        }
    }
    work_out(self);
    return game;
}

pw_game *maze_ladder(uint32_t rooms, unsigned hints) {
    pw_game *game = open_maze(rooms, hints);
    maze *self = game->data;
    self->rooms[0].outcome = PW_LOSS;
    for (uint32_t i = 0; i < rooms; i++) {
        self->rooms[i].score = (i % 2 ? 1 : -1) * (WON - (int)i);
        self->rooms[i].reachable = true;
        if (i > 0) {
            add_door(self, i, i - 1, false);
        }
        if (!game->acyclic && i % 2 && i + 1 < rooms && (i + 1) % self->tier_rooms) {
            add_door(self, i, i + 1, false);
        }
    }
    return game;
}

uint32_t maze_rooms(const pw_game *game) {
    return maze_of(game)->size;
}

pw_value maze_value(const pw_game *game, uint32_t which) {
    int score = maze_of(game)->rooms[which].score;
    return score ? (pw_value){score > 0 ? PW_WIN : PW_LOSS, (uint32_t)(WON - abs(score))}
                 : (pw_value){PW_DRAW, 0};
}

bool maze_is_reachable(const pw_game *game, uint32_t which) {
    return maze_of(game)->rooms[which].reachable;
}
