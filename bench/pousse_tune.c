/* Tunes the weights of Pousse's evaluation by matches (SPSA).
 *
 *     pousse_tune GAME NODES ROUNDS [SEED]
 *
 * Each round nudges every weight up or down at random, plays the nudged weights against their
 * opposite at NODES a move, and steps towards the winner. It starts from the weights in the source,
 * and prints settings to try in `plywise match`. */
#include "base/random.h"
#include "base/text.h"
#include "games/pousse/evaluation.h"

#include <math.h>
#include <plywise/player.h>
#include <stdio.h>
#include <stdlib.h>

enum { PAIRS_A_ROUND = 4, OPENING_PLIES = 4, SETTINGS_MAX = 512 };

static const double first_rate = 0.012;

static pw_error error;

static void check(bool ok) {
    if (!ok) {
        fprintf(stderr, "pousse_tune: %s\n", error.message);
        exit(1);
    }
}

static void format_settings(const double *weights, char *text) {
    for (int term = 0, length = 0; term < POUSSE_TERMS; term++) {
        length += snprintf(text + length, (size_t)(SETTINGS_MAX - length), "%s=%ld,",
                           pw_pousse_terms[term].name, lround(fmin(weights[term], 1000)));
        if (term == POUSSE_TERMS - 1) {
            snprintf(text + length, (size_t)(SETTINGS_MAX - length), "hash=1");
        }
    }
}

/* Whether the first of the two players wins. */
static bool play(const pw_game *game, pw_player *first, pw_player *second, uint64_t nodes,
                 uint64_t opening) {
    pw_history *history = pw_history_new(game, NULL, &error);
    check(history);
    pw_random random = {opening};
    first->new_game(first, opening);
    second->new_game(second, opening);
    for (int ply = 0; pw_history_winner(history) == PW_NOT_OVER; ply++) {
        pw_player *mover = ply % 2 ? second : first;
        pw_move move = (pw_move)pw_random_below(&random, POUSSE_EDGES * (uint64_t)game->columns);
        check(ply < OPENING_PLIES ||
              mover->choose(mover, history, &(pw_limits){.nodes = nodes}, &move, &error));
        check(pw_history_play(history, move, &error));
    }
    bool won = pw_history_winner(history) == PW_FIRST;
    pw_history_free(history);
    return won;
}

static void play_round(const pw_game *game, uint64_t nodes, double rate, double *weights,
                       pw_random *random) {
    double nudged[2][POUSSE_TERMS];
    for (int term = 0; term < POUSSE_TERMS; term++) {
        double nudge = pw_pousse_terms[term].nudge * (pw_random_below(random, 2) ? 1 : -1);
        nudged[0][term] = weights[term] + nudge;
        nudged[1][term] = weights[term] - nudge;
    }
    pw_player *players[2];
    for (int i = 0; i < 2; i++) {
        char spec[sizeof "search:" + SETTINGS_MAX] = "search:";
        format_settings(nudged[i], spec + sizeof "search:" - 1);
        players[i] = pw_player_open(game, spec, NULL, &error);
        check(players[i]);
    }
    int lead = 0;
    for (int pair = 0; pair < PAIRS_A_ROUND; pair++) {
        uint64_t opening = pw_random_next(random);
        lead += play(game, players[0], players[1], nodes, opening);
        lead -= play(game, players[1], players[0], nodes, opening);
    }
    for (int term = 0; term < POUSSE_TERMS; term++) {
        weights[term] += rate * lead * (nudged[0][term] - nudged[1][term]);
    }
    players[0]->free(players[0]);
    players[1]->free(players[1]);
}

int main(int argc, char **argv) {
    if (argc < 4 || argc > 5) {
        fputs("usage: pousse_tune GAME NODES ROUNDS [SEED]\n", stderr);
        return 2;
    }
    uint64_t nodes;
    uint64_t rounds;
    pw_random random = {0};
    check(pw_parse_number(argv[2], "NODES", 1, UINT32_MAX, &nodes, &error) &&
          pw_parse_number(argv[3], "ROUNDS", 1, UINT32_MAX, &rounds, &error) &&
          (argc == 4 || pw_parse_number(argv[4], "SEED", 0, UINT64_MAX, &random.state, &error)));
    pw_game *game = pw_game_open(argv[1], &error);
    check(game);
    check(game->evaluate == pw_pousse_evaluate && game->engine
              ? true
              : pw_fail(&error, PW_ERROR_USAGE, "GAME must be Pousse, up to 8×8"));
    double weights[POUSSE_TERMS];
    for (int term = 0; term < POUSSE_TERMS; term++) {
        weights[term] = pw_pousse_terms[term].weight;
    }
    for (uint64_t round = 1; round <= rounds; round++) {
        double rate = first_rate * (1.1 - (double)round / (double)rounds);
        play_round(game, nodes, rate, weights, &random);
        if (round * 10 / rounds != (round - 1) * 10 / rounds) {
            char settings[SETTINGS_MAX];
            format_settings(weights, settings);
            printf("%s games: %s\n", pw_count_text(round * 2 * PAIRS_A_ROUND).text, settings);
            fflush(stdout);
        }
    }
    pw_game_close(game);
    return 0;
}
