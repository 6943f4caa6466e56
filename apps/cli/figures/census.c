/* Who wins a game, and its positions by result and distance. */
#include "cli/figures/figures.h"

#include "base/text.h"
#include "common/board.h"

#include <math.h>

enum { CHART_ROWS = 24, BAR_WIDTH = 40 };

static uint64_t draws_of(const pw_stats *stats) {
    return stats->results[PW_DRAW] + stats->results[PW_UNDECIDED];
}

/* An estimate is given to three figures, so that it does not look exact. */
static pw_short_text figure(const pw_stats *stats, uint64_t count) {
    uint64_t unit = 1;
    while (stats->stride > 1 && count / unit >= 1000) {
        unit *= 10;
    }
    return pw_count_text((count + unit / 2) / unit * unit);
}

static pw_short_text plies_text(uint32_t plies) {
    return pw_counted(plies, "ply", "plies");
}

void cli_print_opening(const pw_stats *stats) {
    const pw_game *game = stats->game;
    pw_value value = stats->opening.value;
    printf("%s (%s): ", game->title, game->name);
    if (app_winner_of(stats) >= 0) {
        printf("a win for %s in %s.\n", game->sides[app_winner_of(stats)],
               plies_text(value.plies).text);
    } else {
        puts(value.result == PW_DRAW ? "a draw." : "undecided; it turns on repetition.");
    }
    printf("\nFirst moves, for %s\n", game->sides[game->turn(game, &stats->start)]);
    for (int i = 0, column = 0; i < stats->opening.count; i++) {
        const pw_move_value *move = &stats->opening.moves[i];
        bool same = i > 0 && pw_value_rank(move->value) == pw_value_rank(move[-1].value);
        if (!same || column > 70) {
            column =
                printf("%s  %-18s", i ? "\n" : "", same ? "" : app_value_text(move->value).text);
        }
        column += printf(" %s", app_move_text(game, &stats->start, move->move).text);
    }
    putchar('\n');
}

static void print_scope(const pw_stats *stats) {
    if (stats->walked) {
        printf("\nReachable positions: %s, ended ones and symmetric images included\n",
               pw_count_text(stats->reachable).text);
        printf("  %s up to symmetry; %s ended; all within %s of the start\n",
               pw_count_text(stats->up_to_symmetry).text, pw_count_text(stats->ended).text,
               plies_text(stats->within_plies).text);
        puts("  The figures below count these positions.");
        return;
    }
    if (stats->reachable) {
        printf("\nReachable positions: more than %s within %s; --reach N walks further\n",
               pw_count_text(stats->reachable).text, plies_text(stats->within_plies).text);
    }
    printf("\nPositions in the table: %s%s, in %s\n", stats->stride > 1 ? "about " : "",
           figure(stats, stats->positions).text, pw_counted(stats->slots, "slot", "slots").text);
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

static void print_share(const pw_stats *stats, const char *label, const char *name,
                        uint64_t count) {
    uint64_t total = stats->positions;
    char words[PW_MESSAGE_MAX];
    snprintf(words, sizeof words, "%s%s", label, name);
    printf("  %-28s %15s %6.1f%%\n", words, figure(stats, count).text,
           total ? 100.0 * (double)count / (double)total : 0);
}

static void print_results(const pw_stats *stats) {
    printf("\nResults with best play%s\n",
           stats->counts_repetition ? ", repetition counted, of positions with no history" : "");
    print_share(stats, "the side to move wins", "", stats->results[PW_WIN]);
    print_share(stats, "the side to move loses", "", stats->results[PW_LOSS]);
    print_share(stats, stats->game->repetition == PW_THIRD_TIME_DRAWS ? "draws" : "undecided", "",
                draws_of(stats));
    /* One slot may stand for a position and for its twin with the colours swapped. */
    for (int side = 0; side < 2 && stats->walked; side++) {
        print_share(stats, "won by ", stats->game->sides[side], stats->won_by[side]);
    }
    printf("\nBranching: %.2f moves on average, from %d to %d\n", app_mean_moves(stats),
           stats->fewest_moves, stats->most_moves);
}

static uint64_t count_between(const pw_stats *stats, uint32_t first, uint32_t span, bool lost) {
    uint64_t count = 0;
    for (uint32_t plies = first; plies < first + span && plies < stats->distances; plies++) {
        count += stats->by_plies[plies][lost];
    }
    return count;
}

static void print_bar(char mark, uint64_t count, uint64_t longest) {
    for (int width = (int)ceil((double)count * BAR_WIDTH / (double)longest); width > 0; width--) {
        putchar(mark);
    }
}

static void print_chart(const pw_stats *stats) {
    uint32_t used = stats->distances;
    uint32_t span = (used + CHART_ROWS - 1) / CHART_ROWS;
    uint64_t longest = 0;
    for (uint32_t first = 0; first < used; first += span) {
        uint64_t sum = count_between(stats, first, span, 0) + count_between(stats, first, span, 1);
        longest = sum > longest ? sum : longest;
    }
    if (longest) {
        printf("\n%9s %13s %13s\n", "Plies", "wins #", "losses -");
    }
    bool begun = false;
    for (uint32_t first = 0; first < used; first += span) {
        uint64_t wins = count_between(stats, first, span, 0);
        uint64_t losses = count_between(stats, first, span, 1);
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

static void print_longest(const pw_stats *stats, bool lost) {
    const pw_longest *longest = &stats->longest[lost];
    if (longest->count) {
        printf("\nLongest %s%s\n", lost ? "losses" : "wins",
               stats->stride > 1 && stats->game->kernel ? " found" : "");
    }
    for (int i = 0; i < longest->count && i < APP_LONGEST_SHOWN; i++) {
        app_position_words position = app_position_text(stats->game, &longest->states[i]);
        printf("  %-18s %s\n",
               app_value_text((pw_value){lost ? PW_LOSS : PW_WIN, longest->plies[i]}).text,
               position.text);
    }
}

void cli_print_census(const pw_stats *stats) {
    print_scope(stats);
    print_results(stats);
    print_chart(stats);
    print_longest(stats, false);
    print_longest(stats, true);
}
