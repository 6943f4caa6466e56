/* What people write around moves and positions: numbers, comments, marks and results. All of these
 * take text that pw_text_make_plain has made plain. */
#ifndef PW_GAME_WORDS_H
#define PW_GAME_WORDS_H

#include <plywise/history.h>

typedef enum pw_word_kind {
    PW_WORD_END,
    PW_WORD_MOVE,   /* or anything else that is none of the others */
    PW_WORD_NUMBER, /* "1.", "1...", "1)" */
    PW_WORD_RESULT, /* "1-0", "0-1", "1/2-1/2", "*" */
} pw_word_kind;

typedef struct pw_word {
    pw_word_kind kind;
    char text[2 * PW_MOVE_TEXT_MAX]; /* cut short if need be */
    long number;
    bool resumes;     /* the number is written "1...", as for the second side's move */
    pw_winner winner; /* of a result */
} pw_word;

/* Begins with `next` at the text, and the rest zeroed. */
typedef struct pw_words {
    const char *next;
    bool in_comment; /* the text has ended between braces */
} pw_words;

/* The next word of a list of moves, past separators, comments and marks that stand alone. */
pw_word pw_read_word(pw_words *words);

/* Whether text that may begin with a comment in braces is JSON instead. Takes any tidy text. */
bool pw_is_json(const char *text);

/* Drops from one move or position its comments, "# so" and "{so}". Returns `text`. */
char *pw_drop_comments(char *text);

/* Where the board of a FEN or an SFEN ends: at its hands in brackets, or before a lone "w" or "b".
 * NULL for any other text. */
const char *pw_fen_board_end(const char *text);

/* Whether a space follows each of a board's squares, so that spaces do not part rows. */
bool pw_is_spaced_out(const char *text, int squares);

#endif
