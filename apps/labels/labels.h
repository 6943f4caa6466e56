/* Labels to print and stick on real matchboxes, with a list of the beads to buy. */
#ifndef LABELS_LABELS_H
#define LABELS_LABELS_H

#include <plywise/matchbox.h>

enum { LABELS_MAX = 20000 };

typedef enum labels_size {
    LABELS_FITTING, /* small, unless the board or the list of moves would be too fine */
    LABELS_SMALL,   /* 48 by 33 mm, for a pocket matchbox */
    LABELS_LARGE,   /* 91 by 63 mm, for a kitchen one */
} labels_size;

typedef struct labels_options {
    bool svg;    /* else PDF */
    bool letter; /* else A4 */
    bool grey;
    labels_size size;
} labels_options;

/* What it takes to build the machine, for the sides in its settings. */
typedef struct labels_order {
    int boxes, colours;
    uint64_t beads[PW_MOVES_MAX]; /* of each colour */
    uint64_t all_beads;
} labels_order;

/* Goes through the boxes of the machine's sides, from a zeroed `box` until this gives false. */
bool labels_next_box(const pw_matchbox *machine, pw_box *box);
labels_order labels_order_of(const pw_matchbox *machine);

/* An SVG file holds one page, so the second page of "a.svg" is "a-2.svg". */
bool labels_page_path(const char *path, int page, char *page_path, pw_error *error);
bool labels_write(const pw_matchbox *machine, const labels_options *options, const char *path,
                  int *pages, pw_error *error);

#endif
