/* The game runs in a child process, so that its crashes and endless loops can be reported too. */
#include "cli/check.h"

#include "base/error.h"
#include "base/host.h"
#include "base/text.h"
#include "common/json.h"

#include <inttypes.h>
#include <plywise/check.h>
#include <signal.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

enum { DEFAULT_SECONDS = 10, WATCH_MICROSECONDS = 2000 };

typedef struct check_request {
    const char *name;
    uint64_t positions, seed, seconds;
} check_request;

/* In memory that both processes share. */
typedef struct findings {
    bool finished, ok;
    char name[PW_NAME_MAX];
    char tested[256], absent[256];
    pw_check_report report;
    pw_error error;
} findings;

static void list_parts(const pw_game *game, findings *found) {
    const struct {
        bool given;
        const char *name;
    } parts[] = {
        {true, "notation, rules, move names, threads"},
        {game->view != NULL, "view"},
        {game->symmetries > 1, "symmetry"},
        {game->tiers > 1, "tiers"},
        {game->index != NULL, "index"},
        {game->shortcut != NULL, "shortcut"},
        {game->unmoves != NULL, "unmoves"},
    };
    for (size_t i = 0; i < sizeof parts / sizeof *parts; i++) {
        char *list = parts[i].given ? found->tested : found->absent;
        size_t length = strlen(list);
        snprintf(list + length, sizeof found->tested - length, "%s%s", length ? ", " : "",
                 parts[i].name);
    }
}

static _Noreturn void run_child(const check_request *request, findings *found) {
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    setrlimit(RLIMIT_CORE, &(struct rlimit){0, 0});
    /* What a game prints while it is being debugged is no result. */
    dup2(STDERR_FILENO, STDOUT_FILENO);
    found->report.promise = found->report.callback = "setup";
    pw_game *game = pw_game_open(request->name, &found->error);
    if (game) {
        memcpy(found->name, game->name, sizeof found->name);
        list_parts(game, found);
        found->ok =
            pw_check(game, request->positions, request->seed, &found->report, &found->error);
    }
    if (found->ok) {
        found->report.promise = found->report.callback = "close";
        pw_game_close(game);
    }
    found->finished = true;
    fflush(stdout);
    _exit(0);
}

/* Waits for the child, and ends it once it has spent too long on one position. */
static bool wait_patiently(pid_t child, const findings *found, double seconds, int *status) {
    uint64_t passed = 0;
    for (double since = pw_now(); waitpid(child, status, WNOHANG) == 0;) {
        if (found->report.positions != passed) {
            passed = found->report.positions;
            since = pw_now();
        } else if (pw_now() - since > seconds) {
            kill(child, SIGKILL);
            waitpid(child, status, 0);
            return false;
        }
        usleep(WATCH_MICROSECONDS);
    }
    return true;
}

static bool run_sharing(const check_request *request, findings *found, pw_error *error) {
    pid_t child = fork();
    if (child < 0) {
        return pw_fail_errno(error, "start", "the check");
    }
    if (child == 0) {
        run_child(request, found);
    }
    int status = 0;
    bool in_time = wait_patiently(child, found, (double)request->seconds, &status);
    if (found->finished) {
        return true;
    }
    char who[PW_NAME_MAX] = "the game";
    if (found->report.callback) {
        snprintf(who, sizeof who, "`%s`", found->report.callback);
    }
    if (!in_time) {
        pw_fail(&found->error, PW_ERROR_GAME, "%s did not return within %" PRIu64 " s", who,
                request->seconds);
    } else if (WIFSIGNALED(status)) {
        pw_fail(&found->error, PW_ERROR_GAME, "%s crashed: %s", who, strsignal(WTERMSIG(status)));
    } else {
        pw_fail(&found->error, PW_ERROR_GAME, "%s ended the program, with status %d", who,
                WEXITSTATUS(status));
    }
    found->ok = false;
    pw_text_make_printable(found->report.position);
    return true;
}

/* Fails only if the check could not be made. */
static bool run_apart(const check_request *request, findings *found, pw_error *error) {
    findings *shared =
        mmap(NULL, sizeof *shared, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
    if (shared == MAP_FAILED) {
        return pw_fail_errno(error, "allocate", "memory");
    }
    bool ok = run_sharing(request, shared, error);
    *found = *shared;
    munmap(shared, sizeof *shared);
    return ok && (found->ok || found->error.status == PW_ERROR_GAME ||
                  pw_fail(error, found->error.status, "%s", found->error.message));
}

bool cli_check_briefly(const pw_game *game, pw_error *error) {
    check_request request = {game->argument, PW_SHORT_CHECK_POSITIONS, PW_SHORT_CHECK_SEED,
                             DEFAULT_SECONDS};
    findings found;
    if (!run_apart(&request, &found, error)) {
        return false;
    }
    *error = found.error;
    return found.ok || pw_check_explain(game, &found.report, error);
}

static void print_json(const check_request *request, const findings *found) {
    const pw_check_report *report = &found->report;
    char seed[24];
    snprintf(seed, sizeof seed, "%" PRIu64, request->seed);
    json_t *object = json_pack("{s:o, s:b, s:I, s:s}", "game",
                               pw_text_json(*found->name ? found->name : request->name), "ok",
                               found->ok, "positions", (json_int_t)report->positions, "seed", seed);
    if (!found->ok) {
        json_object_set_new(object, "promise", json_string(report->promise));
        json_object_set_new(object, "error", pw_text_json(found->error.message));
        json_object_set_new(object, "position",
                            *report->position ? pw_text_json(report->position) : json_null());
    }
    app_print_json(object);
}

static void print_text(const check_request *request, const findings *found) {
    const pw_check_report *report = &found->report;
    pw_long_text shown = pw_shown(*found->name ? found->name : request->name);
    const char *name = shown.text;
    if (found->ok) {
        printf("%s keeps its promises on %s.\n", name,
               pw_counted(report->positions, "position", "positions").text);
        printf("  tested:    %s\n", found->tested);
        if (*found->absent) {
            printf("  not given: %s\n", found->absent);
        }
        return;
    }
    printf("%s breaks a promise: %s\n  fault:     %s\n", name, report->promise,
           found->error.message);
    if (*report->position) {
        printf("  position:  %s\n", report->position);
    }
    printf("  to repeat: --seed %" PRIu64 "\n", request->seed);
}

static bool run(const cli_context *context, pw_error *error) {
    check_request request = {context->arguments[0], PW_CHECK_POSITIONS, context->seed,
                             DEFAULT_SECONDS};
    if (!cli_number(context, "positions", 1, UINT32_MAX, &request.positions, error) ||
        !cli_number(context, "timeout", 1, UINT32_MAX, &request.seconds, error)) {
        return false;
    }
    findings found;
    if (!run_apart(&request, &found, error)) {
        return false;
    }
    (context->json ? print_json : print_text)(&request, &found);
    return found.ok || pw_fail(error, PW_ERROR_GAME, "%s", "");
}

const cli_command cli_check = {
    .name = "check",
    .arguments = "PLUGIN|GAME",
    .least = 1,
    .most = 1,
    .summary = "test that a game keeps the promises of the interface",
    .details = "Plays random games, and tests notation, move names, view, symmetry, tiers, index,\n"
               "shortcuts and unmoves against the plain rules. Names the first broken promise,\n"
               "crash or endless loop, with a position that shows it.",
    .options =
        (const cli_option[]){
            {"positions", "N", "how many positions to test (default: 20000)"},
            {"timeout", "SECONDS", "how long one position may take (default: 10)"},
            {0},
        },
    .run = run,
};
