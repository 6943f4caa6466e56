/* Routes for a game's designer: what a text holds, and the figures of `plywise stats`. */
#include "web/call.h"

#include "base/error.h"
#include "base/host.h"
#include "base/stop.h"
#include "common/census.h"
#include "common/design.h"
#include "common/json.h"
#include "web/caps.h"
#include "web/guests.h"

#include <stdlib.h>

static void add_opened(json_t *section, const pw_variants *variants, int number) {
    pw_error error;
    pw_game *game = pw_variants_open_at(variants, number, &error);
    char *excerpt = game ? pw_variants_excerpt(variants, number, &error) : NULL;
    if (excerpt) {
        json_object_set_new(section, "game", pw_text_json(game->name));
        json_object_set_new(section, "rules", json_string(excerpt));
    } else {
        const char *cause;
        int line = web_rules_line(&error, &cause);
        json_object_set_new(section, "error", pw_text_json(cause));
        json_object_set_new(section, "line", line ? json_integer(line) : json_null());
    }
    free(excerpt);
    pw_game_close(game);
}

/* Once time is up, the rest are only named. The one that "game" names is always opened. */
json_t *web_sections(web_call *call, pw_error *error) {
    const char *rules = "", *name = NULL;
    if (!web_text(call, "rules", &rules, error) || !web_text(call, "game", &name, error)) {
        return NULL;
    }
    pw_variants *variants = web_rules_read(rules, error);
    if (!variants) {
        return NULL;
    }
    int chosen = web_rules_find(variants, name);
    chosen = chosen < 0 ? 0 : chosen;
    json_t *sections = json_array();
    for (int i = 0; pw_variants_name(variants, i); i++) {
        json_t *section = json_pack("{s:o}", "name", pw_text_json(pw_variants_name(variants, i)));
        if (i == chosen || !web_out_of_time(call)) {
            add_opened(section, variants, i);
        }
        json_array_append_new(sections, section);
    }
    pw_variants_free(variants);
    return json_pack("{s:o, s:i}", "sections", sections, "chosen", chosen);
}

static json_t *fail_figures(pw_error *error) {
    if (error->status == PW_ERROR_CANCELLED) {
        pw_fail(error, PW_ERROR_TOO_BIG,
                "these figures take too long for the page; `plywise stats` gives them");
    }
    return NULL;
}

/* A walk from the start gets half of the time. If that is too little, the table is counted. */
json_t *web_census(web_call *call, pw_error *error) {
    pw_table *table = web_table_get(call->table, error);
    if (!table) {
        return NULL;
    }
    pw_stats_options options = {
        .size = sizeof options, .threads = 1, .progress = *PW_UNTIL(web_out_of_time, call)};
    call->deadline = pw_now() + call->allowance / 2;
    pw_stats *stats = pw_stats_new(table, &options, error);
    if (!stats && error->status == PW_ERROR_CANCELLED) {
        call->deadline += call->allowance / 2;
        options.table_only = true;
        stats = pw_stats_new(table, &options, error);
    }
    json_t *object = stats ? app_census_json(stats) : fail_figures(error);
    pw_stats_free(stats);
    return object;
}

/* A few games come first, in case there is no time for them all. As in `plywise stats`, the seed is
 * fixed: figures that are compared should not differ by chance. */
json_t *web_balance(web_call *call, pw_error *error) {
    pw_table *table = web_table_get(call->table, error);
    if (!table) {
        return NULL;
    }
    pw_balance_options options = {.size = sizeof options,
                                  .games = WEB_BALANCE_GAMES / 10,
                                  .threads = 1,
                                  .progress = *PW_UNTIL(web_out_of_time, call)};
    call->deadline = pw_now() + call->allowance;
    app_design few, all;
    if (!app_measure_design(table, options, &few, error)) {
        return fail_figures(error);
    }
    options.games = WEB_BALANCE_GAMES;
    if (app_measure_design(table, options, &all, error)) {
        return app_design_json(&all);
    }
    return error->status == PW_ERROR_CANCELLED ? app_design_json(&few) : NULL;
}
