/* A tournament over HTTP, in the protocol of github.com/zsombor/pousse.
 *
 * The client posts a move, and the reply is the server's. When a game has ended, one of the
 * NET_SAY_ texts follows at once. Two headers of our own, which the original ignores, keep two ends
 * of ours in step. */
#ifndef NET_TOURNAMENT_H
#define NET_TOURNAMENT_H

#include "protocol/engine.h"

#define NET_SAY_YOUR_TURN "new game, your turn"
#define NET_SAY_MOVED "new game, I've moved: "
#define NET_SAY_OVER "Tournament over"
/* Posted in place of a move: the client gives the game up. */
#define NET_SAY_GAME_OVER "Game Over."
/* Ours, for games with extra turns: sent by either end in place of a move that is not its to make.
 */
#define NET_SAY_GO_ON "go on"

/* Of a request: the game's name, and how many requests have been accepted before. */
#define NET_TURN_HEADER "Plywise-Turn"
/* Of a reply that ends a game against the server where the rules do not: the reason. */
#define NET_CONCEDES_HEADER "Plywise-Concedes"

enum { NET_MOVE_MAX = PW_MOVE_TEXT_MAX + 1, NET_TURN_MAX = PW_NAME_MAX + 32 };

/* One end of a tournament. The caller fills in the first part, and zeroes the rest. */
typedef struct net_entrant net_entrant;
struct net_entrant {
    app_engine engine; /* with its player open */
    pw_player *opener; /* moves in its place during the first `opening_plies` of each game */
    int opening_plies;
    const char *host; /* that the server listens on */
    int port;
    int timeout_seconds; /* the longest wait for the other end */
    /* Told of each game that has ended and been counted. A failure ends the tournament. */
    bool (*finished)(const net_entrant *entrant, pw_error *error);
    void *context;
    pw_score score; /* zeroed but for its size */

    uint64_t disputes; /* games of which the two ends differed on whether they had ended */
    uint64_t requests;
    int side;
};

/* Each plays until the tournament is over, and fails if it is cut short, as by Ctrl-C. The score
 * holds either way. The server says on stderr where it listens. */
bool net_serve_tournament(net_entrant *entrant, uint64_t games, pw_error *error);
bool net_join_tournament(net_entrant *entrant, pw_error *error);

/* The steps that the two ends share. */

bool net_begin_game(net_entrant *entrant, bool moves_first, pw_error *error);
bool net_count_game(net_entrant *entrant, pw_error *error);

/* Has our player move, and writes the move to NET_MOVE_MAX bytes: "" if it lost without one, and
 * NET_SAY_GO_ON if the other end is to move again. */
bool net_play_own_move(net_entrant *entrant, char *text, pw_error *error);
/* Takes what the other end wrote so. Changes nothing if that is not legal. */
bool net_play_their_move(net_entrant *entrant, const char *text, pw_error *error);

/* A move's name, but with a space between a word and a number: "left 2". */
void net_format_move(const pw_game *game, const void *state, pw_move move, char *text);
void net_format_turn(const net_entrant *entrant, char *text);

#endif
