/* Games as people and other programs write them down: with names, comments and variations, and in
 * their notations. docs/records.md has the forms and their limits. */
#ifndef PLYWISE_TRANSCRIPT_H
#define PLYWISE_TRANSCRIPT_H

#include <plywise/record.h>
#include <stdio.h>

/* Ways of writing a move. UCI and SAN serve Dōbutsu shōgi and games written as text, and the later
 * ones only Dōbutsu shōgi. In other games they stand for the game's own. */
typedef enum pw_notation {
    PW_NOTATION_ANY,       /* a reader finds out which; a writer takes the game's own */
    PW_NOTATION_OWN,       /* Cb2-b1+ */
    PW_NOTATION_UCI,       /* b3b4+ */
    PW_NOTATION_SAN,       /* Cb4=H */
    PW_NOTATION_USI,       /* 2b2a+, with lishogi's letters */
    PW_NOTATION_HODGES,    /* C-21+ */
    PW_NOTATION_JAPANESE,  /* ▲B1ひよこ成 */
    PW_NOTATION_TANAKA,    /* +B2B1NI */
    PW_NOTATION_KIF,       /* ２一ひよこ成(22); it is read as Japanese is */
    PW_NOTATION_FAIRY_USI, /* with Fairy-Stockfish's letters; it is read as USI is */
} pw_notation;

/* "plywise", "uci" and so on; NULL for PW_NOTATION_ANY and past the last. */
PW_API const char *pw_notation_name(pw_notation notation);
/* Finds a notation of this game's by its name. */
PW_API bool pw_notation_find(const pw_game *game, const char *name, pw_notation *notation,
                             pw_error *error);

/* Reads a legal move for the present position of `history`. */
PW_API bool pw_notation_parse_move(pw_notation notation, const pw_history *history,
                                   const char *text, pw_move *move, pw_error *error);
/* Writes to PW_MOVE_TEXT_MAX bytes a legal move of the position after `ply` moves. */
PW_API void pw_notation_format_move(pw_notation notation, const pw_history *history, int ply,
                                    pw_move move, char *text);
/* Writes to PW_POSITION_TEXT_MAX bytes the FEN or the SFEN that goes with a notation, or else the
 * game's own text. pw_parse_position reads them all. */
PW_API void pw_notation_format_position(pw_notation notation, const pw_game *game,
                                        const void *state, char *text);

enum { PW_VARIATIONS_DEEP_MAX = 64 };

/* Made by the library, and to be read only. Belongs to one thread at a time. */
typedef struct pw_transcript {
    pw_record record;       /* the main line, whose history is the transcript's */
    pw_notation notation;   /* that it was written in */
    const char *players[2]; /* by side; "" if they have no name */
    int opening_plies;      /* that a match dealt to the players; this alone may be changed */
    /* In English, why not all of it was taken, as where its source has other rules; or "". */
    const char *remark;
} pw_transcript;

/* Reads one game in any form. It is an error if two
 * notations are legal and give different games, unless `notation` picks one. */
PW_API pw_transcript *pw_transcript_parse(const pw_game *game, const char *text,
                                          pw_notation notation, pw_error *error);
/* Like pw_game_file_open, for a stream, which the caller closes. */
PW_API pw_game_file *pw_game_file_of_stream(const pw_game *game, FILE *in, const char *name,
                                            pw_error *error);
/* Reads the game that was last found in a file. */
PW_API pw_transcript *pw_game_file_read(const pw_game_file *file, pw_notation notation,
                                        pw_error *error);

/* Reads a position, or else a game that leads to one. */
PW_API pw_history *pw_history_parse(const pw_game *game, const char *text, pw_notation notation,
                                    pw_error *error);
/* A stream of those, which the caller closes. Each line that is not blank is one, but for PGN, KIF
 * and Tanaka's files. */
PW_API pw_game_file *pw_game_file_of_setups(const pw_game *game, FILE *in, const char *name,
                                            pw_error *error);
PW_API pw_history *pw_game_file_setup(const pw_game_file *file, pw_notation notation,
                                      pw_error *error);

/* Copies a record. */
PW_API pw_transcript *pw_transcript_new(const pw_record *record, pw_error *error);
PW_API void pw_transcript_free(pw_transcript *transcript);

PW_API bool pw_transcript_name(pw_transcript *transcript, int side, const char *name,
                               pw_error *error);
/* Adds a comment after so many plies of the main line. `marks`, such as "??", go to the last of
 * those moves. Either may be NULL. */
PW_API bool pw_transcript_comment(pw_transcript *transcript, int plies, const char *marks,
                                  const char *comment, pw_error *error);
/* Adds as a variation the moves of `line` after the first `plies`, which are the main line's. */
PW_API bool pw_transcript_vary(pw_transcript *transcript, int plies, const pw_history *line,
                               pw_error *error);
/* Adds what is new of `line`, which begins where the game does. The game must have a move. */
PW_API bool pw_transcript_merge(pw_transcript *transcript, const pw_history *line, pw_error *error);

/* The comment after so many plies of the main line, or "". It lasts until the next is added. */
PW_API const char *pw_transcript_comment_after(const pw_transcript *transcript, int plies);
/* Shows each variation to `visit` as a game from the start, for as long as that gives true. */
typedef bool pw_line_visitor(void *context, const pw_history *line);
PW_API bool pw_transcript_each_variation(const pw_transcript *transcript, pw_line_visitor *visit,
                                         void *context, pw_error *error);

/* KIF and PGN keep all of a transcript. JSON keeps names, moves and result; USI and UCI the moves.
 */
typedef enum pw_form { PW_FORM_JSON, PW_FORM_KIF, PW_FORM_USI, PW_FORM_PGN, PW_FORM_UCI } pw_form;

/* Finds by its name, such as "kif", a form that this game can be written in. */
PW_API bool pw_form_find(const pw_game *game, const char *name, pw_form *form, pw_error *error);
/* Whole lines of UTF-8, for the caller to free. Such texts in a row make a file of games. */
PW_API char *pw_transcript_format(const pw_transcript *transcript, pw_form form, pw_error *error);

#endif
