/* The pages of a machine's labels. */
#ifndef LABELS_PAGES_H
#define LABELS_PAGES_H

#include "labels/labels.h"
#include "labels/pen.h"

typedef struct page_plan {
    const pw_matchbox *machine;
    labels_order order;
    double width, height; /* of the paper */
    bool lettered;        /* a side has more than one kind of piece */
    bool counted;         /* some move has more than one bead */
    double scale;         /* of the labels; 1 for small ones */
    int columns, rows;
    int label_pages, pages; /* the list of beads may need a page of its own */
} page_plan;

page_plan pages_plan(const pw_matchbox *machine, const labels_options *options);
/* Draws the pages in order, from 0. `box` starts zeroed, and keeps the place among the boxes. */
void pages_draw(const pen *p, const page_plan *plan, int page, pw_box *box);

#endif
