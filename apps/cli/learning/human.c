/* A person plays the machine, and sees each box opened and each bead drawn, added or removed. */
#include "cli/learning/learning.h"

#include "base/random.h"
#include "base/text.h"
#include "common/board.h"
#include "common/editor.h"

#include <math.h>
#include <plywise/match.h>
#include <stdlib.h>

typedef struct human_games {
    learning_machine *opened;
    const pw_game *game;
    app_editor *editor;
    pw_record record; /* of the game in hand */
    pw_random random;
    bool left;         /* the person has gone */
    bool moves_listed; /* in this game */
} human_games;

static const char *const commands[] = {"help", "moves", "rules", "resign", "quit", NULL};

/* Offers the legal moves for completion, or prints them. */
static void list_moves(const human_games *self, app_offers *offers) {
    const void *state = pw_history_now(self->record.history);
    pw_move moves[PW_MOVES_MAX];
    int count = pw_moves(self->game, state, moves);
    for (int i = 0; i < count; i++) {
        char name[PW_MOVE_TEXT_MAX];
        self->game->move_name(self->game, state, moves[i], name);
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

static void resign(human_games *self) {
    int mover = app_mover(self->record.history);
    char reason[PW_REASON_MAX];
    snprintf(reason, sizeof reason, "%s resigned", self->game->sides[mover]);
    pw_referee_decide(&self->record, 1 - mover, reason);
}

/* Gives true if the line ends the person's turn. */
static bool obey(human_games *self, const char *line) {
    pw_error refusal;
    if (pw_text_alike(line, "quit") || pw_text_alike(line, "exit")) {
        self->left = true;
        return true;
    }
    if (pw_text_alike(line, "resign")) {
        resign(self);
        return true;
    }
    if (pw_text_alike(line, "help") || pw_text_alike(line, "?")) {
        print_help();
    } else if (pw_text_alike(line, "rules")) {
        puts(self->game->rules ? self->game->rules : "This game gives no rules to read.");
    } else if (pw_text_alike(line, "moves")) {
        list_moves(self, NULL);
    } else if (!pw_is_blank_or_comment(line)) {
        if (pw_referee_play_text(&self->record, line, &refusal)) {
            return true;
        }
        printf("Not played: %s.\n", refusal.message);
        list_moves(self, NULL);
    }
    return false;
}

static void human_turn(human_games *self) {
    const pw_game *game = self->game;
    const void *state = pw_history_now(self->record.history);
    app_draw_board(stdout, game, state);
    if (!self->moves_listed) {
        list_moves(self, NULL);
        self->moves_listed = true;
    }
    char prompt[80], line[256];
    snprintf(prompt, sizeof prompt, "%.60s> ", game->sides[app_mover(self->record.history)]);
    for (bool done = false; !done;) {
        app_input input = app_editor_read(self->editor, prompt, line, sizeof line);
        if (!app_editor_is_interactive(self->editor)) {
            putchar('\n');
        }
        if (input == APP_INPUT_TOO_LONG) {
            puts("Not played: the line is too long.");
        } else if (input == APP_INPUT_LINE) {
            done = obey(self, line);
        } else {
            done = self->left = true;
        }
    }
}

static bool machine_turn(human_games *self, pw_error *error) {
    pw_history *history = self->record.history;
    pw_bead_draw draw;
    if (!pw_matchbox_draw(self->opened->machine, history, pw_random_next(&self->random), &draw,
                          error)) {
        return false;
    }
    app_draw_board(stdout, self->game, pw_history_now(history));
    if (draw.box.step) {
        const char *image = self->game->symmetries > 2 ? ", whose label is turned or mirrored"
                                                       : ", whose label is the mirror image";
        printf("The machine opens box %d.%d%s:\n", draw.box.step, draw.box.number,
               draw.mirrored ? image : "");
        learning_print_beads(self->game, &draw.box);
    }
    if (draw.move == PW_RESIGN) {
        puts("The box is empty, so the machine resigns.");
        resign(self);
        return true;
    }
    char name[PW_MOVE_TEXT_MAX];
    self->game->move_name(self->game, pw_history_now(history), draw.move, name);
    if (draw.box.step) {
        printf("It draws %s, and plays %s.\n", pw_bead_colour_at(draw.bead).name, name);
    } else {
        pw_matchbox_figures figures;
        bool full = pw_matchbox_assess(self->opened->machine, NULL, &figures, NULL) && figures.full;
        printf("The machine plays %s; %s.\n", name,
               full ? "it has no room for another box" : "a forced move needs no box");
    }
    return pw_referee_play(&self->record, draw.move, error);
}

static void print_lesson(const human_games *self, const pw_lesson *lesson) {
    for (const pw_bead_change *change = lesson->changes; change < lesson->changes + lesson->count;
         change++) {
        int beads = abs(change->change);
        printf("%d %s bead%s (%s) %s %s box %d.%d.\n", beads, pw_bead_colour_at(change->bead).name,
               beads == 1 ? "" : "s", app_played_text(self->record.history, change->ply).text,
               beads == 1 ? "is" : "are", change->change > 0 ? "added to" : "removed from",
               change->step, change->number);
    }
    if (lesson->count == 0) {
        puts("The beads stay as they are.");
    }
}

static bool finish_game(human_games *self, int side, pw_matchbox_figures *figures,
                        pw_error *error) {
    const pw_record *record = &self->record;
    pw_matchbox *machine = self->opened->machine;
    pw_lesson lesson;
    if (!pw_matchbox_learn(machine, record->history, side, record->winner, &lesson, error) ||
        !pw_matchbox_assess(machine, NULL, figures, error)) {
        return false;
    }
    if (pw_history_winner(record->history) != PW_NOT_OVER) {
        app_draw_board(stdout, self->game, pw_history_now(record->history));
    }
    const char *verdict = record->winner == side ? "The machine wins" : "You win";
    printf("%s: %s.\n", record->winner == PW_DRAWN ? "A draw" : verdict, record->reason);
    print_lesson(self, &lesson);
    double chance = figures->now.loss_to_best;
    if (chance == 0) {
        puts("Nobody can beat the machine now.");
    } else if (!isnan(chance)) {
        printf("Your chance of winning the next game, at best: %s.\n",
               learning_chance_text(figures->next_loss_to_best).text);
    }
    self->opened->unsaved = true;
    return learning_save(self->opened, error);
}

static void tell_of_extra_turn(const human_games *self, int last_mover, int machine_side) {
    if (!self->left && self->record.winner == PW_NOT_OVER &&
        app_mover(self->record.history) == last_mover) {
        puts(last_mover == machine_side ? "The machine moves again." : "You move again.");
    }
}

static bool play_game(human_games *self, const pw_training *training, pw_error *error) {
    pw_matchbox *machine = self->opened->machine;
    pw_history *history = pw_history_new(self->game, NULL, error);
    if (!history) {
        return false;
    }
    int side = pw_matchbox_next_side(machine);
    self->record = pw_record_of(history);
    self->moves_listed = false;
    self->random.state = pw_random_stream(training->seed, pw_matchbox_score(machine).games);
    printf("\nGame %s: you are %s.\n", pw_count_text(pw_matchbox_score(machine).games + 1).text,
           self->game->sides[1 - side]);
    bool ok = true;
    while (ok && !self->left && self->record.winner == PW_NOT_OVER) {
        int mover = app_mover(self->record.history);
        if (mover == side) {
            ok = machine_turn(self, error);
        } else {
            human_turn(self);
        }
        if (ok) {
            tell_of_extra_turn(self, mover, side);
        }
    }
    pw_matchbox_figures figures;
    if (ok && !self->left) {
        ok = finish_game(self, side, &figures, error) &&
             (!training->played || training->played(training->context, &self->record, side, error));
    }
    if (ok && !self->left && figures.given_up >> side & 1) {
        puts("With its first box empty, the machine has given this side up.");
        self->left = true;
    }
    pw_history_free(history);
    return ok;
}

bool learning_play_human(learning_machine *opened, const pw_training *training, pw_error *error) {
    human_games self = {.opened = opened, .game = pw_matchbox_game(opened->machine)};
    self.editor = app_editor_open(complete, &self, error);
    if (!self.editor) {
        return false;
    }
    print_help();
    bool ok = true;
    for (uint64_t game = 0; ok && !self.left && !ferror(stdout) && game < training->games; game++) {
        ok = play_game(&self, training, error);
    }
    putchar('\n');
    app_editor_close(self.editor);
    return ok;
}
