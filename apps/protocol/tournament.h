/* A tournament over HTTP, in the protocol of github.com/zsombor/pousse.
 *
 * The client posts a move, and the reply is the server's. When a game has ended, one of the
 * SAY_ texts follows at once. Two headers of our own, which the original ignores, keep two ends
 * of ours in step. */
#ifndef PROTOCOL_TOURNAMENT_H
#define PROTOCOL_TOURNAMENT_H

#include "protocol/engine.h"

#define SAY_YOUR_TURN "new game, your turn"
#define SAY_MOVED "new game, I've moved: "
#define SAY_OVER "Tournament over"
/* Posted in place of a move: the client gives the game up. */
#define SAY_GAME_OVER "Game Over."
/* Ours, for games with extra turns: sent by either end in place of a move that is not its to make.
 */
#define SAY_GO_ON "go on"

/* Of a request: the game's name, and how many requests have been accepted before. */
#define TURN_HEADER "Plywise-Turn"
/* Of a reply that ends a game against the server where the rules do not: the reason. */
#define CONCEDES_HEADER "Plywise-Concedes"

enum { TOURNAMENT_MOVE_MAX = PW_MOVE_TEXT_MAX + 1, TOURNAMENT_TURN_MAX = PW_NAME_MAX + 32 };

/* One end of a tournament. The caller fills in the first part, and zeroes the rest. */
typedef struct tournament_entrant tournament_entrant;
struct tournament_entrant {
    app_engine engine; /* with its player open */
    pw_player *opener; /* moves in its place during the first `opening_plies` of each game */
    int opening_plies;
    const char *host; /* that the server listens on */
    int port;
    int timeout_seconds; /* the longest wait for the other end */
    /* Told of each game that has ended and been counted. A failure ends the tournament. */
    bool (*finished)(const tournament_entrant *entrant, pw_error *error);
    void *context;
    pw_score score; /* zeroed but for its size */

    uint64_t disputes; /* games of which the two ends differed on whether they had ended */
    uint64_t requests;
    int side;
};

/* Each plays until the tournament is over, and fails if it is cut short, as by Ctrl-C. The score
 * holds either way. The server says on stderr where it listens. */
bool tournament_serve(tournament_entrant *entrant, uint64_t games, pw_error *error);
bool tournament_join(tournament_entrant *entrant, pw_error *error);

/* The steps that the two ends share. */

bool tournament_begin_game(tournament_entrant *entrant, bool moves_first, pw_error *error);
bool tournament_count_game(tournament_entrant *entrant, pw_error *error);

/* Has our player move, and writes the move to TOURNAMENT_MOVE_MAX bytes: "" if it lost without one,
 * and SAY_GO_ON if the other end is to move again. */
bool tournament_play_own_move(tournament_entrant *entrant, char *text, pw_error *error);
/* Takes what the other end wrote so. Changes nothing if that is not legal. */
bool tournament_play_their_move(tournament_entrant *entrant, const char *text, pw_error *error);

/* A move's name, but with a space between a word and a number: "left 2". */
void tournament_format_move(const pw_game *game, const void *state, pw_move move, char *text);
void tournament_format_turn(const tournament_entrant *entrant, char *text);

#endif
