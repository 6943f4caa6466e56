/* From a finished sheet, which has a placement's cases side by side, to the table's order. */
#include "games/dobutsu/lanes.h"

/* Slots that no probe reads take the commonest code that one does, so as to compress best. */
enum { FILLER = 3, TILE = 256 };

static bool is_indexed(const dobutsu_task *task, const dobutsu_geometry *geometry,
                       uint32_t number) {
    if (!geometry->is_own_mirror_image) {
        return true;
    }
    dobutsu_bundle bundle = {0, task->index->placements[number]};
    dobutsu_bundle image = dobutsu_renumber(&geometry->to_mirror, bundle);
    return number <= dobutsu_placement_number(task->index, image.placement);
}

static dobutsu_lanes final_codes(const dobutsu_task *task, const dobutsu_sheet *sheet,
                                 uint32_t number) {
    dobutsu_lanes lanes = sheet->lanes[number];
    lanes_set(&lanes, sheet->open[number], CODE_DRAW);
    lanes_set(&lanes, is_indexed(task, &sheet->geometry, number) ? 0 : UINT64_MAX, FILLER);
    for (int lane = 0; lane < CASES; lane++) {
        lanes.bytes[lane] = lanes.bytes[lane] < FILLER ? FILLER : lanes.bytes[lane];
    }
    return lanes;
}

void PW_SIMD_NAME(pw_dobutsu_export)(const dobutsu_task *task, uint8_t *codes) {
    const dobutsu_sheet *sheet = &task->sheets[task->lion_pair];
    dobutsu_lanes tile[TILE];
    for (uint32_t first = 0; first < PLACEMENTS; first += TILE) {
        uint32_t count = PLACEMENTS - first < TILE ? PLACEMENTS - first : TILE;
        for (uint32_t i = 0; i < count; i++) {
            tile[i] = final_codes(task, sheet, first + i);
        }
        for (size_t place = 0; place < STORED_CASES; place++) {
            uint8_t *restrict out =
                codes + place * CASE_SLOTS + (size_t)task->lion_pair * PLACEMENTS + first;
            int lane = task->index->case_order[place];
            for (uint32_t i = 0; i < count; i++) {
                out[i] = tile[i].bytes[lane];
            }
        }
    }
}
