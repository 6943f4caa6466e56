/* The parallel loop, how many threads it is given, and solves where threads are hard to have. */
#include "base/cgroup.h"
#include "base/error.h"
#include "base/file.h"
#include "base/host.h"
#include "base/parallel.h"
#include "support/support.h"

#include <sched.h>
#include <signal.h>
#include <stdatomic.h>
#include <stdio.h>
#include <string.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

enum { ITEMS = 5000, THREADS = 4, NO_ITEM = ITEMS, NOBODY = 65534 };

typedef struct tally {
    pthread_t caller;
    uint64_t failing;
    atomic_int visits[ITEMS];
} tally;

static bool visit(void *context, int thread, uint64_t item, pw_error *error) {
    tally *self = context;
    self->visits[item]++;
    bool on_caller = pthread_equal(pthread_self(), self->caller);
    if (thread >= THREADS || on_caller != (thread == 0) || (item == 0 && !on_caller)) {
        return pw_fail(error, PW_ERROR_GAME, "thread %d is not what its number says", thread);
    }
    return item != self->failing || pw_fail(error, PW_ERROR_INPUT, "a bad item");
}

/* With a `batch` of 0, the plain loop. */
static bool visits_each_once(uint64_t items, uint64_t batch) {
    tally seen = {pthread_self(), .failing = NO_ITEM};
    pw_loop loop = {visit, &seen, items, .threads = THREADS};
    bool ok = batch ? pw_loop_run_light(&loop, batch, NULL) : pw_loop_run(&loop, NULL);
    for (uint64_t item = 0; item < ITEMS; item++) {
        ok = ok && seen.visits[item] == (item < items);
    }
    return ok;
}

TEST(every_item_is_done_once) {
    const uint64_t sizes[] = {0, 1, 2, 7, 64, ITEMS};
    for (size_t i = 0; i < COUNT(sizes); i++) {
        for (size_t j = 0; j < COUNT(sizes); j++) {
            assert_true(visits_each_once(sizes[i], sizes[j]));
        }
    }
}

static bool cancel(void *context, const char *stage, double fraction) {
    (void)context, (void)stage, (void)fraction;
    return false;
}

TEST(a_failure_or_a_cancellation_ends_the_loop) {
    pw_error error;
    tally seen = {pthread_self(), .failing = 100};
    pw_loop loop = {visit, &seen, ITEMS, .threads = THREADS};
    assert_false(pw_loop_run(&loop, &error));
    assert_string_equal(error.message, "a bad item");

    seen = (tally){pthread_self(), .failing = NO_ITEM};
    loop.progress = &(pw_progress){cancel, NULL};
    assert_false(pw_loop_run(&loop, &error));
    assert_int_equal(error.status, PW_ERROR_CANCELLED);
    assert_int_equal(seen.visits[ITEMS - 1], 0);
}

/* The barrier holds each thread until all have an item. */
static bool check_signals(void *barrier, int thread, uint64_t item, pw_error *error) {
    (void)item;
    pthread_barrier_wait(barrier);
    sigset_t blocked;
    pthread_sigmask(SIG_BLOCK, NULL, &blocked);
    return (sigismember(&blocked, SIGINT) == (thread != 0) && !sigismember(&blocked, SIGSEGV)) ||
           pw_fail(error, PW_ERROR_GAME, "thread %d blocks the wrong signals", thread);
}

TEST(signals_reach_the_caller_alone) {
    pw_error error;
    pthread_barrier_t barrier;
    pthread_barrier_init(&barrier, NULL, THREADS);
    pw_loop loop = {check_signals, &barrier, THREADS, .threads = THREADS};
    require_ok(pw_loop_run(&loop, &error));
    pthread_barrier_destroy(&barrier);
}

static bool solves_in(const char *folder) {
    const char *const names[] = {"pousse:3", "hexapawn:4x4"};
    bool ok = true;
    for (size_t i = 0; i < COUNT(names); i++) {
        pw_game *game = pw_game_open(names[i], NULL);
        pw_solve_options options = {folder, THREADS, .force = true};
        ok = ok && game && pw_solve(game, &options, NULL, NULL);
        pw_game_close(game);
    }
    return ok;
}

static void assert_true_in_child(bool work(const char *), const char *folder) {
    pid_t child = fork();
    if (child == 0) {
        alarm(120);
        _exit(!work(folder));
    }
    int status;
    require(child > 0 && waitpid(child, &status, 0) == child);
    assert_int_equal(status, 0);
}

TEST(a_forked_child_solves_after_its_parent) {
    char folder[PW_PATH_MAX];
    make_scratch(folder);
    assert_true(solves_in(folder));
    assert_true_in_child(solves_in, folder);
    assert_true(solves_in(folder));
    remove_scratch(folder);
}

static void *idle(void *argument) {
    return argument;
}

static bool solves_without_threads(const char *folder) {
    /* The limit does not bind root. */
    if (geteuid() == 0 && (chown(folder, NOBODY, NOBODY) != 0 || setuid(NOBODY) != 0)) {
        return false;
    }
    pthread_t thread;
    pw_error error;
    return setrlimit(RLIMIT_NPROC, &(struct rlimit){0, 0}) == 0 &&
           !pw_thread_start(&thread, idle, NULL, &error) &&
           strstr(error.message, "cannot start a thread") && visits_each_once(ITEMS, 0) &&
           solves_in(folder);
}

TEST(a_solve_goes_on_where_no_thread_can_be_had) {
    char folder[PW_PATH_MAX];
    make_scratch(folder);
    assert_true_in_child(solves_without_threads, folder);
    remove_scratch(folder);
}

TEST(the_default_heeds_the_environment_and_then_the_affinity) {
    cpu_set_t before, one;
    require(sched_getaffinity(0, sizeof before, &before) == 0);
    CPU_ZERO(&one);
    CPU_SET(sched_getcpu(), &one);
    require(sched_setaffinity(0, sizeof one, &one) == 0);
    const struct {
        const char *setting;
        int threads;
    } cases[] = {{"3", 3}, {" 5,2", 5}, {"99999999999999999999", PW_THREADS_MAX},
                 {"", 1},  {"0", 1},    {"-4", 1},
                 {"4x", 1}};
    for (size_t i = 0; i < COUNT(cases); i++) {
        setenv("OMP_NUM_THREADS", cases[i].setting, true);
        assert_int_equal(pw_thread_count(0), cases[i].threads);
        assert_int_equal(pw_thread_count(7), 7);
    }
    unsetenv("OMP_NUM_THREADS");
    assert_int_equal(pw_thread_count(0), 1);
    require(sched_setaffinity(0, sizeof before, &before) == 0);
}

static void put(const char *root, const char *name, const char *text) {
    pw_error error;
    char path[PW_PATH_MAX];
    require_ok(pw_path_format(path, &error, "%s/%s", root, name) && pw_make_parents(path, &error) &&
               pw_write_file(path, text, strlen(text), &error));
}

TEST(the_tightest_control_group_on_the_way_up_counts) {
    char root[PW_PATH_MAX], membership[PW_PATH_MAX];
    make_scratch(root);
    require(pw_path_format(membership, NULL, "%s/self", root));
    pw_cgroups groups = {membership, root};
    assert_int_equal(pw_cgroup_processors(groups), UINT64_MAX);

    put(root, "self", "0::/pod/job\n");
    put(root, "pod/job/cpu.max", "max 100000\n");
    assert_int_equal(pw_cgroup_processors(groups), UINT64_MAX);
    put(root, "pod/cpu.max", "250000 100000\n");
    put(root, "cpu.max", "800000 100000\n");
    assert_int_equal(pw_cgroup_processors(groups), 3);
    put(root, "pod/job/cpu.max", "10000 100000\n");
    put(root, "pod/memory.max", "4096\n");
    assert_int_equal(pw_cgroup_processors(groups), 1);
    assert_int_equal(pw_cgroup_bytes(groups), 4096);

    put(root, "self", "5:cpuset:/other\n4:cpuacct,cpu:/pod/job\n3:memory:/pod\nnonsense\n");
    put(root, "cpu/other/cpu.cfs_quota_us", "50000\n");
    put(root, "cpu/other/cpu.cfs_period_us", "50000\n");
    put(root, "cpu/pod/job/cpu.cfs_quota_us", "-1\n");
    put(root, "cpu/pod/cpu.cfs_quota_us", "200000\n");
    put(root, "cpu/pod/cpu.cfs_period_us", "50000\n");
    put(root, "memory/memory.limit_in_bytes", "8192\n");
    assert_int_equal(pw_cgroup_processors(groups), 4);
    assert_int_equal(pw_cgroup_bytes(groups), 8192);
    remove_scratch(root);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_item_is_done_once),
        cmocka_unit_test(a_failure_or_a_cancellation_ends_the_loop),
        cmocka_unit_test(signals_reach_the_caller_alone),
        cmocka_unit_test(a_forked_child_solves_after_its_parent),
        cmocka_unit_test(a_solve_goes_on_where_no_thread_can_be_had),
        cmocka_unit_test(the_default_heeds_the_environment_and_then_the_affinity),
        cmocka_unit_test(the_tightest_control_group_on_the_way_up_counts),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
