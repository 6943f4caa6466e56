/* A call of the API: its parameters, and the routes that answer it. */
#ifndef WEB_CALL_H
#define WEB_CALL_H

#include "web/catalog.h"

#include <plywise/matchbox.h>
#include <plywise/player.h>
#include <plywise/transcript.h>

typedef struct web_call web_call;

/* How long a call may take: no time, mostly little, or all that it is allowed. */
typedef enum web_load { WEB_LIGHT, WEB_CHORE, WEB_SEARCH } web_load;

/* What the host of the routes, which is the server or the site, brings to a call. */
typedef struct web_request {
    const char *body; /* followed by a NUL */
    size_t body_size;
    uint64_t seed; /* in case it has none of its own */
    double grace;  /* the seconds for which `has_gone` is not asked */
    /* A parameter that came apart from the body, or NULL. */
    const char *(*argument)(void *context, const char *name);
    bool (*has_gone)(void *context);
    /* Comes before the work. It may wait, refuse, or lower the call's allowance. */
    bool (*admit)(web_call *call, web_load load, pw_error *error);
    /* The .mo file of a language such as "ja", which outlasts the call; or NULL. */
    const void *(*catalogue)(const char *language);
    void *context;
} web_request;

struct web_call {
    const web_request *request;
    json_t *body; /* the object that was posted, or NULL */
    web_catalog *catalog;
    const web_game *held; /* that the parameters "game" and "rules" give, with its two parts */
    const pw_game *game;
    web_table *table;
    pw_history *history; /* this and the next, if the route takes them */
    pw_matchbox *machine;
    uint64_t seed;
    double allowance, deadline; /* the seconds for work that could go on, and when they end */
    bool abandoned;
    double next_look;    /* at whether it has been */
    const char *culprit; /* input that an error should repeat, as `probe` does */
    int bad_move;        /* the number of one in "moves" that an error should point at */
};

/* A parameter is a field of the body or an argument of the query. These leave the result alone if
 * there is none of that name. */
bool web_text(const web_call *call, const char *name, const char **text, pw_error *error);
bool web_number(const web_call *call, const char *name, uint64_t least, uint64_t most,
                uint64_t *number, pw_error *error);
bool web_flag(const web_call *call, const char *name);
/* Of `words`, which end with NULL, gives the place of the one that was chosen. */
bool web_word(const web_call *call, const char *name, const char *const *words, int *place,
              pw_error *error);

/* The game so far, from "start" and "moves", and the "machine"; both for the caller to free. */
pw_history *web_history(web_call *call, pw_error *error);
pw_matchbox *web_machine(const web_call *call, pw_error *error);
/* The game of "record", as people write one down, or else the game so far. Likewise. */
pw_transcript *web_transcript(const web_call *call, pw_error *error);
/* Plays an array of moves. */
bool web_play_all(pw_history *history, const json_t *moves, pw_error *error);
bool web_check_length(int plies, pw_error *error);

/* The names of the moves after the first `from`. */
json_t *web_played_json(const pw_history *history, int from, pw_notation notation);
/* Sets the "forms" and the "notations" that a game's records may have. Returns `facts`. */
json_t *web_add_forms(json_t *facts, const pw_game *game);

/* Opens the player that parameter `name`, or else `fallback`, gives. Refuses those that would read
 * a file or run a command. */
pw_player *web_player(const web_call *call, const char *name, const char *fallback,
                      pw_error *error);

/* Whether the parameter "player" names a search, as it does by default. */
bool web_player_searches(const web_call *call);

/* Two `stop`s, whose context is the call. It is abandoned if the client has gone or the server is
 * stopping, and out of time then too. */
bool web_is_abandoned(void *context);
bool web_out_of_time(void *context);

/* Returns the answer, or NULL and an error. */
typedef json_t *web_answer(web_call *call, pw_error *error);

web_answer web_games, web_game_facts, web_table_state, web_solve, web_cancel, web_setup;
web_answer web_probe, web_position, web_move, web_line, web_review, web_puzzle;
web_answer web_sections, web_census, web_balance;
web_answer web_read, web_write, web_label;
web_answer web_matchbox_new, web_matchbox_show, web_matchbox_train, web_matchbox_draw,
    web_matchbox_learn;

#endif
