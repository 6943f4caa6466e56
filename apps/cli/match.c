#include "cli/match.h"

#include "base/error.h"
#include "base/file.h"
#include "base/text.h"
#include "common/interrupt.h"
#include "common/json.h"
#include "common/players.h"
#include "common/progress.h"
#include "common/score.h"
#include "match/fingerprint.h"

#include <fcntl.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>
#include <xxhash.h>

/* How many runs of one command can have a usual log at once. */
enum { USUAL_LOGS = 16 };

typedef struct tournament {
    const cli_context *context;
    cli_match_settings settings;
    app_players players;
    pw_board *boards;
    int board_count;
    pw_openings *openings;
    json_t *terms, *fingerprints;
    pw_tally tally;
    pw_match_log log;
    pw_progress progress;
} tournament;

static bool seat_players(tournament *self, pw_error *error) {
    const cli_context *context = self->context;
    self->players = (app_players){
        .game = context->game,
        .directory = context->data,
        .threads = context->threads,
        .timeout_ms = self->settings.timeout_ms,
    };
    uint64_t games = self->settings.games;
    int count = games < (uint64_t)context->threads ? (int)games : context->threads;
    self->boards = pw_allocate((size_t)count, sizeof *self->boards, error);
    self->board_count = self->boards ? count : 0;
    for (int i = 0; i < 2 * self->board_count; i++) {
        pw_player **seat = &self->boards[i / 2].players[i % 2];
        *seat = app_player(&self->players, self->settings.names[i % 2], 0, 1, error);
        if (!*seat) {
            return false;
        }
    }
    return self->boards;
}

static json_t *hash_json(uint64_t hash) {
    return json_sprintf("%016" PRIx64, hash);
}

static void add_fingerprint(json_t *fingerprints, const char *name, uint64_t hash) {
    json_t *key = app_text_json(name);
    if (hash) {
        json_object_set_new(fingerprints, json_string_value(key), hash_json(hash));
    }
    json_decref(key);
}

static bool take_fingerprints(tournament *self, pw_error *error) {
    const pw_game *game = self->context->game;
    self->fingerprints = json_object();
    add_fingerprint(self->fingerprints, game->name, game->plugin ? game->revision : 0);
    for (int i = 0; i < 2; i++) {
        const char *name = self->settings.names[i];
        add_fingerprint(self->fingerprints, name, pw_player_fingerprint(name));
    }
    return self->fingerprints || pw_fail(error, PW_ERROR_TOO_BIG, "out of memory");
}

static void add_term(json_t *terms, const char *name, uint64_t value) {
    if (value) {
        json_object_set_new(terms, name, json_integer((json_int_t)value));
    }
}

/* All that decides how a game goes. The length of the match and its test may change on resuming. */
static bool set_terms(tournament *self, pw_error *error) {
    const cli_match_settings *settings = &self->settings;
    json_t *terms = json_pack("{s[oo]}", "players", app_text_json(settings->names[0]),
                              app_text_json(settings->names[1]));
    if (settings->openings_path) {
        json_object_set_new(terms, "openings_hash", hash_json(pw_openings_hash(self->openings)));
    }
    add_term(terms, "openings", (uint64_t)settings->opening_plies);
    add_term(terms, "time", (uint64_t)settings->limits.move_ms);
    add_term(terms, "clock", (uint64_t)settings->limits.clock_ms);
    add_term(terms, "increment", (uint64_t)settings->limits.increment_ms);
    add_term(terms, "depth", (uint64_t)settings->limits.depth);
    add_term(terms, "nodes", settings->limits.nodes);
    add_term(terms, "max_plies", settings->max_plies < PW_PLIES_MAX ? settings->max_plies : 0);
    self->terms = terms;
    return terms || pw_fail(error, PW_ERROR_TOO_BIG, "out of memory");
}

/* DATA/matches/HASH.jsonl, where the hash is of the command and any `fingerprints`, so that the
 * same match finds it. Each `copy` is another name. */
static bool usual_log_path(const tournament *self, const json_t *fingerprints, int copy, char *path,
                           pw_error *error) {
    const cli_context *context = self->context;
    const cli_match_settings *settings = &self->settings;
    char table[PW_PATH_MAX];
    if (!pw_table_path(context->game, context->data, table, error)) {
        return false;
    }
    json_t *command =
        json_pack("[sIOIs?]", context->game->name, (json_int_t)context->game->revision, self->terms,
                  (json_int_t)settings->games, cli_text(context, "seed", NULL));
    if (json_object_size(fingerprints)) {
        json_array_append_new(command, json_deep_copy(fingerprints));
    }
    char *text = json_dumps(command, JSON_COMPACT);
    json_decref(command);
    if (!text) {
        return pw_fail(error, PW_ERROR_TOO_BIG, "out of memory");
    }
    uint64_t test = settings->has_sprt ? XXH3_64bits(&settings->sprt, sizeof settings->sprt) : 0;
    uint64_t hash = XXH3_64bits_withSeed(text, strlen(text), test);
    free(text);
    const char *slash = strrchr(table, '/');
    return pw_path_format(path, error, "%.*smatches/%016" PRIx64 ".jsonl",
                          slash ? (int)(slash + 1 - table) : 0, table, hash + (uint64_t)copy);
}

static bool clear_tally(tournament *self, pw_error *error) {
    const cli_match_settings *settings = &self->settings;
    pw_tally_close(&self->tally);
    return pw_tally_open(&self->tally, settings->games, settings->has_sprt ? &settings->sprt : NULL,
                         error);
}

static bool begin_again(tournament *self, pw_error *error) {
    self->log.seed = self->context->seed;
    self->log.lacks_fingerprints = false;
    return pw_match_log_clear(&self->log, error) && clear_tally(self, error);
}

/* Takes the first copy that no other run holds. A log from before fingerprints is taken over. */
static bool claim_usual_log(tournament *self, pw_error *error) {
    char path[PW_PATH_MAX], older[PW_PATH_MAX];
    for (int copy = 0; copy < USUAL_LOGS; copy++) {
        if (!usual_log_path(self, self->fingerprints, copy, path, error) ||
            !usual_log_path(self, NULL, copy, older, error)) {
            return false;
        }
        renameat2(AT_FDCWD, older, AT_FDCWD, path, RENAME_NOREPLACE);
        if (pw_match_log_open(&self->log, path, error)) {
            return true;
        }
    }
    return false;
}

/* A log that was not asked for is a convenience: it never stands in the way of a match, and once
 * it is complete, the same command plays anew. */
static bool open_usual_log(tournament *self, pw_error *error) {
    pw_error cause;
    if (!claim_usual_log(self, &cause)) {
        fprintf(stderr, "The games are not saved: %s. Use --log FILE.\n", cause.message);
        return true;
    }
    if (cli_flag(self->context, "fresh")) {
        return begin_again(self, error);
    }
    if (!pw_match_log_read(&self->log, &self->tally, &cause)) {
        return pw_fail(error, cause.status, "%s; --fresh begins again", cause.message);
    }
    return !pw_tally_is_final(&self->tally) || begin_again(self, error);
}

/* Even --fresh reads the file first, so that it can only ever drop games of this command, though
 * the files that it names may have changed. */
static bool open_named_log(tournament *self, const char *path, pw_error *error) {
    bool fresh = cli_flag(self->context, "fresh");
    self->log.fingerprints = fresh ? NULL : self->fingerprints;
    bool ok = pw_match_log_open(&self->log, path, error) &&
              pw_match_log_read(&self->log, &self->tally, error);
    self->log.fingerprints = self->fingerprints;
    return ok && (!fresh || begin_again(self, error));
}

static bool open_log(tournament *self, pw_error *error) {
    const cli_context *context = self->context;
    self->log = (pw_match_log){
        .game = context->game,
        .terms = self->terms,
        .fingerprints = self->fingerprints,
        .seed = context->seed,
        .seed_is_fixed = cli_flag(context, "seed"),
    };
    const char *path = cli_text(context, "log", NULL);
    if (!(path ? open_named_log(self, path, error) : open_usual_log(self, error))) {
        return false;
    }
    if (self->tally.noted > 0) {
        fprintf(stderr, "Resuming from %s, games saved: %s. --fresh would begin again.\n",
                pw_shown(self->log.path).text, pw_count_text(self->tally.noted).text);
    }
    if (self->log.lacks_fingerprints) {
        fputs("That log cannot tell whether a machine, engine or plug-in has changed since.\n",
              stderr);
    }
    return true;
}

/* A file of openings is among the terms, while random ones wait for the log's seed. */
static bool prepare(tournament *self, pw_error *error) {
    const pw_game *game = self->context->game;
    const cli_match_settings *settings = &self->settings;
    if (settings->openings_path) {
        self->openings = pw_openings_read(game, settings->openings_path, error);
        if (!self->openings) {
            return false;
        }
    }
    if (!take_fingerprints(self, error) || !seat_players(self, error) || !set_terms(self, error) ||
        !clear_tally(self, error) || !open_log(self, error)) {
        return false;
    }
    if (!self->openings) {
        self->openings = pw_openings_random(game, self->players.table, settings->opening_plies,
                                            (settings->games + 1) / 2, self->log.seed, error);
    }
    return self->openings;
}

static bool show_progress(void *context, const pw_tally *tally) {
    const tournament *self = context;
    char score[96];
    char stage[128];
    app_score_brief(&tally->score, score, sizeof score);
    snprintf(stage, sizeof stage, tally->sprt ? "%s, LLR %.2f" : "%s", score, tally->test.llr);
    return self->progress.report(self->progress.context, stage,
                                 (double)tally->score.games / (double)tally->games);
}

static bool play(tournament *self, pw_error *error) {
    pw_match match = {
        .boards = self->boards,
        .board_count = self->board_count,
        .openings = self->openings,
        .limits = self->settings.limits,
        .max_plies = self->settings.max_plies,
        .seed = self->log.seed,
        .log = self->log.is_open ? &self->log : NULL,
        .watch = show_progress,
        .context = self,
        .interrupted = app_interrupted,
    };
    app_bar bar;
    self->progress = app_bar_start(&bar);
    app_catch_interrupts();
    bool ok = pw_match_play(&match, &self->tally, error);
    app_bar_clear(&bar);
    if (!ok && match.log && (error->status == PW_ERROR_CANCELLED || self->tally.score.games)) {
        pw_fail(error, error->status, "%s; the same command resumes it", error->message);
    }
    if (!ok && self->tally.score.games == 0) {
        return false;
    }
    return cli_match_report(self->context, &self->settings, &self->tally, &self->log, error) && ok;
}

static bool run(const cli_context *context, pw_error *error) {
    tournament self = {.context = context};
    bool ok = cli_match_read_settings(context, &self.settings, error) && prepare(&self, error) &&
              play(&self, error);
    for (int i = 0; i < 2 * self.board_count; i++) {
        pw_player_close(self.boards[i / 2].players[i % 2]);
    }
    free(self.boards);
    pw_match_log_close(&self.log);
    pw_tally_close(&self.tally);
    json_decref(self.terms);
    json_decref(self.fingerprints);
    pw_openings_free(self.openings);
    pw_table_close(self.players.table);
    return ok;
}

const cli_command cli_match = {
    .name = "match",
    .arguments = "GAME PLAYER PLAYER",
    .least = 2,
    .most = 2,
    .summary = "play a tournament between two players",
    .details = "A PLAYER is random, perfect, tricky, strength:S, search, search:depth=D,\n"
               "search:time=MS, matchbox:FILE or ugi:COMMAND. Games come in pairs that share an\n"
               "opening, with the sides swapped; --threads says how many are played at once.\n"
               "The score is the first player's. After an interruption, the same command resumes.",
    .options = cli_match_options,
    .run = run,
};
