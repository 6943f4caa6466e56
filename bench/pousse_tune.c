/* Tunes the weights of Pousse's evaluation by matches (SPSA).
 *
 *     pousse_tune GAME NODES ROUNDS [SEED]
 *
 * Each round nudges every weight up or down at random, plays the nudged weights against their
 * opposite at NODES a move, and steps towards the winner. It starts from the weights in the source,
 * and prints players to try in `plywise match`. */
#include "base/text.h"
#include "bench.h"
#include "game/playout.h"
#include "games/pousse/evaluation.h"

#include <math.h>

enum { PAIRS_A_ROUND = 4, OPENING_PLIES = 4, SPEC_MAX = 512 };

static const double first_rate = 0.012;

static pw_error error = {.message = "usage: pousse_tune GAME NODES ROUNDS [SEED]"};

static void format_spec(const double *weights, char *text) {
    int length = snprintf(text, SPEC_MAX, "search:");
    for (int term = 0; term < POUSSE_TERMS; term++) {
        length += snprintf(text + length, (size_t)(SPEC_MAX - length), "%s=%ld,",
                           pw_pousse_terms[term].name, lround(fmin(weights[term], 1000)));
    }
    snprintf(text + length, (size_t)(SPEC_MAX - length), "hash=1");
}

/* Whether the first of the two players wins. */
static bool play(const pw_game *game, pw_player *first, pw_player *second, uint64_t nodes,
                 uint64_t opening) {
    pw_history *history = pw_history_new(game, NULL, &error);
    require(history, &error);
    pw_random random = {opening};
    pw_player_new_game(first, opening);
    pw_player_new_game(second, opening);
    for (int ply = 0; pw_history_winner(history) == PW_NOT_OVER; ply++) {
        pw_player *mover = ply % 2 ? second : first;
        pw_move move;
        require(ply < OPENING_PLIES
                    ? pw_random_move(game, pw_history_now(history), &random, &move)
                    : pw_player_choose(mover, history, &(pw_limits){.nodes = nodes}, &move, &error),
                &error);
        require(pw_history_play(history, move, &error), &error);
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
        char spec[SPEC_MAX];
        format_spec(nudged[i], spec);
        players[i] = pw_player_open(game, spec, NULL, &error);
        require(players[i], &error);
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
    pw_player_close(players[0]);
    pw_player_close(players[1]);
}

int main(int argc, char **argv) {
    require(argc == 4 || argc == 5, &error);
    uint64_t nodes;
    uint64_t rounds;
    pw_random random = {0};
    require(
        pw_parse_number(argv[2], "NODES", 1, UINT32_MAX, &nodes, &error) &&
            pw_parse_number(argv[3], "ROUNDS", 1, UINT32_MAX, &rounds, &error) &&
            (argc == 4 || pw_parse_number(argv[4], "SEED", 0, UINT64_MAX, &random.state, &error)),
        &error);
    pw_game *game = pw_game_open(argv[1], &error);
    require(game, &error);
    require(game->evaluate == pw_pousse_evaluate && game->engine
                ? true
                : pw_fail(&error, PW_ERROR_USAGE, "GAME must be Pousse, up to 8×8"),
            &error);
    double weights[POUSSE_TERMS];
    for (int term = 0; term < POUSSE_TERMS; term++) {
        weights[term] = pw_pousse_terms[term].weight;
    }
    for (uint64_t round = 1; round <= rounds; round++) {
        double rate = first_rate * (1.1 - (double)round / (double)rounds);
        play_round(game, nodes, rate, weights, &random);
        if (round * 10 / rounds != (round - 1) * 10 / rounds) {
            char spec[SPEC_MAX];
            format_spec(weights, spec);
            printf("%s games: %s\n", pw_count_text(round * 2 * PAIRS_A_ROUND).text, spec);
            fflush(stdout);
        }
    }
    pw_game_close(game);
    return 0;
}
