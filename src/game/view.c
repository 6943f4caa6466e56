#include <plywise/view.h>
#include <stdio.h>
#include <string.h>

void pw_view_board(pw_view *view, int columns, int rows, bool rank_1_on_top) {
    memset(view, 0, sizeof *view);
    view->columns = columns;
    view->rows = rows;
    for (int column = 0; column < columns && column < PW_SIDE_MAX; column++) {
        view->column_labels[column][0] = (char)('a' + column);
    }
    for (int row = 0; row < rows && row < PW_SIDE_MAX; row++) {
        uint8_t rank = (uint8_t)(rank_1_on_top ? row + 1 : rows - row);
        snprintf(view->row_labels[row], sizeof view->row_labels[row], "%d", rank);
    }
}
