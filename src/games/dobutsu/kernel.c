/* Runs the kernel's plies on threads. retrograde.h tells how it works. */
#include "base/error.h"
#include "base/machine.h"
#include "games/dobutsu/retrograde.h"

#include <math.h>
#include <omp.h>

typedef struct workspace {
    dobutsu_sheet sheets[LION_PAIRS];
    dobutsu_marks marks[]; /* for each thread */
} workspace;

static uint64_t stored(const pw_game *game, uint32_t tier) {
    (void)game, (void)tier;
    return (uint64_t)STORED_CASES * CASE_SLOTS;
}

static pw_value value_of(uint8_t code) {
    return code == CODE_DRAW ? (pw_value){PW_DRAW, 0}
                             : (pw_value){code % 2 ? PW_WIN : PW_LOSS, code};
}

static int useful_threads(int threads) {
    return threads < LION_PAIRS ? threads : LION_PAIRS;
}

static uint64_t scratch(const pw_game *game, uint32_t tier, int threads) {
    (void)game, (void)tier;
    return sizeof(workspace) + (size_t)useful_threads(threads) * sizeof(dobutsu_marks);
}

static dobutsu_task task_for(const pw_kernel_job *job, workspace *work, int lion_pair, int ply) {
    const dobutsu_data *data = job->game->data;
    return (dobutsu_task){data->index, work->sheets, &work->marks[omp_get_thread_num()], lion_pair,
                          ply};
}

static uint64_t run_ply(const pw_kernel_job *job, workspace *work, int ply) {
    dobutsu_ply_function *work_through = PW_CHOOSE_PATH(pw_dobutsu_ply, job->cpu);
    uint64_t decided = 0;
#pragma omp parallel for schedule(dynamic) num_threads(useful_threads(job->threads)) reduction(+ : decided)
    for (int lion_pair = 0; lion_pair < LION_PAIRS; lion_pair++) {
        dobutsu_task task = task_for(job, work, lion_pair, ply);
        decided += work_through(&task);
    }
    return decided;
}

/* For the progress bar: the work of a ply falls off about like this. */
static double share_done(int ply) {
    return 1 - exp(-ply / 16.0);
}

static bool run_plies(const pw_kernel_job *job, workspace *work, pw_error *error) {
    for (int ply = 1; ply < CODE_DRAW; ply++) {
        if (!pw_report(&job->progress, "solving", share_done(ply - 1), error)) {
            return false;
        }
        if (run_ply(job, work, ply) == 0 && ply > 1) {
            return true;
        }
    }
    return pw_fail(error, PW_ERROR_GAME, "a distance does not fit in a byte");
}

static bool solve(const pw_kernel_job *job, pw_error *error) {
    uint64_t bytes = scratch(job->game, job->tier, job->threads);
    workspace *work = pw_pages_allocate(bytes, error);
    if (!work) {
        return false;
    }
    for (int lion_pair = 0; lion_pair < LION_PAIRS; lion_pair++) {
        pw_dobutsu_geometry(job->game->data, lion_pair, &work->sheets[lion_pair].geometry);
    }
    bool ok = run_plies(job, work, error);
    if (ok) {
        dobutsu_export_function *export_sheet = PW_CHOOSE_PATH(pw_dobutsu_export, job->cpu);
#pragma omp parallel for schedule(dynamic) num_threads(useful_threads(job->threads))
        for (int lion_pair = 0; lion_pair < LION_PAIRS; lion_pair++) {
            dobutsu_task task = task_for(job, work, lion_pair, 0);
            export_sheet(&task, job->codes);
        }
    }
    pw_pages_free(work, bytes);
    return ok;
}

const pw_kernel pw_dobutsu_kernel = {
    .stored = stored,
    .value_of = value_of,
    .scratch = scratch,
    .solve = solve,
    .nanoseconds = 50,
    .table_bytes = 0.17,
};
