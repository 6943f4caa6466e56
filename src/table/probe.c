/* Values from a table on disk, a block at a time. */
#include "table/probe.h"
#include "base/error.h"
#include "table/exact.h"
#include "table/memo.h"
#include "table/open.h"
#include "table/tiers.h"

#include <string.h>

/* The place of the last of `count` sorted keys that is at most `key`, or PW_NO_INDEX. */
static uint64_t key_floor(const unsigned char *keys, uint64_t count, size_t key_bytes,
                          const void *key) {
    uint64_t low = 0;
    for (uint64_t high = count; low < high;) {
        uint64_t middle = low + (high - low) / 2;
        if (memcmp(keys + middle * key_bytes, key, key_bytes) <= 0) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return low ? low - 1 : PW_NO_INDEX;
}

/* Not inlined, lest `fetch` save registers for it on its quick way. */
static __attribute__((noinline)) pw_found fetch_by_block(pw_table *table, const pw_place *place,
                                                         pw_value *value, pw_error *error) {
    const pw_catalogue *catalogue;
    if (!pw_table_catalogue(table, place->tier, &catalogue, error)) {
        return PW_NOT_READ;
    }
    if (!catalogue || place->slot >= catalogue->footer.count) {
        return PW_NOT_STORED;
    }
    const pw_footer *footer = &catalogue->footer;
    uint64_t block = place->slot / footer->block_slots;
    uint64_t slot = place->slot % footer->block_slots;
    if (place->key && (block = key_floor(catalogue->first_keys, catalogue->blocks,
                                         footer->key_bytes, place->key)) == PW_NO_INDEX) {
        return PW_NOT_STORED;
    }
    const unsigned char *codes = pw_block_cache_hold(table->cache, catalogue, block, error);
    if (!codes) {
        return PW_NOT_READ;
    }
    if (place->key) {
        size_t slots = pw_block_slots(footer, block), size = footer->key_bytes;
        const unsigned char *keys = codes + slots * footer->code_bytes;
        slot = key_floor(keys, slots, size, place->key);
        slot = slot != PW_NO_INDEX && memcmp(keys + slot * size, place->key, size) == 0
                   ? slot
                   : PW_NO_INDEX;
    }
    if (slot != PW_NO_INDEX) {
        *value = catalogue->palette[pw_code_at(codes, footer->code_bytes, slot)];
    }
    pw_block_cache_release(table->cache, catalogue, block, codes);
    return slot == PW_NO_INDEX ? PW_NOT_STORED : PW_FOUND;
}

/* Where a slot's code is, if it is of one byte and in a block that is kept for good. */
static inline const uint8_t *kept_code(const pw_catalogue *catalogue, uint64_t slot) {
    if (!catalogue || catalogue->footer.block_slots != PW_BLOCK_BYTES ||
        slot >= catalogue->footer.count) {
        return NULL;
    }
    const uint8_t *block =
        atomic_load_explicit(&catalogue->kept[slot / PW_BLOCK_BYTES], memory_order_acquire);
    return block ? block + slot % PW_BLOCK_BYTES : NULL;
}

static void prefetch(void *values, const pw_place *place) {
    const pw_table *table = values;
    const uint8_t *code = kept_code(table->catalogues[place->tier], place->slot);
    __builtin_prefetch(code || !table->memo ? (const void *)code
                                            : (const void *)pw_memo_entry_for(table->memo, place));
}

static pw_found fetch(void *values, const pw_place *place, pw_value *value, pw_error *error) {
    pw_table *table = values;
    const pw_catalogue *catalogue = table->catalogues[place->tier];
    const uint8_t *code = kept_code(catalogue, place->slot);
    if (!code) {
        bool left_out = catalogue && place->slot >= catalogue->footer.count;
        return left_out ? PW_NOT_STORED : fetch_by_block(table, place, value, error);
    }
    *value = catalogue->palette[*code];
    return PW_FOUND;
}

pw_store pw_table_store(pw_table *table) {
    return (pw_store){table->game,        table, fetch, prefetch, table->memo, table->regulars,
                      table->game->kernel};
}

bool pw_table_suits(const pw_table *table, const pw_game *game, pw_error *error) {
    const pw_game *own = table ? table->game : game;
    return own == game || (strcmp(own->name, game->name) == 0 && own->revision == game->revision) ||
           pw_fail(error, PW_ERROR_USAGE, "the table is of another game than %s", game->name);
}

/* Where the repeater loses, what a table holds as a draw depends on the history. */
static void doubt_draw(const pw_game *game, const void *state, pw_value *value) {
    if (game->repetition == PW_REPEATER_LOSES && value->result == PW_DRAW &&
        game->outcome(game, state) == PW_UNDECIDED) {
        value->result = PW_UNDECIDED;
    }
}

bool pw_table_values_at(pw_table *table, const void *states, size_t stride, size_t count,
                        pw_value *values, pw_error *error) {
    const pw_game *game = table->game;
    pw_store store = pw_table_store(table);
    if (!pw_look_up_many(&store, states, stride, count, values, error)) {
        return pw_advise_rebuilding(game, error);
    }
    for (size_t i = 0; game->repetition == PW_REPEATER_LOSES && i < count; i++) {
        pw_state state;
        doubt_draw(game, memcpy(&state, (const char *)states + i * stride, game->state_size),
                   &values[i]);
    }
    return true;
}

bool pw_table_value(pw_table *table, const void *state, pw_value *value, pw_error *error) {
    pw_store store = pw_table_store(table);
    if (!pw_look_up(&store, state, value, error)) {
        return pw_advise_rebuilding(table->game, error);
    }
    doubt_draw(table->game, state, value);
    return true;
}

void pw_analysis_sort_moves(pw_analysis *analysis) {
    /* A move's place is the number that come before it. Counting them takes no branch. */
    pw_move_value moves[PW_MOVES_MAX];
    int64_t orders[PW_MOVES_MAX];
    int count = analysis->count;
    for (int i = 0; i < count; i++) {
        moves[i] = analysis->moves[i];
        orders[i] = pw_value_rank(moves[i].value) * PW_MOVES_MAX - i;
    }
    for (int i = 0; i < count; i++) {
        int place = 0;
        for (int other = 0; other < count; other++) {
            place += orders[other] > orders[i];
        }
        analysis->moves[place] = moves[i];
    }
}

static bool analyse(pw_table *table, const void *state, pw_analysis *analysis, pw_error *error) {
    const pw_game *game = table->game;
    if (table->is_exact && game->outcome(game, state) == PW_UNDECIDED) {
        pw_history *history = pw_history_new(game, state, error);
        bool ok = history && pw_exact_analyse(table, history, NULL, analysis, error);
        pw_history_free(history);
        return ok;
    }
    pw_store store = pw_table_store(table);
    if (!pw_look_at_moves(&store, state, analysis, error)) {
        return pw_advise_rebuilding(game, error);
    }
    doubt_draw(game, state, &analysis->value);
    for (int i = 0; game->repetition == PW_REPEATER_LOSES && i < analysis->count; i++) {
        pw_state child;
        pw_child(game, state, analysis->moves[i].move, &child);
        doubt_draw(game, &child, &analysis->moves[i].value);
    }
    /* The moves' values are at hand, so this check costs nothing. */
    if (analysis->count &&
        pw_value_rank(analysis->moves[0].value) != pw_value_rank(analysis->value)) {
        pw_fail(error, PW_ERROR_DAMAGED, "%s is wrong: a position's value is not its best move's",
                table->path);
        return pw_advise_rebuilding(table->game, error);
    }
    return true;
}

bool pw_table_analyse(pw_table *table, const void *state, pw_analysis *analysis, pw_error *error) {
    pw_favourites *favourites = table->favourites;
    if (favourites && pw_favourites_recall(favourites, table->game, state, analysis)) {
        return true;
    }
    bool ok = analyse(table, state, analysis, error);
    if (ok && favourites) {
        pw_favourites_note(favourites, table->game, state, analysis);
    }
    return ok;
}
