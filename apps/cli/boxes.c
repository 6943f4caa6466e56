#include "cli/learning/learning.h"

#include "base/error.h"
#include "base/file.h"
#include "base/text.h"
#include "common/board.h"
#include "common/json.h"
#include "labels/labels.h"

#include <string.h>

/* Sets `second` by which of two words an option gives, and leaves it alone if it is not given. */
static bool read_choice(const cli_context *context, const char *option, const char *first_word,
                        const char *second_word, bool *second, pw_error *error) {
    const char *text = cli_text(context, option, NULL);
    if (!text) {
        return true;
    }
    *second = pw_text_alike(text, second_word);
    return *second || pw_text_alike(text, first_word) ||
           pw_fail(error, PW_ERROR_USAGE, "--%s is %s or %s, not \"%.40s\"", option, first_word,
                   second_word, text);
}

static bool read_options(const cli_context *context, const char *path, labels_options *options,
                         pw_error *error) {
    const char *ending = strrchr(path, '.');
    *options = (labels_options){
        .svg = ending && pw_text_alike(ending, ".svg"),
        .grey = cli_flag(context, "grey"),
    };
    if (!options->svg && !(ending && pw_text_alike(ending, ".pdf"))) {
        return pw_fail(error, PW_ERROR_USAGE, "--out takes a .pdf or .svg file, not \"%s\"", path);
    }
    const char *machine = cli_text(context, "machine", NULL);
    if (machine && pw_same_file(machine, path)) {
        return pw_fail(error, PW_ERROR_USAGE, "--machine and --out are one file, %s", path);
    }
    bool large = false;
    if (!read_choice(context, "paper", "a4", "letter", &options->letter, error) ||
        !read_choice(context, "size", "small", "large", &large, error)) {
        return false;
    }
    options->size = !cli_flag(context, "size") ? LABELS_FITTING
                    : large                    ? LABELS_LARGE
                                               : LABELS_SMALL;
    return true;
}

static void list_box(const cli_context *context, const pw_box *box) {
    const pw_game *game = context->game;
    app_position_words position = app_position_text(game, box->state);
    if (!context->json) {
        printf("Box %d.%d: %s\n", box->step, box->number, position.text);
        if (game->view) {
            app_draw_board(stdout, game, box->state);
        }
        learning_print_beads(game, box);
        putchar('\n');
        return;
    }
    json_t *moves = json_array();
    for (int i = 0; i < box->count; i++) {
        json_array_append_new(moves, json_pack("{ss ss sI}", "move",
                                               app_move_text(game, box->state, box->moves[i]).text,
                                               "colour", pw_bead_colour_at(i).name, "beads",
                                               (json_int_t)box->beads[i]));
    }
    app_print_json(json_pack("{si si ss so}", "step", box->step, "number", box->number, "position",
                             position.text, "moves", moves));
}

static void print_order_json(const labels_order *order, json_t *files, int pages) {
    json_t *colours = json_object();
    for (int i = 0; i < order->colours; i++) {
        json_object_set_new(colours, pw_bead_colour_at(i).name,
                            json_integer((json_int_t)order->beads[i]));
    }
    app_print_json(json_pack("{si sI so si so}", "boxes", order->boxes, "beads",
                             (json_int_t)order->all_beads, "colours", colours, "pages", pages,
                             "files", files));
}

static void print_order(const cli_context *context, const labels_order *order, const char *path,
                        int pages, int files) {
    char name[PW_PATH_MAX];
    if (context->json) {
        json_t *names = json_array();
        for (int i = 0; i < files && labels_page_path(path, i, name, NULL); i++) {
            json_array_append_new(names, pw_text_json(name));
        }
        print_order_json(order, names, pages);
        return;
    }
    if (files > 0) {
        printf("Wrote %s of labels to %s", pw_counted((uint64_t)pages, "page", "pages").text,
               pw_shown(path).text);
        if (files > 1 && labels_page_path(path, files - 1, name, NULL)) {
            printf(" %s %s", files == 2 ? "and" : "...", pw_shown(name).text);
        }
        puts(".");
    }
    printf("%s and %s", pw_counted((uint64_t)order->boxes, "matchbox", "matchboxes").text,
           pw_counted(order->all_beads, "bead", "beads").text);
    for (int i = 0; i < order->colours; i++) {
        printf("%s%s %s", i ? ", " : ": ", pw_count_text(order->beads[i]).text,
               pw_bead_colour_at(i).name);
    }
    puts(".");
}

static bool show(const cli_context *context, pw_matchbox *machine, const char *path,
                 const labels_options *options, pw_error *error) {
    labels_order order = labels_order_of(machine);
    pw_matchbox_figures figures;
    if (order.boxes == 0 && pw_matchbox_assess(machine, NULL, &figures, NULL) && figures.listed) {
        return pw_fail(error, PW_ERROR_INPUT, "this side never has a choice, so it needs no boxes");
    }
    if (order.boxes == 0) {
        return pw_fail(error, PW_ERROR_TOO_BIG,
                       "%s has too many positions to list, so its boxes are made on first use: "
                       "train a machine with `plywise learn`, and name it with --machine",
                       context->game->name);
    }
    int pages = 0;
    if (path && !labels_write(machine, options, path, &pages, error)) {
        return false;
    }
    for (pw_box box = {0}; cli_flag(context, "list") && labels_next_box(machine, &box);) {
        list_box(context, &box);
    }
    print_order(context, &order, path, pages, options->svg ? pages : pages > 0);
    return true;
}

static bool run(const cli_context *context, pw_error *error) {
    const char *path = cli_text(context, "out", NULL);
    if (!path && !cli_flag(context, "list")) {
        return pw_fail(error, PW_ERROR_USAGE,
                       "boxes takes --out labels.pdf, --out labels.svg or --list");
    }
    labels_options options = {0};
    learning_machine opened = {0};
    bool ok = (!path || read_options(context, path, &options, error)) &&
              learning_open(context, cli_text(context, "machine", NULL), true, &opened, error) &&
              show(context, opened.machine, path, &options, error);
    pw_matchbox_free(opened.machine);
    return ok;
}

const cli_command cli_boxes = {
    .name = "boxes",
    .arguments = "GAME",
    .summary = "print labels for real matchboxes",
    .details = "Small labels are 48 by 33 mm, for pocket matchboxes, and large ones 91 by 63.\n"
               "An SVG file holds one page, so labels.svg goes on in labels-2.svg.\n"
               "\n"
               "  plywise boxes hexapawn --out labels.pdf\n"
               "  plywise boxes tictactoe --side first --rule reward --out menace.pdf",
    .options =
        (const cli_option[]){
            {"out", "FILE", "write the labels as .pdf or .svg"},
            {"list", NULL, "show the boxes here"},
            {"machine", "FILE", "take the boxes and beads of this machine (default: a new one)"},
            {"paper", "SIZE", "a4 or letter (default: a4)"},
            {"size", "SIZE", "small or large labels (default: small, where the game fits)"},
            {"grey", NULL, "use no colour; each bead's letter tells it apart"},
            LEARNING_OPTIONS,
            {0},
        },
    .run = run,
};
