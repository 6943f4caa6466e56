/* What the machine offers: time, processors, vector paths and large allocations. */
#ifndef PW_BASE_MACHINE_H
#define PW_BASE_MACHINE_H

#include <plywise/solve.h>

enum { PW_THREADS_MAX = 1024 };

/* Seconds on a clock that never jumps. */
double pw_now(void);

/* `wanted`; if that is 0, $OMP_NUM_THREADS; else one for each processor that the affinity and the
 * control groups allow. Fewer if `ulimit -v` leaves no room for so many. */
int pw_thread_count(int wanted);

/* The widest path that the processor has within `cap`, or within $PLYWISE_CPU for PW_CPU_BEST. */
bool pw_cpu_choose(pw_cpu cap, pw_cpu *chosen, pw_error *error);
const char *pw_cpu_name(pw_cpu cpu);

/* Zeroed, page-aligned memory, on huge pages where it can be, that goes straight back to the
 * system when it is freed. */
void *pw_pages_allocate(uint64_t bytes, pw_error *error);
void pw_pages_free(void *pages, uint64_t bytes);

#endif
