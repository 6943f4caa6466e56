/* What a machine has learnt, in words and as JSON. */
#include "cli/learning/learning.h"

#include "base/error.h"
#include "base/text.h"
#include "common/board.h"
#include "common/json.h"
#include "common/matchbox_json.h"

#include <math.h>

bool learning_find_table(const cli_context *context, pw_matchbox *machine, pw_table **table,
                         pw_error *error) {
    if (*table || !pw_matchbox_uses_table(context->game)) {
        return true;
    }
    bool small = pw_matchbox_game_is_small(machine);
    *table = small ? cli_table(context, error) : pw_table_open(context->game, context->data, error);
    if (*table || error->status == PW_ERROR_DAMAGED || error->status == PW_ERROR_CANCELLED) {
        return *table;
    }
    if (small) {
        fprintf(stderr, "Some figures are left out: %s.\n", error->message);
    }
    return true;
}

learning_words learning_chance_text(double chance) {
    learning_words words = {"unknown"};
    if (chance > 0 && chance < 0.001) {
        snprintf(words.text, sizeof words.text, "%.2g%%", 100 * chance);
    } else if (chance > 0.999 && chance < 1) {
        snprintf(words.text, sizeof words.text, "over 99.9%%");
    } else if (!isnan(chance)) {
        snprintf(words.text, sizeof words.text, "%.3g%%", 100 * chance);
    }
    return words;
}

void learning_print_beads(const pw_game *game, const pw_box *box) {
    enum { SHOWN_MAX = 20 };
    bool colour = app_colour(stdout);
    for (int i = 0; i < box->count; i++) {
        char name[PW_MOVE_TEXT_MAX];
        game->move_name(game, box->state, box->moves[i], name);
        pw_bead_colour bead = pw_bead_colour_at(i);
        printf("    %-9s %-9s %3s", name, bead.name, pw_count_text(box->beads[i]).text);
        if (colour) {
            /* The nearest of the 256 colours that nearly every terminal has. */
            unsigned red = bead.rgb >> 16, green = bead.rgb >> 8 & 255, blue = bead.rgb & 255;
            printf("\033[1;38;5;%um", 16 + 36 * (red / 48) + 6 * (green / 48) + blue / 48);
        }
        for (uint32_t shown = 0; shown < box->beads[i] && shown < SHOWN_MAX; shown++) {
            fputs(shown ? "o" : "  o", stdout);
        }
        printf("%s%s\n", box->beads[i] > SHOWN_MAX ? "..." : "", colour ? "\033[0m" : "");
    }
}

static void print_json(const pw_matchbox *machine, const pw_matchbox_figures *figures,
                       const pw_curve_point *run) {
    pw_matchbox_settings settings = pw_matchbox_settings_of(machine);
    json_t *object = app_figures_json(figures);
    json_object_update_new(object, app_games_json(*run));
    json_object_update_new(
        object,
        json_pack("{ss ss ss so sb}", "game", pw_matchbox_game(machine)->name, "side",
                  pw_sides_name(settings.sides), "rule", pw_rule_name(settings.rule), "total",
                  app_games_json(figures->now), "given_up", figures->given_up != 0));
    /* The command and the page have each their own order of fields. */
    static const char *const order[] = {
        "games",          "wins",         "draws",      "losses",           "boxes", "perfect",
        "game",           "side",         "rule",       "listed",           "beads", "losing_beads",
        "loss_to_random", "loss_to_best", "unbeatable", "unbeatable_after", "total", "given_up"};
    json_t *ordered = json_object();
    for (size_t i = 0; i < sizeof order / sizeof *order; i++) {
        json_object_set(ordered, order[i], json_object_get(object, order[i]));
    }
    json_decref(object);
    app_print_json(ordered);
}

static void print_score(const char *heading, const pw_curve_point *score) {
    printf("%-18s%s: %s won, %s drawn, %s lost\n", heading,
           pw_counted(score->games, "game", "games").text, pw_count_text(score->wins).text,
           pw_count_text(score->draws).text, pw_count_text(score->losses).text);
}

static void print_verdict(const pw_matchbox_figures *figures, pw_sides sides) {
    bool perfect = figures->perfect == PW_KNOWN_TRUE;
    if (figures->unbeatable == PW_KNOWN_TRUE && figures->unbeatable_after > 0) {
        printf("It has been unbeatable since game %s",
               pw_count_text((uint64_t)figures->unbeatable_after).text);
    } else if (figures->unbeatable == PW_KNOWN_TRUE) {
        printf("It is unbeatable");
    } else if (perfect) {
        printf("It can be beaten, as anyone can: best play wins against %s",
               sides == PW_BOTH_SIDES ? "one of the sides" : "this side");
    } else if (figures->unbeatable == PW_KNOWN_FALSE) {
        printf("It can still be beaten");
    } else {
        printf("Whether it can be beaten cannot be worked out for this game");
    }
    bool slips = figures->unbeatable == PW_KNOWN_TRUE && figures->perfect == PW_KNOWN_FALSE;
    puts(slips ? ", but may still draw a game that it could win." : ".");
}

static void print_words(const cli_context *context, const pw_matchbox *machine,
                        const pw_matchbox_figures *figures, const pw_curve_point *run) {
    pw_matchbox_settings settings = pw_matchbox_settings_of(machine);
    printf("%-18s%s in %s, by the rule %s\n", "Machine",
           learning_sides_text(context->game, settings.sides).text, context->game->name,
           pw_rule_name(settings.rule));
    print_score("This run", run);
    if (figures->now.games > run->games) {
        print_score("In all", &figures->now);
    }
    printf("%-18s%s%s\n", "Boxes", pw_count_text(figures->boxes).text,
           figures->listed ? "" : " so far; each is made on first use");
    printf("%-18s%s", "Beads", pw_count_text(figures->beads).text);
    if (figures->losing_beads >= 0) {
        printf(", of which %s lose%s against best play",
               pw_count_text((uint64_t)figures->losing_beads).text,
               figures->losing_beads == 1 ? "s" : "");
    } else if (pw_matchbox_uses_table(context->game)) {
        printf("; counting those that lose takes the game's table");
    }
    putchar('\n');
    if (!isnan(figures->now.loss_to_random)) {
        printf("%-18s%s to a random opponent, %s to the best one\n", "Chance of losing",
               learning_chance_text(figures->now.loss_to_random).text,
               learning_chance_text(figures->now.loss_to_best).text);
    }
    print_verdict(figures, settings.sides);
    if (figures->given_up) {
        printf("Its first box is empty, so as %s it resigns every game and can learn no more.\n"
               "A new machine with more --beads, or a weaker opponent, lasts longer.\n",
               learning_sides_text(context->game, figures->given_up).text);
    }
}

bool learning_report(const cli_context *context, pw_matchbox *machine, pw_table *table,
                     const pw_curve_point *before, pw_error *error) {
    pw_matchbox_figures figures;
    chart plot = {context->game, pw_matchbox_settings_of(machine).sides, .count = 1};
    curve_add_run(&plot.curves[0], machine);
    if (!pw_matchbox_assess(machine, table, &figures, error) ||
        !chart_write_files(context, &plot, error)) {
        return false;
    }
    pw_curve_point run = {
        .games = figures.now.games - before->games,
        .wins = figures.now.wins - before->wins,
        .draws = figures.now.draws - before->draws,
        .losses = figures.now.losses - before->losses,
    };
    if (figures.full) {
        fputs("The machine is full. In a position with no box it plays any move, and learns "
              "nothing.\n",
              stderr);
    }
    if (context->json) {
        print_json(machine, &figures, &run);
    } else {
        chart_print(&plot);
        print_words(context, machine, &figures, &run);
    }
    return true;
}
