#include "match/tally.h"

#include "base/error.h"
#include "match/openings.h"

#include <stdlib.h>
#include <string.h>

struct pw_ended_game {
    uint64_t hash;
    pw_winner winner;
    bool known, forfeited;
};

static void judge(pw_tally *tally) {
    pw_match_report *report = &tally->report;
    if (tally->options->sprt && tally->score.games % 2 == 0) {
        pw_sprt_judge(tally->options, report);
    }
    report->finished = tally->score.games == tally->options->games || report->verdict;
}

void pw_tally_clear(pw_tally *tally) {
    if (tally->noted > 0) {
        memset(tally->ended, 0, tally->options->games * sizeof *tally->ended);
    }
    pw_set_release(&tally->hashes);
    tally->noted = 0;
    tally->score = (pw_score){.size = sizeof tally->score};
    tally->report = (pw_match_report){.score = &tally->score, .seed = tally->options->seed};
    judge(tally);
}

bool pw_tally_open(pw_tally *tally, const pw_match_options *options, pw_error *error) {
    *tally = (pw_tally){options, .hashes = {.key_size = sizeof tally->ended->hash}};
    pw_tally_clear(tally);
    return (tally->ended = pw_allocate(options->games, sizeof *tally->ended, error));
}

void pw_tally_close(pw_tally *tally) {
    free(tally->ended);
    pw_set_release(&tally->hashes);
}

bool pw_tally_has(const pw_tally *tally, uint64_t number) {
    return tally->ended[number].known;
}

/* 0 for the first player named. */
static int loser_of(uint64_t number, pw_winner winner) {
    return winner == pw_side_in_game(number);
}

static bool count_next(pw_tally *tally, pw_error *error) {
    uint64_t number = tally->score.games;
    const struct pw_ended_game *game = &tally->ended[number];
    if (pw_set_add(&tally->hashes, &game->hash, error) == PW_NOT_IN_SET) {
        return false;
    }
    pw_score_add(&tally->score, pw_side_in_game(number), game->winner);
    tally->report.duplicates = tally->score.games - tally->hashes.count;
    tally->report.forfeits[loser_of(number, game->winner)] += game->forfeited;
    judge(tally);
    return true;
}

bool pw_tally_note(pw_tally *tally, uint64_t number, const pw_record *record, pw_error *error) {
    pw_match_report *report = &tally->report;
    if (number >= tally->options->games || pw_tally_has(tally, number)) {
        return true;
    }
    tally->noted++;
    bool forfeited = pw_record_is_forfeit(record);
    tally->ended[number] =
        (struct pw_ended_game){pw_history_hash(record->history), record->winner, true, forfeited};
    int loser = loser_of(number, record->winner);
    if (forfeited && (!report->first_forfeit[loser] || number < report->first_forfeit[loser])) {
        report->first_forfeit[loser] = number + 1;
        memcpy(report->first_forfeit_reason[loser], record->reason, PW_REASON_MAX);
    }
    bool ok = true;
    while (ok && !report->finished && pw_tally_has(tally, tally->score.games)) {
        ok = count_next(tally, error);
    }
    return ok;
}
