#include "cli/stats.h"

#include "base/text.h"
#include "common/board.h"
#include "common/json.h"

#include <math.h>

enum { DEEPEST_SHOWN = 3, CHART_ROWS = 24, BAR_WIDTH = 40 };

static pw_result endless_result(const pw_game *game) {
    return game->repetition == PW_REPEATER_LOSES ? PW_UNDECIDED : PW_DRAW;
}

static uint64_t draws_of(const pw_census *census) {
    return census->results[PW_DRAW] + census->results[PW_UNDECIDED];
}

static double mean_moves(const pw_census *census) {
    uint64_t going_on = census->positions - census->ended;
    return going_on ? (double)census->moves / (double)going_on : 0;
}

/* An estimate is given to three figures, so that it does not look exact. */
static pw_short_text figure(const cli_stats_result *stats, uint64_t count) {
    uint64_t unit = 1;
    while (stats->stride > 1 && count / unit >= 1000) {
        unit *= 10;
    }
    return pw_count_text((count + unit / 2) / unit * unit);
}

static pw_short_text plies_text(uint32_t plies) {
    return pw_counted(plies, "ply", "plies");
}

/* -1 for neither. */
static int winner_of(const cli_stats_result *stats) {
    int side = stats->game->turn(stats->game, &stats->start);
    pw_value value = stats->opening.value;
    return pw_value_is_decisive(value) ? side != (value.result == PW_LOSS) : -1;
}

static void print_opening(const cli_stats_result *stats) {
    const pw_game *game = stats->game;
    pw_value value = stats->opening.value;
    printf("%s (%s): ", game->title, game->name);
    if (winner_of(stats) >= 0) {
        printf("a win for %s in %s.\n", game->sides[winner_of(stats)],
               plies_text(value.plies).text);
    } else {
        puts(value.result == PW_DRAW ? "a draw." : "undecided; it turns on repetition.");
    }
    printf("\nFirst moves, for %s\n", game->sides[game->turn(game, &stats->start)]);
    for (int i = 0, column = 0; i < stats->opening.count; i++) {
        const pw_move_value *move = &stats->opening.moves[i];
        char name[PW_MOVE_TEXT_MAX];
        game->move_name(game, &stats->start, move->move, name);
        bool same = i > 0 && pw_value_rank(move->value) == pw_value_rank(move[-1].value);
        if (!same || column > 70) {
            column =
                printf("%s  %-18s", i ? "\n" : "", same ? "" : app_value_text(move->value).text);
        }
        column += printf(" %s", name);
    }
    putchar('\n');
}

static void print_scope(const cli_stats_result *stats) {
    const pw_reach *reach = &stats->reach;
    if (reach->complete) {
        printf("\nReachable positions: %s, ended ones and symmetric images included\n",
               pw_count_text(reach->positions).text);
        printf("  %s up to symmetry; %s ended; all within %s of the start\n",
               pw_count_text(reach->up_to_symmetry).text, pw_count_text(stats->census->ended).text,
               plies_text(reach->plies).text);
        puts("  The figures below count these positions.");
        return;
    }
    if (reach->positions) {
        printf("\nReachable positions: more than %s within %s; --reach N walks further\n",
               pw_count_text(reach->positions).text, plies_text(reach->plies).text);
    }
    printf("\nPositions in the table: %s%s, in %s\n", stats->stride > 1 ? "about " : "",
           figure(stats, stats->census->positions).text,
           pw_counted(stats->slots, "slot", "slots").text);
    printf("  The figures below count these: unfinished, %s, one to a slot.\n",
           stats->game->index ? "reachable or not" : "reachable up to symmetry");
    if (stats->game->shortcut) {
        puts("  Those whose value is plain at a glance, such as a win in one, are left out.");
    }
    if (stats->stride > 1) {
        printf("  They are estimates from one slot in %s; --exact counts all.\n",
               pw_count_text(stats->stride).text);
    }
}

static void print_share(const cli_stats_result *stats, const char *label, const char *name,
                        uint64_t count) {
    uint64_t total = stats->census->positions;
    char words[PW_MESSAGE_MAX];
    snprintf(words, sizeof words, "%s%s", label, name);
    printf("  %-28s %15s %6.1f%%\n", words, figure(stats, count).text,
           total ? 100.0 * (double)count / (double)total : 0);
}

static void print_results(const cli_stats_result *stats) {
    const pw_census *census = stats->census;
    puts("\nResults with best play");
    print_share(stats, "the side to move wins", "", census->results[PW_WIN]);
    print_share(stats, "the side to move loses", "", census->results[PW_LOSS]);
    print_share(stats, endless_result(stats->game) == PW_DRAW ? "draws" : "undecided", "",
                draws_of(census));
    /* One slot may stand for a position and for its twin with the colours swapped. */
    for (int side = 0; side < 2 && stats->reach.complete; side++) {
        print_share(stats, "won by ", stats->game->sides[side], census->won_by[side]);
    }
    printf("\nBranching: %.2f moves on average, from %d to %d\n", mean_moves(census),
           census->fewest_moves, census->most_moves);
}

static uint64_t count_between(const pw_census *census, uint32_t first, uint32_t span, bool lost) {
    uint64_t count = 0;
    for (uint32_t plies = first; plies < first + span && plies < census->distances; plies++) {
        count += census->by_plies[plies][lost];
    }
    return count;
}

static uint32_t distances_used(const pw_census *census) {
    uint32_t used = census->distances;
    while (used > 0 && !census->by_plies[used - 1][0] && !census->by_plies[used - 1][1]) {
        used--;
    }
    return used;
}

static void print_bar(char mark, uint64_t count, uint64_t longest) {
    for (int width = (int)ceil((double)count * BAR_WIDTH / (double)longest); width > 0; width--) {
        putchar(mark);
    }
}

static void print_chart(const cli_stats_result *stats) {
    const pw_census *census = stats->census;
    uint32_t used = distances_used(census);
    uint32_t span = (used + CHART_ROWS - 1) / CHART_ROWS;
    uint64_t longest = 0;
    for (uint32_t first = 0; first < used; first += span) {
        uint64_t sum =
            count_between(census, first, span, 0) + count_between(census, first, span, 1);
        longest = sum > longest ? sum : longest;
    }
    if (longest) {
        printf("\n%9s %13s %13s\n", "Plies", "wins #", "losses -");
    }
    bool begun = false;
    for (uint32_t first = 0; first < used; first += span) {
        uint64_t wins = count_between(census, first, span, 0);
        uint64_t losses = count_between(census, first, span, 1);
        if (!(begun |= wins || losses)) {
            continue;
        }
        char label[32];
        snprintf(label, sizeof label, span > 1 ? "%u-%u" : "%u", first, first + span - 1);
        printf("%9s %13s %13s%s", label, figure(stats, wins).text, figure(stats, losses).text,
               wins || losses ? "  " : "");
        print_bar('#', wins, longest);
        print_bar('-', losses, longest);
        putchar('\n');
    }
}

static void print_deepest(const cli_stats_result *stats, bool lost) {
    const pw_deepest *deepest = &stats->census->deepest[lost];
    if (deepest->count) {
        printf("\nLongest %s%s\n", lost ? "losses" : "wins",
               stats->stride > 1 && stats->game->kernel ? " found" : "");
    }
    for (int i = 0; i < deepest->count && i < DEEPEST_SHOWN; i++) {
        char position[PW_POSITION_TEXT_MAX];
        stats->game->format(stats->game, &deepest->states[i], position);
        printf("  %-18s %s\n",
               app_value_text((pw_value){lost ? PW_LOSS : PW_WIN, deepest->plies[i]}).text,
               position);
    }
}

void cli_stats_print_text(const cli_stats_result *stats) {
    print_opening(stats);
    print_scope(stats);
    print_results(stats);
    print_chart(stats);
    print_deepest(stats, false);
    print_deepest(stats, true);
}

static json_t *deepest_json(const cli_stats_result *stats, bool lost) {
    const pw_deepest *deepest = &stats->census->deepest[lost];
    json_t *list = json_array();
    for (int i = 0; i < deepest->count && i < DEEPEST_SHOWN; i++) {
        char position[PW_POSITION_TEXT_MAX];
        stats->game->format(stats->game, &deepest->states[i], position);
        json_array_append_new(list, json_pack("{s:o, s:I}", "position", app_text_json(position),
                                              "plies", (json_int_t)deepest->plies[i]));
    }
    return list;
}

static json_t *distances_json(const pw_census *census) {
    json_t *list = json_array();
    for (uint32_t plies = 0; plies < census->distances; plies++) {
        const uint64_t *counts = census->by_plies[plies];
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

void cli_stats_print_json(const cli_stats_result *stats) {
    const pw_census *census = stats->census;
    const pw_reach *reach = &stats->reach;
    bool walked = reach->complete;
    const char *const winners[] = {pw_result_name(stats->opening.value.result), "first", "second"};
    const struct {
        const char *key;
        json_t *value;
    } fields[] = {
        {"game", app_text_json(stats->game->name)},
        {"winner", json_string(winners[winner_of(stats) + 1])},
        {"start", app_analysis_json(stats->game, &stats->start, &stats->opening)},
        {"reachable", count_if(walked, reach->positions)},
        {"reachable_at_least", count_if(true, reach->positions)},
        {"reachable_up_to_symmetry", count_if(walked, reach->up_to_symmetry)},
        {"reachable_within_plies", count_if(walked, reach->plies)},
        {"slots", count_if(true, stats->slots)},
        {"counted", json_string(walked ? "reachable" : "table")},
        {"exact", json_boolean(stats->stride == 1)},
        {"positions", count_if(true, census->positions)},
        {"ended", count_if(true, census->ended)},
        {"wins", count_if(true, census->results[PW_WIN])},
        {"losses", count_if(true, census->results[PW_LOSS])},
        {"draws", count_if(true, census->results[PW_DRAW])},
        {"undecided", count_if(true, census->results[PW_UNDECIDED])},
        {"won_by_first", count_if(walked, census->won_by[0])},
        {"won_by_second", count_if(walked, census->won_by[1])},
        {"branching", json_pack("{s:f, s:i, s:i}", "mean", mean_moves(census), "least",
                                census->fewest_moves, "most", census->most_moves)},
        {"distances", distances_json(census)},
        {"longest_wins", deepest_json(stats, false)},
        {"longest_losses", deepest_json(stats, true)},
    };
    json_t *object = json_object();
    for (size_t i = 0; i < sizeof fields / sizeof *fields; i++) {
        json_object_set_new(object, fields[i].key, fields[i].value);
    }
    app_print_json(object);
}
