/* What a search remembers of the positions that it has met. */
#ifndef PW_SEARCH_TRANSPOSITIONS_H
#define PW_SEARCH_TRANSPOSITIONS_H

#include <plywise/game.h>

/* Bits of `bound`; an exact score has both. */
enum { PW_NO_BOUND, PW_AT_LEAST, PW_AT_MOST };

typedef struct pw_transposition {
    uint64_t key;
    uint64_t context; /* in any other, only `move` is of use */
    uint32_t era;     /* entries of an earlier one count as empty */
    pw_move move;
    int16_t score; /* with distances counted from this position */
    uint8_t depth;
    uint8_t bound;
    bool complete; /* every line reached the end of the game, so it holds at any depth */
} pw_transposition;

enum { PW_TRANSPOSITION_PAIRS = 1 << 18 };

/* The first of a pair keeps the deeper result, and the second the latest. */
typedef struct pw_transpositions {
    pw_transposition pairs[PW_TRANSPOSITION_PAIRS][2];
    uint32_t era; /* from 1 */
} pw_transpositions;

static inline const pw_transposition *pw_transposition_find(const pw_transpositions *table,
                                                            uint64_t key, uint64_t context) {
    const pw_transposition *pair = table->pairs[key % PW_TRANSPOSITION_PAIRS];
    const pw_transposition *found = NULL;
    for (int i = 0; i < 2; i++) {
        if (pair[i].key == key && pair[i].era == table->era) {
            found = &pair[i];
            if (found->context == context) {
                break;
            }
        }
    }
    return found;
}

static inline void pw_transposition_store(pw_transpositions *table, pw_transposition entry) {
    pw_transposition *pair = table->pairs[entry.key % PW_TRANSPOSITION_PAIRS];
    bool takes_first =
        pair[0].era != table->era || pair[0].key == entry.key || pair[0].depth <= entry.depth;
    entry.era = table->era;
    pair[takes_first ? 0 : 1] = entry;
}

#endif
