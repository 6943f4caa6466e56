/* The arguments of the two long commands of the Universal Game Interface. Both readers take tidied
 * text, and cut it up. */
#ifndef PROTOCOL_UGI_WORDS_H
#define PROTOCOL_UGI_WORDS_H

#include "protocol/engine.h"

/* Cuts the first word off `text`. At the end it is "". */
char *ugi_next_word(char **text);

/* Reads "startpos|fen POSITION [moves MOVE...]" into the engine. After a bad position it has none.
 * An illegal move is an error too, and forfeits the game: some runners know no rules, and ask the
 * engines who has won. */
bool ugi_read_position(app_engine *engine, char *text, pw_error *error);

/* Reads what follows "go", for `side`. After an error, `limits` holds all that made sense. */
bool ugi_read_go(char *text, int side, pw_limits *limits, pw_error *error);

#endif
