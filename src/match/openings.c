#include "match/openings.h"

#include "base/error.h"
#include "base/file.h"
#include "base/random.h"
#include "base/text.h"
#include "game/slot.h"

#include <plywise/notation.h>
#include <plywise/record.h>
#include <stdlib.h>
#include <string.h>
#include <xxhash.h>

enum {
    LINES_WANTED = 4000, /* for each symmetry of the board */
    TRIAL_GAMES = 16,
    TRIAL_PLIES = 24,
    GAME_TO_OPENING = 3,      /* an opening is at most a third of a random game */
    REPEATS_TO_GIVE_UP = 200, /* in a row, while looking for a new line */
    SEEN_SLOTS = 1 << 16,
};

/* Keeps what each opening can be made from, which is far smaller than a history. */
struct pw_openings {
    const pw_game *game;
    uint64_t count, hash;
    pw_table *table;
    int plies;
    uint64_t *seeds; /* of random lines */
    char *text;
    const char **lines; /* of a file, within `text` */
};

uint64_t pw_history_hash(const pw_history *history) {
    uint64_t hash = XXH3_64bits(pw_history_state(history, 0), pw_history_game(history)->state_size);
    for (int ply = 0; ply < pw_history_plies(history); ply++) {
        hash = pw_random_stream(hash, pw_history_move(history, ply));
    }
    return hash;
}

/* Whether a move leaves a game worth playing. */
static bool judge_move(const pw_history *history, pw_table *table, pw_move move, bool *sound,
                       pw_error *error) {
    const pw_game *game = pw_history_game(history);
    pw_state child;
    pw_child(game, pw_history_now(history), move, &child);
    *sound = game->outcome(game, &child) == PW_UNDECIDED &&
             pw_history_occurrences(history, &child) == 0 && !pw_wins_at_once(game, &child);
    if (!*sound || !table) {
        return true;
    }
    pw_value before;
    pw_value after;
    if (!pw_table_value(table, pw_history_now(history), &before, error) ||
        !pw_table_value(table, &child, &after, error)) {
        return false;
    }
    bool extra_turn = pw_is_extra_turn(game, pw_history_now(history), &child);
    *sound = pw_value_for_mover(after, extra_turn).result == before.result;
    return true;
}

/* Plays a random sound move, if there is one. */
static bool extend(pw_history *history, pw_table *table, pw_random *random, pw_error *error) {
    pw_move moves[PW_MOVES_MAX];
    int count = pw_moves(pw_history_game(history), pw_history_now(history), moves);
    while (count > 0) {
        pw_move *drawn = &moves[pw_random_below(random, (uint64_t)count)];
        bool sound;
        if (!judge_move(history, table, *drawn, &sound, error)) {
            return false;
        }
        if (sound) {
            return pw_history_play(history, *drawn, error);
        }
        *drawn = moves[--count];
    }
    return true;
}

static pw_history *random_line(const pw_game *game, pw_table *table, int plies, uint64_t seed,
                               pw_error *error) {
    pw_history *history = pw_history_new(game, NULL, error);
    pw_random random = {seed};
    for (int ply = 0; history && ply < plies && pw_history_plies(history) == ply; ply++) {
        if (!extend(history, table, &random, error)) {
            pw_history_free(history);
            return NULL;
        }
    }
    return history;
}

int pw_openings_usual_plies(const pw_game *game) {
    int lengths = 0;
    int plies_for_variety = 0;
    for (uint64_t trial = 0; trial < TRIAL_GAMES; trial++) {
        pw_history *history = random_line(game, NULL, TRIAL_PLIES, trial, NULL);
        int length = history ? pw_history_plies(history) : 0;
        for (int ply = 0, lines = 1; ply < length && lines / game->symmetries < LINES_WANTED;
             ply++) {
            pw_move moves[PW_MOVES_MAX];
            lines *= pw_moves(game, pw_history_state(history, ply), moves);
            plies_for_variety++;
        }
        lengths += length;
        pw_history_free(history);
    }
    int varied = (plies_for_variety + TRIAL_GAMES - 1) / TRIAL_GAMES;
    int early = (lengths / GAME_TO_OPENING + TRIAL_GAMES / 2) / TRIAL_GAMES;
    int plies = varied < early ? varied : early;
    return plies > 1 ? plies : 1;
}

/* Adds the history's position to `seen`, and says whether it is new there. */
static bool is_new(uint64_t *seen, const pw_history *history) {
    const pw_game *game = pw_history_game(history);
    pw_state canonical;
    pw_canonical(game, pw_history_now(history), &canonical);
    uint64_t key = XXH3_64bits(&canonical, game->state_size);
    uint64_t slot = key % SEEN_SLOTS;
    key |= 1; /* 0 marks an empty slot */
    while (seen[slot] && seen[slot] != key) {
        slot = (slot + 1) % SEEN_SLOTS;
    }
    bool empty = !seen[slot];
    seen[slot] = key;
    return empty;
}

static bool find_seeds(pw_openings *openings, uint64_t wanted, uint64_t seed, pw_error *error) {
    uint64_t *seen = pw_allocate(SEEN_SLOTS, sizeof *seen, error);
    bool ok = seen;
    pw_random random = {seed};
    for (int repeats = 0; ok && openings->count < wanted && repeats < REPEATS_TO_GIVE_UP;) {
        uint64_t line_seed = pw_random_next(&random);
        pw_history *line =
            random_line(openings->game, openings->table, openings->plies, line_seed, error);
        ok = line;
        repeats = ok && is_new(seen, line) ? 0 : repeats + 1;
        if (repeats == 0) {
            openings->seeds[openings->count++] = line_seed;
        }
        pw_history_free(line);
    }
    free(seen);
    return ok;
}

pw_openings *pw_openings_random(const pw_game *game, pw_table *table, int plies, uint64_t wanted,
                                uint64_t seed, pw_error *error) {
    pw_openings *openings = pw_allocate(1, sizeof *openings, error);
    if (!openings) {
        return NULL;
    }
    wanted = wanted < 1 ? 1 : wanted < PW_OPENINGS_MAX ? wanted : PW_OPENINGS_MAX;
    *openings = (pw_openings){.game = game, .table = table, .plies = plies};
    openings->seeds = pw_allocate(wanted, sizeof *openings->seeds, error);
    if (!openings->seeds || !find_seeds(openings, wanted, seed, error)) {
        pw_openings_free(openings);
        return NULL;
    }
    return openings;
}

static pw_history *parse_line(const pw_game *game, const char *line, pw_error *error) {
    pw_state state;
    pw_record record;
    pw_error as_position;
    pw_error as_moves;
    if (pw_parse_position(game, line, &state, &as_position)) {
        return pw_history_new(game, &state, error);
    }
    if (pw_record_parse(game, line, &record, &as_moves)) {
        return record.history;
    }
    pw_fail(error, PW_ERROR_INPUT, "it is neither a position (%.200s) nor moves (%.200s)",
            as_position.message, as_moves.message);
    return NULL;
}

static bool add_line(pw_openings *openings, const char *line, pw_error *error) {
    if (openings->count == PW_OPENINGS_MAX) {
        return pw_fail(error, PW_ERROR_INPUT, "there are more than %d openings", PW_OPENINGS_MAX);
    }
    pw_history *history = parse_line(openings->game, line, error);
    if (!history) {
        return false;
    }
    bool goes_on = pw_history_outcome(history) == PW_UNDECIDED;
    openings->hash = pw_random_stream(openings->hash, pw_history_hash(history));
    openings->lines[openings->count++] = line;
    pw_history_free(history);
    return goes_on || pw_fail(error, PW_ERROR_INPUT, "the game is already over");
}

static bool read_lines(pw_openings *openings, const char *path, pw_error *error) {
    size_t size;
    openings->text = pw_read_text(path, PW_OPENINGS_FILE_MAX, &size, error);
    if (!openings->text) {
        return false;
    }
    if (strlen(openings->text) != size) {
        return pw_fail(error, PW_ERROR_INPUT, "%s is not UTF-8 text", path);
    }
    const char *line_ends = strchr(openings->text, '\n') ? "\n" : "\r";
    char *rest = openings->text;
    for (int number = 1; rest; number++) {
        const char *line = pw_text_tidy(strsep(&rest, line_ends));
        pw_error cause = {0};
        if (!pw_is_blank_or_comment(line) && !add_line(openings, line, &cause)) {
            return pw_fail(error, cause.status, "%s, line %d: %s", path, number, cause.message);
        }
    }
    return openings->count > 0 || pw_fail(error, PW_ERROR_INPUT, "%s holds no opening", path);
}

pw_openings *pw_openings_read(const pw_game *game, const char *path, pw_error *error) {
    pw_openings *openings = pw_allocate(1, sizeof *openings, error);
    if (!openings) {
        return NULL;
    }
    openings->game = game;
    openings->lines = pw_allocate(PW_OPENINGS_MAX, sizeof *openings->lines, error);
    if (!openings->lines || !read_lines(openings, path, error)) {
        pw_openings_free(openings);
        return NULL;
    }
    return openings;
}

void pw_openings_free(pw_openings *openings) {
    if (openings) {
        free(openings->seeds);
        free(openings->lines);
        free(openings->text);
        free(openings);
    }
}

uint64_t pw_openings_count(const pw_openings *openings) {
    return openings->count;
}

uint64_t pw_openings_hash(const pw_openings *openings) {
    return openings->hash;
}

pw_history *pw_openings_begin(const pw_openings *openings, uint64_t pair, pw_error *error) {
    uint64_t number = pair % openings->count;
    return openings->lines ? parse_line(openings->game, openings->lines[number], error)
                           : random_line(openings->game, openings->table, openings->plies,
                                         openings->seeds[number], error);
}
