/* A box's board, with an arrow in each bead's colour for its move. */
#ifndef LABELS_DIAGRAM_H
#define LABELS_DIAGRAM_H

#include "labels/pen.h"

/* `lettered` puts letters on the pieces, for games in which a side has more than one kind. */
void diagram_draw(const pen *p, const pw_game *game, const pw_box *box, bool lettered, area frame);

#endif
