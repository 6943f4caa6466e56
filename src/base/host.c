#include "base/host.h"

#include "base/cgroup.h"
#include "base/error.h"
#include "base/text.h"

#include <libgen.h>
#include <sched.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <sys/statvfs.h>
#include <time.h>
#include <unistd.h>

double pw_now(void) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec + (double)now.tv_nsec * 1e-9;
}

static uint64_t least(uint64_t a, uint64_t b) {
    return a < b ? a : b;
}

/* Batch systems set $OMP_NUM_THREADS for every program. Of a list, the first number counts. */
static uint64_t threads_in_environment(void) {
    const char *setting = getenv("OMP_NUM_THREADS");
    char *end = NULL;
    long threads = setting ? strtol(setting, &end, 10) : 0;
    return threads > 0 && (!*end || *end == ',' || pw_is_space(*end)) ? (uint64_t)threads : 0;
}

static uint64_t processors(void) {
    cpu_set_t allowed[8]; /* room for Linux's 8,192 */
    bool known = sched_getaffinity(0, sizeof allowed, allowed) == 0;
    return least(known ? (uint64_t)CPU_COUNT_S(sizeof allowed, allowed) : 1,
                 pw_cgroup_processors(PW_OWN_CGROUPS));
}

/* Each further thread reserves a stack and a malloc arena. Under `ulimit -v` they may have a
 * quarter of the addresses, lest they leave none for the work. */
static uint64_t threads_with_addresses(void) {
    const uint64_t reserved = (8 + 64) << 20;
    struct rlimit space;
    return getrlimit(RLIMIT_AS, &space) == 0 ? 1 + space.rlim_cur / 4 / reserved : UINT64_MAX;
}

int pw_thread_count(int wanted) {
    uint64_t threads = wanted > 0 ? (uint64_t)wanted : threads_in_environment();
    threads = threads ? threads : processors();
    return (int)least(least(threads, threads_with_addresses()), PW_THREADS_MAX);
}

/* These are the features that cmake/kernels.cmake compiles each vector width for. */
static pw_cpu best_cpu(void) {
#ifdef __x86_64__
    if (__builtin_cpu_supports("avx2") && __builtin_cpu_supports("bmi") &&
        __builtin_cpu_supports("bmi2") && __builtin_cpu_supports("popcnt")) {
        bool wide = __builtin_cpu_supports("avx512f") && __builtin_cpu_supports("avx512bw") &&
                    __builtin_cpu_supports("avx512vl") && __builtin_cpu_supports("avx512dq");
        return wide ? PW_CPU_AVX512 : PW_CPU_AVX2;
    }
#endif
    return PW_CPU_PORTABLE;
}

const char *pw_cpu_name(pw_cpu cpu) {
    static const char *const names[] = {"best", "portable", "avx2", "avx512"};
    return names[cpu];
}

bool pw_cpu_choose(pw_cpu cap, pw_cpu *chosen, pw_error *error) {
    const char *setting = getenv("PLYWISE_CPU");
    if (cap == PW_CPU_BEST && setting && *setting) {
        cap = PW_CPU_AVX512;
        while (cap != PW_CPU_BEST && !pw_text_alike(setting, pw_cpu_name(cap))) {
            cap--;
        }
        if (cap == PW_CPU_BEST) {
            return pw_fail(error, PW_ERROR_INPUT,
                           "PLYWISE_CPU must be portable, avx2 or avx512, not \"%.40s\"", setting);
        }
    }
    pw_cpu best = best_cpu();
    *chosen = cap == PW_CPU_BEST || cap > best ? best : cap;
    return true;
}

uint64_t pw_memory_to_spare(void) {
    uint64_t allowed = pw_product((uint64_t)sysconf(_SC_PHYS_PAGES), (uint64_t)getpagesize());
    struct rlimit space;
    if (getrlimit(RLIMIT_AS, &space) == 0) {
        allowed = least(allowed, space.rlim_cur);
    }
    return least(allowed, pw_cgroup_bytes(PW_OWN_CGROUPS)) / 5 * 4;
}

uint64_t pw_memory_resident(void) {
    char line[256] = "";
    FILE *file = fopen("/proc/self/statm", "re");
    const char *second = file && fgets(line, sizeof line, file) ? strchr(line, ' ') : NULL;
    if (file) {
        fclose(file);
    }
    return second ? strtoull(second, NULL, 10) * (uint64_t)getpagesize() : 0;
}

uint64_t pw_disk_free(const char *path) {
    char copy[PW_PATH_MAX];
    snprintf(copy, sizeof copy, "%s", path);
    struct statvfs disk;
    for (char *folder = dirname(copy); statvfs(folder, &disk) != 0; folder = dirname(folder)) {
        if (strlen(folder) <= 1) {
            return UINT64_MAX;
        }
    }
    return disk.f_blocks ? pw_product(disk.f_bavail, disk.f_frsize) : UINT64_MAX;
}

bool pw_reading_is_spent(void) {
    return false;
}

void *pw_pages_allocate(uint64_t bytes, pw_error *error) {
    void *pages =
        mmap(NULL, bytes ? bytes : 1, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    if (pages == MAP_FAILED) {
        pw_fail(error, PW_ERROR_TOO_BIG, "out of memory: %s more is needed",
                pw_size_text(bytes).text);
        return NULL;
    }
    madvise(pages, bytes, MADV_HUGEPAGE);
    return pages;
}

void pw_pages_free(void *pages, uint64_t bytes) {
    if (pages) {
        munmap(pages, bytes ? bytes : 1);
    }
}
