/* What a few random games show of a game, beyond what its interface says: its kinds of piece, and
 * where its notation writes each cell. The second is what lets a position be set up on the board.
 */
#ifndef WEB_SURVEY_H
#define WEB_SURVEY_H

#include <plywise/game.h>

enum { WEB_KINDS_MAX = 32 };

typedef struct web_survey {
    int kinds;
    pw_piece pieces[WEB_KINDS_MAX];
    bool pushes; /* some move is a PW_PUSH */

    /* The notation has a letter for each cell, row by row, from the top or from the bottom. */
    bool editable;
    int columns, rows;
    int first, stride; /* where the top row begins, and how much further each next one does */
    char empty;
    char patterns[2][PW_POSITION_TEXT_MAX]; /* a position with each side to move */
    int hands_at;                           /* where the hands begin, which end the text; or 0 */
    char no_hands[8];                       /* what stands there when they are empty */
} web_survey;

/* Gives the same result every time. */
void web_survey_game(const pw_game *game, web_survey *survey);

/* Reads the position that has `turn` to move, these symbols on its cells (a space for an empty
 * one) and these in its hands. An impossible one is refused with the game's reason. */
bool web_survey_compose(const pw_game *game, const web_survey *survey, int turn, const char *cells,
                        const char *hands, pw_state *state, pw_error *error);

#endif
