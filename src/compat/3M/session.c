#include "compat/3M/session.h"

#include "front/tables.h"
#include "games/musketeers/musketeers.h"

#include <plywise/notation.h>
#include <string.h>

bool m3_judge(m3_session *session, const void *state, m3_verdict *verdict, pw_error *error) {
    const pw_game *game = session->game;
    if (!session->table) {
        session->table = front_table(game, session->directory, 0, error);
    }
    pw_value value;
    if (!session->table || !pw_table_value(session->table, state, &value, error)) {
        return false;
    }
    *verdict = (m3_verdict){game->turn(game, state) ^ (value.result == PW_LOSS), value.plies};
    return true;
}

bool m3_read_position(const pw_game *game, const char *text, void *state, pw_error *error) {
    char letters[1 + SQUARES + 1] = "";
    const char *next = strpbrk(text, "ME");
    for (int count = 0; next && count < 1 + SQUARES; next = strpbrk(next + 1, ".OX")) {
        letters[count++] = *next;
    }
    return pw_parse_position(game, letters[SQUARES] ? letters : text, state, error);
}
