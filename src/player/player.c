#include "base/error.h"
#include "base/i18n.h"
#include "player/kinds.h"
#include "player/spec.h"

#include <plywise/matchbox.h>

static bool needs_table(pw_player_kind kind) {
    return kind == PW_PLAYER_PERFECT || kind == PW_PLAYER_TRICKY || kind == PW_PLAYER_STRENGTH;
}

bool pw_player_needs_table(const char *spec) {
    pw_spec parsed;
    return pw_spec_parse(spec, &parsed, NULL) && needs_table(parsed.kind);
}

static pw_player *open_kind(const pw_game *game, const pw_spec *spec,
                            const pw_player_options *options, pw_error *error) {
    switch (spec->kind) {
    case PW_PLAYER_RANDOM:
        return pw_random_open(options, error);
    case PW_PLAYER_PERFECT:
        return pw_perfect_open(game, options, error);
    case PW_PLAYER_TRICKY:
        return pw_tricky_open(game, options, error);
    case PW_PLAYER_STRENGTH:
        return pw_strength_open(game, spec->strength, options, error);
    case PW_PLAYER_SEARCH:
        return pw_search_open(game, spec->argument, options, error);
    case PW_PLAYER_MATCHBOX:
        return pw_matchbox_player_open(game, spec->argument, options, error);
    case PW_PLAYER_UGI:
        return pw_ugi_open(spec->argument, options, error);
    case PW_PLAYER_HUMAN:
        break;
    }
    pw_fail(error, PW_ERROR_USAGE, _("a human cannot play here; try `plywise play`"));
    return NULL;
}

pw_player *pw_player_open(const pw_game *game, const char *spec, const pw_player_options *options,
                          pw_error *error) {
    pw_player_options given = options ? *options : (pw_player_options){0};
    given.threads = given.threads > 1 ? given.threads : 1;
    pw_spec parsed;
    if (!pw_spec_parse(spec, &parsed, error)) {
        return NULL;
    }
    if (needs_table(parsed.kind) && !given.table) {
        pw_fail(error, PW_ERROR_MISSING, _("the player %.40s needs the table of %s"), spec,
                game->name);
        return NULL;
    }
    return open_kind(game, &parsed, &given, error);
}

void pw_player_close(pw_player *player) {
    if (player) {
        player->free(player);
    }
}

void pw_player_new_game(pw_player *player, uint64_t seed) {
    if (player->new_game) {
        player->new_game(player, seed);
    }
}

bool pw_player_choose(pw_player *player, const pw_history *history, const pw_limits *limits,
                      pw_move *move, pw_error *error) {
    if (pw_history_outcome(history) != PW_UNDECIDED) {
        return pw_fail(error, PW_ERROR_INPUT, _("the game is over"));
    }
    pw_error ignored;
    return player->choose(player, history, limits ? limits : &(pw_limits){0}, move,
                          error ? error : &ignored);
}
