#include "labels/pages.h"

#include "base/text.h"
#include "labels/diagram.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

/* Millimetres. Four small labels side by side leave a margin that any printer can keep. */
static const double LABEL_WIDTH = 48, LABEL_HEIGHT = 33, TOP = 27, BOTTOM = 17;
static const double LARGE_SCALE = 1.9;
static const double LIST_HEAD = 21, LIST_ROW = 6.5, LIST_FOOT = 16;
enum { SMALL_COLUMNS = 4, SMALL_SIDE_MAX = 4, SMALL_MOVES_MAX = 9, LIST_COLUMNS = 6, KEY_MAX = 12 };

bool labels_next_box(const pw_matchbox *machine, pw_box *box) {
    pw_sides sides = pw_matchbox_settings_of(machine).sides;
    for (int step = box->step, number = box->number + 1; step <= pw_matchbox_steps(machine);) {
        if (!pw_matchbox_box(machine, step, number++, box)) {
            step++;
            number = 1;
        } else if (sides >> box->side & 1) {
            return true;
        }
    }
    return false;
}

labels_order labels_order_of(const pw_matchbox *machine) {
    labels_order order = {0};
    for (pw_box box = {0}; labels_next_box(machine, &box); order.boxes++) {
        order.colours = box.count > order.colours ? box.count : order.colours;
        for (int i = 0; i < box.count; i++) {
            order.beads[i] += box.beads[i];
            order.all_beads += box.beads[i];
        }
    }
    return order;
}

/* Looks through the boxes for what all labels must allow for. True if the board is large. */
static bool inspect_boxes(page_plan *plan) {
    const pw_game *game = pw_matchbox_game(plan->machine);
    char symbols[2] = {0};
    pw_view view = {0};
    for (pw_box box = {0}; labels_next_box(plan->machine, &box);) {
        for (int i = 0; i < box.count; i++) {
            plan->counted |= box.beads[i] > 1;
        }
        if (game->view) {
            game->view(game, box.state, &view);
        }
        for (int cell = 0; cell < view.columns * view.rows; cell++) {
            pw_piece piece = view.cells[cell];
            char *seen = &symbols[piece.side != 0];
            if (piece.symbol) {
                plan->lettered |= *seen && *seen != piece.symbol;
                *seen = piece.symbol;
            }
        }
    }
    return view.columns > SMALL_SIDE_MAX || view.rows > SMALL_SIDE_MAX;
}

static int divide_up(int count, int each) {
    return (count + each - 1) / each;
}

/* Where the list of beads would begin under the last labels. */
static double below_labels(const page_plan *plan) {
    int on_last_page = plan->order.boxes - (plan->label_pages - 1) * plan->columns * plan->rows;
    return TOP + divide_up(on_last_page, plan->columns) * LABEL_HEIGHT * plan->scale + 8;
}

page_plan pages_plan(const pw_matchbox *machine, const labels_options *options) {
    page_plan plan = {
        .machine = machine,
        .order = labels_order_of(machine),
        .width = options->letter ? 215.9 : 210,
        .height = options->letter ? 279.4 : 297,
    };
    bool crowded = inspect_boxes(&plan) || plan.order.colours > SMALL_MOVES_MAX;
    bool large = options->size == LABELS_FITTING ? crowded : options->size == LABELS_LARGE;
    plan.scale = large ? LARGE_SCALE : 1;
    plan.columns = large ? SMALL_COLUMNS / 2 : SMALL_COLUMNS;
    plan.rows = (int)((plan.height - TOP - BOTTOM) / (LABEL_HEIGHT * plan.scale));
    plan.label_pages = divide_up(plan.order.boxes, plan.columns * plan.rows);
    double list = LIST_HEAD + divide_up(plan.order.colours, LIST_COLUMNS) * LIST_ROW + LIST_FOOT;
    plan.pages = plan.label_pages + (below_labels(&plan) + list > plan.height - BOTTOM);
    return plan;
}

static void draw_move_list(const pen *p, const page_plan *plan, const pw_box *box, area frame) {
    const pw_game *game = pw_matchbox_game(plan->machine);
    int columns = (int)ceil(sqrt(box->count / 12.0)), rows = divide_up(box->count, columns);
    double width = frame.width / columns;
    double pitch = fmin(fmin(3.9, frame.height / rows), width / 3.6), radius = 0.42 * pitch;
    for (int i = 0; i < box->count; i++) {
        char name[PW_MOVE_TEXT_MAX], count[16] = "";
        game->move_name(game, box->state, box->moves[i], name);
        if (plan->counted) {
            snprintf(count, sizeof count, " ×%u", box->beads[i]);
        }
        int column = i / rows, row = i % rows;
        point at = {frame.x + column * width + radius, frame.y + (row + 0.5) * pitch};
        bool spent = box->beads[i] == 0;
        pen_bead(p, at, radius, i, spent);
        at.x += 1.45 * radius;
        type how = {fmin(2.5, 0.8 * pitch), width - 2.6 * radius, .colour = spent ? FAINT : INK};
        pen_text(p, at, how, "%s%s", name, count);
    }
}

/* Draws a small label at the origin. */
static void draw_label(const pen *p, const page_plan *plan, const pw_box *box) {
    const pw_game *game = pw_matchbox_game(plan->machine);
    const double left = 32.4, width = 14.4;
    pen_rectangle(p, (area){0, 0, LABEL_WIDTH, LABEL_HEIGHT},
                  (paint){NO_PAINT, FAINT, 0.15 / plan->scale});
    diagram_draw(p, game, box, plan->lettered, (area){1, 1.8, 30.2, 30.2});
    pen_rectangle(p, (area){left, 1.7, width, 4.6}, (paint){INK, NO_PAINT, 0});
    pen_text(p, (point){left + width / 2, 4}, (type){3.1, width - 1.4, 0.5, true, PAPER}, "Step %d",
             box->step);
    /* With extra turns, neither the step nor the board tells whose box it is. */
    bool unclear =
        !game->alternates && pw_matchbox_settings_of(plan->machine).sides == PW_BOTH_SIDES;
    pen_text(p, (point){left + width / 2, 8.2}, (type){2.2, width, 0.5, false, INK}, "%s %d.%d",
             unclear ? game->sides[box->side] : "box", box->step, box->number);
    draw_move_list(p, plan, box, (area){left, 10.2, width, LABEL_HEIGHT - 11.4});
}

static void draw_boxes_by_step(const pen *p, const page_plan *plan, point at, double width) {
    enum { STEPS_SHOWN = 8 };
    char text[400] = "";
    int length = 0, steps = 0, step = 0, count = 0;
    pw_box box = {0};
    for (bool more = true; more && steps <= STEPS_SHOWN; count++) {
        more = labels_next_box(plan->machine, &box);
        if (count > 0 && (!more || box.step != step)) {
            length += snprintf(text + length, sizeof text - length, "%s%d for step %d",
                               steps++ ? ", " : ": ", count, step);
            count = 0;
        }
        step = box.step;
    }
    pen_text(p, at, (type){3.3, width, .colour = INK}, "%s%s.",
             pw_counted((uint64_t)plan->order.boxes, "matchbox", "matchboxes").text,
             steps <= STEPS_SHOWN ? text : "");
}

static void draw_rule(const pen *p, const page_plan *plan, point at, double width) {
    pw_matchbox_settings settings = pw_matchbox_settings_of(plan->machine);
    type how = {3.1, width, .colour = INK};
    pen_text(p, at, how,
             "To move, find the box that shows the board, shake it, and draw one bead. "
             "An empty box resigns.");
    at.y += 5;
    if (settings.rule == PW_PUNISH) {
        pen_text(p, at, how,
                 "After a lost game, keep the last bead that was drawn out of its box. "
                 "Put all the others back.");
    } else {
        pen_text(p, at, how,
                 "After a game, put each drawn bead back, and add beads of its colour: "
                 "%+d for a win, %+d for a draw, %+d for a loss.",
                 settings.win, settings.draw, settings.loss);
        pen_text(p, (point){at.x, at.y + 5}, how,
                 "Buy spare beads of each colour for the rewards.");
    }
}

static void draw_shopping_list(const pen *p, const page_plan *plan, area frame) {
    const labels_order *order = &plan->order;
    pen_text(p, (point){frame.x, frame.y + 2}, (type){4.2, 0, 0, true, INK}, "What to buy");
    draw_boxes_by_step(p, plan, (point){frame.x, frame.y + 9.5}, frame.width);
    pen_text(p, (point){frame.x, frame.y + 15}, (type){3.3, .colour = INK},
             "%s:", pw_counted(order->all_beads, "bead", "beads").text);
    int rows = divide_up(order->colours, LIST_COLUMNS);
    double pitch = fmin(LIST_ROW, (frame.height - LIST_HEAD - LIST_FOOT) / rows);
    double width = frame.width / LIST_COLUMNS, radius = 0.38 * pitch;
    for (int i = 0; i < order->colours; i++) {
        int row = i / LIST_COLUMNS, column = i % LIST_COLUMNS;
        point at = {frame.x + column * width + radius, frame.y + LIST_HEAD + row * pitch};
        pen_bead(p, at, radius, i, false);
        at.x += 1.6 * radius;
        pen_text(p, at, (type){0.52 * pitch, width - 3.2 * radius, .colour = INK}, "%s %s",
                 pw_count_text(order->beads[i]).text, pw_bead_colour_at(i).name);
    }
    draw_rule(p, plan, (point){frame.x, frame.y + LIST_HEAD + rows * pitch + 2}, frame.width);
}

static void draw_margins(const pen *p, const page_plan *plan, int page, double left, double width) {
    const pw_game *game = pw_matchbox_game(plan->machine);
    pw_matchbox_settings settings = pw_matchbox_settings_of(plan->machine);
    bool both = settings.sides == PW_BOTH_SIDES;
    const char *variant = strchr(game->name, ':');
    variant = variant && !strstr(game->title, variant + 1) ? variant + 1 : "";
    pen_text(p, (point){left, 14}, (type){5, width - 30, 0, true, INK},
             "%s%s%s: matchboxes for %s%s%s", game->title, *variant ? " " : "", variant,
             game->sides[settings.sides == PW_SECOND_SIDE], both ? " and " : "",
             both ? game->sides[1] : "");
    pen_text(p, (point){left + width, 14}, (type){3, 0, 1, false, SOFT_INK}, "page %d of %d",
             page + 1, plan->pages);
    const char *sharing = game->symmetries > 2 ? " A box also serves its board turned or mirrored."
                                               : " A box also serves its board's mirror image.";
    pen_text(p, (point){left, 21}, (type){3, width, .colour = SOFT_INK},
             "Print at 100%% and cut along the grey lines.%s",
             settings.mirrors_apart || game->symmetries == 1 ? "" : sharing);
    point at = {left + 1.6, plan->height - BOTTOM + 4};
    for (int i = 0; page < plan->pages - 1 && i < plan->order.colours && i < KEY_MAX; i++) {
        pen_bead(p, at, 1.6, i, false);
        at.x += 7 + pen_text(p, (point){at.x + 2.4, at.y}, (type){2.7, .colour = INK}, "%s",
                             pw_bead_colour_at(i).name);
    }
}

void pages_draw(const pen *p, const page_plan *plan, int page, pw_box *box) {
    double width = SMALL_COLUMNS * LABEL_WIDTH, left = (plan->width - width) / 2;
    draw_margins(p, plan, page, left, width);
    int first = page * plan->columns * plan->rows;
    for (int i = 0; i < plan->columns * plan->rows && first + i < plan->order.boxes; i++) {
        int row = i / plan->columns, column = i % plan->columns;
        labels_next_box(plan->machine, box);
        p->call.cairo_save(p->canvas);
        p->call.cairo_translate(p->canvas, left + column * LABEL_WIDTH * plan->scale,
                                TOP + row * LABEL_HEIGHT * plan->scale);
        p->call.cairo_scale(p->canvas, plan->scale, plan->scale);
        draw_label(p, plan, box);
        p->call.cairo_restore(p->canvas);
    }
    if (page == plan->pages - 1) {
        double top = page < plan->label_pages ? below_labels(plan) : TOP + 4;
        draw_shopping_list(p, plan, (area){left, top, width, plan->height - BOTTOM - top});
    }
}
