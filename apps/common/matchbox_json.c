#include "common/matchbox_json.h"

#include "common/json.h"

json_t *app_games_json(pw_curve_point point) {
    return json_pack("{sI sI sI sI}", "games", (json_int_t)point.games, "wins",
                     (json_int_t)point.wins, "draws", (json_int_t)point.draws, "losses",
                     (json_int_t)point.losses);
}

json_t *app_point_json(pw_curve_point point) {
    json_t *object = app_games_json(point);
    json_object_set_new(object, "loss_to_random", app_real_json(point.loss_to_random));
    json_object_set_new(object, "loss_to_best", app_real_json(point.loss_to_best));
    return object;
}

static json_t *finding_json(pw_finding finding) {
    return finding == PW_NOT_KNOWN ? json_null() : json_boolean(finding == PW_KNOWN_TRUE);
}

static json_t *count_json(int64_t count) {
    return count < 0 ? json_null() : json_integer(count);
}

json_t *app_figures_json(const pw_matchbox_figures *figures) {
    json_t *object = app_point_json(figures->now);
    json_object_update_new(object, json_pack("{s:b, s:I, s:I, s:o, s:o, s:o, s:o}", "listed",
                                             figures->listed, "boxes", (json_int_t)figures->boxes,
                                             "beads", (json_int_t)figures->beads, "losing_beads",
                                             count_json(figures->losing_beads), "unbeatable",
                                             finding_json(figures->unbeatable), "unbeatable_after",
                                             count_json(figures->unbeatable_after), "perfect",
                                             finding_json(figures->perfect)));
    return object;
}
