/* A solve from end to end: weigh it, lock, resume, work through the waves, write the table. */
#include "solve/run.h"

#include "base/error.h"
#include "base/machine.h"
#include "game/vet.h"
#include "solve/room.h"
#include "table/whole.h"

#include <stdlib.h>
#include <sys/sysinfo.h>

static bool settle_options(pw_run *run, pw_error *error) {
    pw_solve_options *options = &run->options;
    uint64_t neighbours = run->team->neighbours > 1 ? (uint64_t)run->team->neighbours : 1;
    run->may_drop_threads = options->threads <= 0;
    if (options->threads <= 0 && neighbours > 1) {
        int share = (int)((uint64_t)get_nprocs() / neighbours), own = pw_thread_count(0);
        options->threads = share < 1 ? 1 : share < own ? share : own;
    }
    options->threads = pw_thread_count(options->threads);
    if (!options->memory) {
        options->memory = pw_memory_allowed() / 5 * 4 / neighbours;
    }
    run->kernel = options->generic ? NULL : run->game->kernel;
    return pw_cpu_choose(options->cpu, &options->cpu, error) &&
           pw_table_path(run->game, options->directory, run->path, error);
}

/* The size of the table, if the first rank finds a sound one; else 0. */
static uint64_t sound_table_bytes(const pw_run *run) {
    uint64_t bytes = 0;
    if (!run->options.force && run->team->rank == 0) {
        pw_table *table = pw_table_open(run->game, run->options.directory, NULL);
        if (table) {
            bytes = pw_table_check(table, NULL) ? pw_table_bytes(table) : 0;
            pw_table_close(table);
        }
    }
    pw_team_follow(run->team, &bytes, sizeof bytes);
    return bytes;
}

static bool prepare(pw_run *run, pw_error *error) {
    bool writable = run->team->rank != 0 || pw_check_writable(run->path, error);
    if (!pw_team_agree(run->team, writable, error)) {
        return false;
    }
    bool counted = run->game->index || (pw_run_explore(run, error) && pw_run_plan(run, error));
    return pw_team_agree(run->team, counted, error) &&
           pw_checkpoint_resume(&run->checkpoint, &run->options.progress, error) &&
           pw_team_agree(run->team, pw_run_check_disk(run, error), error);
}

static bool solve(pw_run *run, pw_solve_report *report, pw_error *error) {
    const pw_team *team = run->team;
    if (!pw_team_agree(team, settle_options(run, error), error)) {
        return false;
    }
    if ((report->bytes = sound_table_bytes(run))) {
        return true;
    }
    pw_checkpoint *checkpoint = &run->checkpoint;
    bool ready =
        (!run->game->plugin || pw_vet(run->game, PW_VET_POSITIONS, PW_VET_SEED, error)) &&
        pw_run_weigh(run, error) &&
        pw_checkpoint_init(checkpoint, run->game, run->kernel, team, run->path, error) &&
        (team->rank != 0 || pw_folder_lock(&checkpoint->folder, &run->options.progress, error));
    if (!pw_team_agree(team, ready, error)) {
        return false;
    }
    /* Another solve may have done the work while this one waited. */
    if ((report->bytes = sound_table_bytes(run))) {
        return true;
    }
    if (!prepare(run, error) || !pw_run_waves(run, error) ||
        !pw_team_agree(team, team->rank != 0 || pw_run_publish(run, &report->bytes, error),
                       error)) {
        return false;
    }
    pw_team_follow(team, &report->bytes, sizeof report->bytes);
    report->solved = true;
    return true;
}

bool pw_solve_as_team(const pw_game *game, const pw_solve_options *options, const pw_team *team,
                      pw_solve_report *report, pw_error *error) {
    pw_error unheard;
    pw_solve_report unread;
    error = error ? error : &unheard;
    report = report ? report : &unread;
    *report = (pw_solve_report){0};
    pw_run run = {.game = game, .team = team, .started_at = pw_now(), .keys.fd = -1};
    if (options) {
        run.options = *options;
    }
    bool ok = solve(&run, report, error);
    report->path = run.kernel ? pw_cpu_name(run.options.cpu) : "generic";
    report->threads = run.options.threads;
    report->positions = run.plan.slots;
    report->tiers = run.plan.tiers;
    report->resumed_tiers = run.checkpoint.kept;

    pw_shelf_close(&run.shelf);
    pw_draft_discard(&run.keys);
    free(run.key_offset);
    report->kept_tiers = pw_checkpoint_close(&run.checkpoint, ok);
    pw_plan_close(&run.plan);
    report->seconds = pw_now() - run.started_at;
    return ok;
}

bool pw_solve(const pw_game *game, const pw_solve_options *options, pw_solve_report *report,
              pw_error *error) {
    return pw_solve_as_team(game, options, &(pw_team){0}, report, error);
}

pw_table *pw_table_obtain(const pw_game *game, const pw_solve_options *options, pw_error *error) {
    const char *directory = options ? options->directory : NULL;
    pw_error cause;
    pw_table *table = pw_table_open(game, directory, &cause);
    if (!table && cause.status == PW_ERROR_MISSING && pw_solve(game, options, NULL, &cause)) {
        table = pw_table_open(game, directory, &cause);
    }
    if (!table && error) {
        *error = cause;
    }
    return table;
}
