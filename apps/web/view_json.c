#include "web/view_json.h"

#include "common/board.h"
#include "common/json.h"

static json_t *symbol_json(char symbol) {
    return symbol ? pw_text_json((char[]){symbol, '\0'}) : json_null();
}

json_t *web_piece_json(pw_piece piece) {
    if (!piece.symbol) {
        return json_null();
    }
    json_t *steps = json_array();
    for (int direction = PW_UP; direction <= PW_UP_LEFT; direction++) {
        if (piece.steps >> direction & 1) {
            json_array_append_new(steps, json_integer(direction));
        }
    }
    return json_pack("{s:o, s:i, s:o, s:o}", "symbol", symbol_json(piece.symbol), "side",
                     piece.side != 0, "name", piece.name ? pw_text_json(piece.name) : json_null(),
                     "steps", steps);
}

static json_t *pieces_json(const pw_piece *pieces, int count) {
    json_t *list = json_array();
    for (int i = 0; i < count; i++) {
        json_array_append_new(list, web_piece_json(pieces[i]));
    }
    return list;
}

static json_t *labels_json(char labels[][4], int count) {
    json_t *list = json_array();
    for (int i = 0; i < count; i++) {
        labels[i][3] = '\0';
        json_array_append_new(list, pw_text_json(labels[i]));
    }
    return list;
}

json_t *web_view_json(const pw_game *game, const void *state) {
    pw_view view;
    if (!pw_view_position(game, state, &view)) {
        return json_null();
    }
    json_t *hands = view.has_hands
                        ? json_pack("[o, o]", pieces_json(view.hands[0], view.hand_sizes[0]),
                                    pieces_json(view.hands[1], view.hand_sizes[1]))
                        : json_null();
    return json_pack("{s:i, s:i, s:o, s:o, s:o, s:o}", "columns", view.columns, "rows", view.rows,
                     "column_labels", labels_json(view.column_labels, view.columns), "row_labels",
                     labels_json(view.row_labels, view.rows), "cells",
                     pieces_json(view.cells, view.columns * view.rows), "hands", hands);
}

static json_t *cell_json(int cell) {
    return cell >= 0 ? json_integer(cell) : json_null();
}

json_t *web_move_view_json(const pw_game *game, const void *state, pw_move move) {
    static const char *const kinds[] = {"step", "place", "drop", "push"};
    if (!game->view || !game->move_view) {
        return json_null();
    }
    pw_move_view view = game->move_view(game, state, move);
    if ((unsigned)view.kind > PW_PUSH) {
        return json_null();
    }
    bool has_source = view.kind == PW_STEP || view.kind == PW_PUSH;
    return json_pack("{s:s, s:o, s:o, s:o, s:o}", "kind", kinds[view.kind], "from",
                     cell_json(has_source ? view.from : PW_NO_CELL), "to", cell_json(view.to),
                     "symbol", symbol_json(view.symbol), "direction",
                     view.kind == PW_PUSH ? json_integer(view.direction & 7) : json_null());
}

json_t *web_position_text(const pw_game *game, const void *state) {
    return pw_text_json(app_position_text(game, state).text);
}

json_t *web_move_text(const pw_game *game, const void *state, pw_move move) {
    return pw_text_json(app_move_text(game, state, move).text);
}

json_t *web_move_json(const pw_game *game, const void *state, pw_move move) {
    return json_pack("{s:o, s:o}", "move", web_move_text(game, state, move), "view",
                     web_move_view_json(game, state, move));
}
