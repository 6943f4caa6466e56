#include "match/tally.h"

#include "base/error.h"
#include "match/openings.h"
#include "match/referee.h"

#include <stdlib.h>
#include <string.h>

struct pw_ended_game {
    uint64_t hash;
    pw_winner winner;
    bool known, forfeited;
};

bool pw_tally_open(pw_tally *tally, uint64_t games, const pw_sprt *sprt, pw_error *error) {
    *tally = (pw_tally){.games = games, .sprt = sprt, .first_forfeit = {UINT64_MAX, UINT64_MAX}};
    if (sprt) {
        tally->test = pw_sprt_judge(sprt, &tally->score);
    }
    tally->ended = pw_allocate(games, sizeof *tally->ended, error);
    return tally->ended;
}

void pw_tally_close(pw_tally *tally) {
    free(tally->ended);
    tally->ended = NULL;
}

bool pw_tally_has(const pw_tally *tally, uint64_t number) {
    return tally->ended[number].known;
}

bool pw_tally_is_final(const pw_tally *tally) {
    return tally->score.games == tally->games || tally->test.verdict != PW_SPRT_OPEN;
}

/* 0 for the first player named. */
static int loser_of(uint64_t number, pw_winner winner) {
    return winner == pw_side_in_game(number);
}

static void count_next(pw_tally *tally) {
    uint64_t number = tally->score.games;
    const struct pw_ended_game *game = &tally->ended[number];
    pw_score_add(&tally->score, pw_side_in_game(number), game->winner);
    tally->forfeits[loser_of(number, game->winner)] += game->forfeited;
    if (tally->sprt && tally->score.games % 2 == 0) {
        tally->test = pw_sprt_judge(tally->sprt, &tally->score);
    }
}

void pw_tally_note(pw_tally *tally, uint64_t number, const pw_record *record) {
    if (number >= tally->games || pw_tally_has(tally, number)) {
        return;
    }
    tally->noted++;
    bool forfeited = pw_record_is_forfeit(record);
    tally->ended[number] =
        (struct pw_ended_game){pw_history_hash(record->history), record->winner, true, forfeited};
    int loser = loser_of(number, record->winner);
    if (forfeited && number < tally->first_forfeit[loser]) {
        tally->first_forfeit[loser] = number;
        memcpy(tally->first_forfeit_reason[loser], record->reason, PW_REASON_MAX);
    }
    while (!pw_tally_is_final(tally) && pw_tally_has(tally, tally->score.games)) {
        count_next(tally);
    }
}

static int compare_hashes(const void *a, const void *b) {
    uint64_t left = *(const uint64_t *)a;
    uint64_t right = *(const uint64_t *)b;
    return (left > right) - (left < right);
}

bool pw_tally_duplicates(const pw_tally *tally, uint64_t *duplicates, pw_error *error) {
    uint64_t count = tally->score.games;
    uint64_t *hashes = pw_allocate(count + 1, sizeof *hashes, error);
    if (!hashes) {
        return false;
    }
    for (uint64_t i = 0; i < count; i++) {
        hashes[i] = tally->ended[i].hash;
    }
    qsort(hashes, count, sizeof *hashes, compare_hashes);
    *duplicates = 0;
    for (uint64_t i = 1; i < count; i++) {
        *duplicates += hashes[i] == hashes[i - 1];
    }
    free(hashes);
    return true;
}
