#include "common/census.h"

#include "common/board.h"
#include "common/json.h"

int app_winner_of(const pw_stats *stats) {
    int side = stats->game->turn(stats->game, &stats->start);
    pw_value value = stats->opening.value;
    return pw_value_is_decisive(value) ? side != (value.result == PW_LOSS) : -1;
}

double app_mean_moves(const pw_stats *stats) {
    uint64_t going_on = stats->positions - stats->ended;
    return going_on ? (double)stats->moves / (double)going_on : 0;
}

static json_t *longest_json(const pw_stats *stats, bool lost) {
    const pw_longest *longest = &stats->longest[lost];
    json_t *list = json_array();
    for (int i = 0; i < longest->count && i < APP_LONGEST_SHOWN; i++) {
        app_position_words position = app_position_text(stats->game, &longest->states[i]);
        json_array_append_new(list, json_pack("{s:o, s:I}", "position", pw_text_json(position.text),
                                              "plies", (json_int_t)longest->plies[i]));
    }
    return list;
}

static json_t *distances_json(const pw_stats *stats) {
    json_t *list = json_array();
    for (uint32_t plies = 0; plies < stats->distances; plies++) {
        const uint64_t *counts = stats->by_plies[plies];
        if (counts[0] || counts[1]) {
            json_array_append_new(list, json_pack("{s:I, s:I, s:I}", "plies", (json_int_t)plies,
                                                  "wins", (json_int_t)counts[0], "losses",
                                                  (json_int_t)counts[1]));
        }
    }
    return list;
}

static json_t *count_if(bool known, uint64_t count) {
    return known ? json_integer((json_int_t)count) : json_null();
}

json_t *app_census_json(const pw_stats *stats) {
    bool walked = stats->walked;
    const char *const winners[] = {pw_result_name(stats->opening.value.result), "first", "second"};
    const struct {
        const char *key;
        json_t *value;
    } fields[] = {
        {"game", pw_text_json(stats->game->name)},
        {"winner", json_string(winners[app_winner_of(stats) + 1])},
        {"start", app_analysis_json(stats->game, &stats->start, &stats->plain_opening,
                                    stats->counts_repetition ? &stats->opening : NULL)},
        {"counts_repetition", json_boolean(stats->counts_repetition)},
        {"reachable", count_if(walked, stats->reachable)},
        {"reachable_at_least", count_if(true, stats->reachable)},
        {"reachable_up_to_symmetry", count_if(walked, stats->up_to_symmetry)},
        {"reachable_within_plies", count_if(walked, stats->within_plies)},
        {"slots", count_if(true, stats->slots)},
        {"counted", json_string(walked ? "reachable" : "table")},
        {"exact", json_boolean(stats->stride == 1)},
        {"positions", count_if(true, stats->positions)},
        {"ended", count_if(true, stats->ended)},
        {"wins", count_if(true, stats->results[PW_WIN])},
        {"losses", count_if(true, stats->results[PW_LOSS])},
        {"draws", count_if(true, stats->results[PW_DRAW])},
        {"undecided", count_if(true, stats->results[PW_UNDECIDED])},
        {"won_by_first", count_if(walked, stats->won_by[0])},
        {"won_by_second", count_if(walked, stats->won_by[1])},
        {"branching", json_pack("{s:f, s:i, s:i}", "mean", app_mean_moves(stats), "least",
                                stats->fewest_moves, "most", stats->most_moves)},
        {"distances", distances_json(stats)},
        {"longest_wins", longest_json(stats, false)},
        {"longest_losses", longest_json(stats, true)},
    };
    json_t *object = json_object();
    for (size_t i = 0; i < sizeof fields / sizeof *fields; i++) {
        json_object_set_new(object, fields[i].key, fields[i].value);
    }
    return object;
}
