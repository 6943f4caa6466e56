#include "game/vet.h"

#include "base/error.h"

bool pw_blame_promise(const char *game, const pw_check_report *report, pw_error *error) {
    return pw_fail(error, PW_ERROR_GAME, "%s breaks a promise (%s)%s%.400s: %s", game,
                   report->promise, *report->position ? " at " : "", report->position,
                   error->message);
}

bool pw_vet(const pw_game *game, uint64_t positions, uint64_t seed, pw_error *error) {
    pw_check_report report;
    return pw_check(game, positions, seed, &report, error) ||
           (error->status == PW_ERROR_GAME && pw_blame_promise(game->name, &report, error));
}
