#include "base/machine.h"

#include "base/error.h"
#include "base/text.h"

#include <omp.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <time.h>

double pw_now(void) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec + (double)now.tv_nsec * 1e-9;
}

int pw_thread_count(int wanted) {
    int threads = wanted > 0 ? wanted : omp_get_num_procs();
    return threads < PW_THREADS_MAX ? threads : PW_THREADS_MAX;
}

/* These are the features that cmake/kernels.cmake compiles each path for. */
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
