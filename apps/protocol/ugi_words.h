/* The arguments of the two long commands of the Universal Game Interface. Both readers take tidied
 * text, and cut it up. */
#ifndef PW_MATCH_UGI_WORDS_H
#define PW_MATCH_UGI_WORDS_H

#include <plywise/player.h>
#include <plywise/record.h>

/* Cuts the first word off `text`. At the end it is "". */
char *pw_next_word(char **text);

/* Reads "startpos|fen POSITION [moves MOVE...]" into `record`, whose history it replaces. After a
 * bad position there is no history. An illegal move is an error too, and forfeits the game: some
 * runners know no rules, and ask the engines who has won. */
bool pw_ugi_read_position(const pw_game *game, char *text, pw_record *record, pw_error *error);

/* Reads what follows "go", for `side`. After an error, `limits` holds all that made sense. */
bool pw_ugi_read_go(char *text, int side, pw_limits *limits, pw_error *error);

#endif
