/* A person plays the machine, and sees each box opened and each bead drawn, added or removed. */
#include "cli/learning/learning.h"

#include "base/random.h"
#include "base/text.h"
#include "common/board.h"
#include "common/editor.h"
#include "player/matchbox/machine.h"

#include <math.h>
#include <stdlib.h>

typedef struct sitting {
    learning_machine *opened;
    const pw_game *game;
    app_editor *editor;
    pw_record record; /* of the game in hand */
    pw_random random;
    bool left;         /* the person has gone */
    bool moves_listed; /* in this game */
} sitting;

static const char *const commands[] = {"help", "moves", "rules", "resign", "quit", NULL};

/* Offers the legal moves for completion, or prints them. */
static void list_moves(const sitting *table, app_offers *offers) {
    const void *state = pw_history_now(table->record.history);
    pw_move moves[PW_MOVES_MAX];
    int count = pw_moves(table->game, state, moves);
    for (int i = 0; i < count; i++) {
        char name[PW_MOVE_TEXT_MAX];
        table->game->move_name(table->game, state, moves[i], name);
        if (offers) {
            app_offer(offers, name);
        } else {
            printf("%s%s%s", i ? " " : "Your moves: ", name, i == count - 1 ? "\n" : "");
        }
    }
}

static void complete(void *context, const char *before, const char *word, app_offers *offers) {
    if (*before) {
        return;
    }
    list_moves(context, offers);
    for (const char *const *command = commands; *word && *command; command++) {
        app_offer(offers, *command);
    }
}

static void print_help(void) {
    puts("Type a move, or moves, rules, resign or quit. The machine is saved after each game.");
}

static void resign(sitting *table) {
    int mover = table->game->turn(table->game, pw_history_now(table->record.history));
    table->record.winner = 1 - mover;
    snprintf(table->record.reason, sizeof table->record.reason, "%s resigned",
             table->game->sides[mover]);
}

/* Gives true if the line ends the person's turn. */
static bool obey(sitting *table, const char *line) {
    pw_error refusal;
    if (pw_text_alike(line, "quit") || pw_text_alike(line, "exit")) {
        table->left = true;
        return true;
    }
    if (pw_text_alike(line, "resign")) {
        resign(table);
        return true;
    }
    if (pw_text_alike(line, "help") || pw_text_alike(line, "?")) {
        print_help();
    } else if (pw_text_alike(line, "rules")) {
        puts(table->game->rules ? table->game->rules : "This game gives no rules to read.");
    } else if (pw_text_alike(line, "moves")) {
        list_moves(table, NULL);
    } else if (!pw_is_blank_or_comment(line) &&
               pw_history_play_text(table->record.history, line, &refusal)) {
        table->record = pw_record_of(table->record.history);
        return true;
    } else if (!pw_is_blank_or_comment(line)) {
        printf("Not played: %s.\n", refusal.message);
        list_moves(table, NULL);
    }
    return false;
}

static void human_turn(sitting *table) {
    const pw_game *game = table->game;
    const void *state = pw_history_now(table->record.history);
    app_draw_board(stdout, game, state);
    if (!table->moves_listed) {
        list_moves(table, NULL);
        table->moves_listed = true;
    }
    char prompt[80], line[256];
    snprintf(prompt, sizeof prompt, "%.60s> ", game->sides[game->turn(game, state)]);
    for (bool done = false; !done;) {
        app_input input = app_editor_read(table->editor, prompt, line, sizeof line);
        if (!app_editor_is_interactive(table->editor)) {
            putchar('\n');
        }
        if (input == APP_INPUT_TOO_LONG) {
            puts("Not played: the line is too long.");
        } else if (input == APP_INPUT_LINE) {
            done = obey(table, line);
        } else {
            done = table->left = true;
        }
    }
}

static bool machine_turn(sitting *table, pw_error *error) {
    pw_history *history = table->record.history;
    pw_bead_draw draw;
    if (!pw_matchbox_draw(table->opened->machine, history, pw_random_next(&table->random), &draw,
                          error)) {
        return false;
    }
    app_draw_board(stdout, table->game, pw_history_now(history));
    if (draw.box.step) {
        const char *image = table->game->symmetries > 2 ? ", whose label is turned or mirrored"
                                                        : ", whose label is the mirror image";
        printf("The machine opens box %d.%d%s:\n", draw.box.step, draw.box.number,
               draw.mirrored ? image : "");
        learning_print_beads(table->game, &draw.box);
    }
    if (draw.move == PW_RESIGN) {
        puts("The box is empty, so the machine resigns.");
        resign(table);
        return true;
    }
    char name[PW_MOVE_TEXT_MAX];
    table->game->move_name(table->game, pw_history_now(history), draw.move, name);
    if (draw.box.step) {
        printf("It draws %s, and plays %s.\n", pw_bead_colour_at(draw.bead).name, name);
    } else {
        printf("The machine plays %s; %s.\n", name,
               pw_machine_is_full(table->opened->machine) ? "it has no room for another box"
                                                          : "a forced move needs no box");
    }
    bool ok = pw_history_play(history, draw.move, error);
    table->record = pw_record_of(history);
    return ok;
}

static void print_lesson(const sitting *table, const pw_lesson *lesson) {
    const pw_history *history = table->record.history;
    for (const pw_bead_change *change = lesson->changes; change < lesson->changes + lesson->count;
         change++) {
        char name[PW_MOVE_TEXT_MAX];
        table->game->move_name(table->game, pw_history_state(history, change->ply),
                               pw_history_move(history, change->ply), name);
        int beads = abs(change->change);
        printf("%d %s bead%s (%s) %s %s box %d.%d.\n", beads, pw_bead_colour_at(change->bead).name,
               beads == 1 ? "" : "s", name, beads == 1 ? "is" : "are",
               change->change > 0 ? "added to" : "removed from", change->step, change->number);
    }
    if (lesson->count == 0) {
        puts("The beads stay as they are.");
    }
}

static bool finish_game(sitting *table, int side, pw_error *error) {
    const pw_record *record = &table->record;
    pw_matchbox *machine = table->opened->machine;
    pw_lesson lesson;
    if (!pw_matchbox_learn(machine, record->history, side, record->winner, &lesson, error)) {
        return false;
    }
    if (pw_history_winner(record->history) != PW_NOT_OVER) {
        app_draw_board(stdout, table->game, pw_history_now(record->history));
    }
    const char *verdict = record->winner == side ? "The machine wins" : "You win";
    printf("%s: %s.\n", record->winner == PW_DRAWN ? "A draw" : verdict, record->reason);
    print_lesson(table, &lesson);
    double chance = pw_machine_point(machine, true).loss_to_best;
    if (chance == 0) {
        puts("Nobody can beat the machine now.");
    } else if (!isnan(chance)) {
        chance = machine->odds[pw_matchbox_next_side(machine)].loss_to_best;
        printf("Your chance of winning the next game, at best: %s.\n",
               learning_chance_text(chance).text);
    }
    table->opened->unsaved = true;
    return learning_save(table->opened, error);
}

static void tell_of_extra_turn(const sitting *table, int last_mover, int machine_side) {
    if (!table->left && table->record.winner == PW_NOT_OVER &&
        table->game->turn(table->game, pw_history_now(table->record.history)) == last_mover) {
        puts(last_mover == machine_side ? "The machine moves again." : "You move again.");
    }
}

static bool play_game(sitting *table, const pw_training *training, pw_error *error) {
    pw_matchbox *machine = table->opened->machine;
    pw_history *history = pw_history_new(table->game, NULL, error);
    if (!history) {
        return false;
    }
    int side = pw_matchbox_next_side(machine);
    table->record = pw_record_of(history);
    table->moves_listed = false;
    table->random.state = pw_random_stream(training->seed, machine->score.games);
    printf("\nGame %s: you are %s.\n", pw_count_text(machine->score.games + 1).text,
           table->game->sides[1 - side]);
    bool ok = true;
    while (ok && !table->left && table->record.winner == PW_NOT_OVER) {
        int mover = table->game->turn(table->game, pw_history_now(history));
        if (mover == side) {
            ok = machine_turn(table, error);
        } else {
            human_turn(table);
        }
        if (ok) {
            tell_of_extra_turn(table, mover, side);
        }
    }
    if (ok && !table->left) {
        ok =
            finish_game(table, side, error) &&
            (!training->played || training->played(training->context, &table->record, side, error));
    }
    if (ok && !table->left && pw_machine_has_given_up(machine, side)) {
        puts("With its first box empty, the machine has given this side up.");
        table->left = true;
    }
    pw_history_free(history);
    return ok;
}

bool learning_play_human(learning_machine *opened, const pw_training *training, pw_error *error) {
    sitting table = {.opened = opened, .game = pw_matchbox_game(opened->machine)};
    table.editor = app_editor_open(complete, &table, error);
    if (!table.editor) {
        return false;
    }
    print_help();
    bool ok = true;
    for (uint64_t game = 0; ok && !table.left && !ferror(stdout) && game < training->games;
         game++) {
        ok = play_game(&table, training, error);
    }
    putchar('\n');
    app_editor_close(table.editor);
    return ok;
}
