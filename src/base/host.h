/* What the computer offers: time, processors, memory and disk. */
#ifndef PW_BASE_HOST_H
#define PW_BASE_HOST_H

#include <plywise/base.h>

enum { PW_THREADS_MAX = 1024 };

/* Seconds on a clock that never jumps. */
double pw_now(void);

/* `wanted`; if that is 0, $OMP_NUM_THREADS; else one for each processor that the affinity and the
 * control groups allow. Fewer if `ulimit -v` has no addresses for so many. */
int pw_thread_count(int wanted);

/* The widest vectors that the processor has within `cap`, or within $PLYWISE_CPU for PW_CPU_BEST.
 */
bool pw_cpu_choose(pw_cpu cap, pw_cpu *chosen, pw_error *error);
const char *pw_cpu_name(pw_cpu cpu);

/* For work that has no options, and that leaves it to a solve to report a bad $PLYWISE_CPU. */
static inline pw_cpu pw_cpu_default(void) {
    pw_cpu chosen;
    return pw_cpu_choose(PW_CPU_BEST, &chosen, NULL) ? chosen : PW_CPU_PORTABLE;
}

/* Sizes stop at UINT64_MAX, which stands for "more than can be counted". */
static inline uint64_t pw_sum(uint64_t a, uint64_t b) {
    return a + b < a ? UINT64_MAX : a + b;
}

static inline uint64_t pw_product(uint64_t a, uint64_t b) {
    return b && a > UINT64_MAX / b ? UINT64_MAX : a * b;
}

/* Four fifths of its memory, or of the limit of this process or its cgroup. */
uint64_t pw_memory_to_spare(void);
uint64_t pw_memory_resident(void);
/* The free space where `path` is or will be, or UINT64_MAX if that cannot be told. */
uint64_t pw_disk_free(const char *path);
/* Whether work that can make do should read no more of a table. Only where tables come over a
 * network, as in a browser, is that ever so. */
bool pw_reading_is_spent(void);

/* Zeroed, page-aligned memory, on huge pages where it can be, that goes straight back to the
 * system when it is freed. */
void *pw_pages_allocate(uint64_t bytes, pw_error *error);
void pw_pages_free(void *pages, uint64_t bytes);

#endif
