/* Several games in one table. */
#include "cli/figures/figures.h"

#include "base/text.h"

void cli_print_comparison_head(int width) {
    printf("%-*s %14s  %-14s %11s %8s %5s %11s %11s\n", width, "game", "positions", "best play",
           "first moves", "one good", "plies", "careful", "random");
}

static void print_scores(const pw_balance *level) {
    double percent = 100.0 / level->games;
    printf(" %3.0f/%3.0f/%3.0f", level->won_by[0] * percent,
           (level->drawn + level->unfinished) * percent, level->won_by[1] * percent);
}

void cli_print_comparison_row(int width, const char *name, const pw_stats *stats,
                              const app_design *design) {
    char positions[64], value[64];
    snprintf(positions, sizeof positions, "%s%s", stats->walked ? "" : ">",
             pw_count_text(stats->reachable).text);
    int winner = app_winner_of(stats);
    if (winner < 0) {
        snprintf(value, sizeof value, "%s", pw_result_name(stats->opening.value.result));
    } else {
        snprintf(value, sizeof value, "%s in %u", winner ? "second" : "first",
                 stats->opening.value.plies);
    }
    printf("%-*s %14s  %-14s", width, pw_shown(name).text, positions, value);
    if (design) {
        const int *moves = design->first_moves;
        printf(" %3d/%3d/%3d %7.0f%% %5u", moves[PW_WIN], moves[PW_DRAW] + moves[PW_UNDECIDED],
               moves[PW_LOSS], 100 * app_only_move_share(design),
               design->levels[APP_CAREFUL].median_plies);
        print_scores(&design->levels[APP_CAREFUL]);
        print_scores(&design->levels[APP_RANDOM]);
    }
    putchar('\n');
}

void cli_print_comparison_key(void) {
    printf("\npositions    that can be reached\n"
           "first moves  how many win, draw and lose\n"
           "careful      percent of games won by the first side, drawn, and won by the second,\n"
           "             when %.0f%% of the moves are random and the rest are best\n"
           "plies        the median length of those games\n"
           "one good     their turns with only one good move, of those with a choice that are not "
           "lost\n",
           100 * app_slips[APP_CAREFUL]);
}
