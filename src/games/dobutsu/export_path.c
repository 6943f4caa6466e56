#include "games/dobutsu/lanes.h"

void PW_ON_THIS_PATH(pw_dobutsu_export)(const dobutsu_task *task, uint8_t *codes) {
    dobutsu_sheet *sheet = &task->sheets[task->lion_pair];
    for (uint32_t first = 0; first < PLACEMENTS; first += 256) {
        uint32_t last = first + 256 < PLACEMENTS ? first + 256 : PLACEMENTS;
        for (uint32_t n = first; n < last; n++)
            lanes_set(&sheet->lanes[n], sheet->open[n], CODE_DRAW);
        for (int c = 0; c < STORED_CASES; c++) {
            uint8_t *out = codes + (size_t)c * CASE_SLOTS + (size_t)task->lion_pair * PLACEMENTS;
            int lane = task->index->case_order[c];
            for (uint32_t n = first; n < last; n++)
                out[n] = sheet->lanes[n].bytes[lane];
        }
    }
}
