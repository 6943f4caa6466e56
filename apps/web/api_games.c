/* Routes that tell of games and their tables. */
#include "web/call.h"

#include "base/error.h"
#include "common/json.h"
#include "web/view_json.h"

#include <stdlib.h>

json_t *web_games(web_call *call, pw_error *error) {
    (void)error;
    return json_pack("{s:s, s:o}", "version", pw_version(), "games",
                     web_catalog_json(call->catalog));
}

json_t *web_game_facts(web_call *call, pw_error *error) {
    const pw_game *game = call->game;
    pw_board_info board = {.size = sizeof board};
    if (!pw_board_describe(game, &board, error)) {
        return NULL;
    }
    json_t *pieces = json_array();
    for (int i = 0; i < board.kinds; i++) {
        json_array_append_new(pieces, web_kind_json(game, board.pieces[i]));
    }
    pw_state start;
    pw_start(game, &start);
    char *words = game->rules ? pw_translate_rules(game, NULL) : NULL;
    json_t *rules = words ? pw_text_json(words) : json_null();
    free(words);
    json_t *facts = json_pack("{s:s, s:o, s:o, s:[o, o], s:o, s:o, s:o, s:b, s:b, s:o}", "name",
                              game->name, "title", pw_text_json(game->title), "rules", rules,
                              "sides", pw_text_json(game->sides[0]), pw_text_json(game->sides[1]),
                              "start", web_position_text(game, &start), "view",
                              web_view_json(game, &start), "pieces", pieces, "pushes", board.pushes,
                              "editable", board.editable, "table", web_table_json(call->table));
    return web_add_forms(facts, game);
}

json_t *web_table_state(web_call *call, pw_error *error) {
    (void)error;
    return web_table_json(call->table);
}

json_t *web_solve(web_call *call, pw_error *error) {
    return web_table_build(call->table, error) ? web_table_json(call->table) : NULL;
}

json_t *web_cancel(web_call *call, pw_error *error) {
    web_table_cancel(call->table);
    return web_table_state(call, error);
}

json_t *web_setup(web_call *call, pw_error *error) {
    const char *cells = "";
    const char *hands = "";
    uint64_t turn = 0;
    if (!web_text(call, "cells", &cells, error) || !web_text(call, "hands", &hands, error) ||
        !web_number(call, "turn", 0, 1, &turn, error)) {
        return NULL;
    }
    pw_state state;
    return pw_board_compose(call->game, (int)turn, cells, hands, &state, error)
               ? json_pack("{s:o}", "position", web_position_text(call->game, &state))
               : NULL;
}
