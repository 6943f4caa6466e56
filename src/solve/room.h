/* How much memory and disk a solve may take. */
#ifndef PW_SOLVE_ROOM_H
#define PW_SOLVE_ROOM_H

#include <plywise/base.h>

/* Sizes stop at UINT64_MAX, which stands for "more than can be counted". */
static inline uint64_t pw_sum(uint64_t a, uint64_t b) {
    return a + b < a ? UINT64_MAX : a + b;
}

static inline uint64_t pw_product(uint64_t a, uint64_t b) {
    return b && a > UINT64_MAX / b ? UINT64_MAX : a * b;
}

/* The machine's memory, or the limit of this process or its cgroup if that is less. */
uint64_t pw_memory_allowed(void);
uint64_t pw_memory_resident(void);

/* The free space where `path` is or will be, or UINT64_MAX if that cannot be told. */
uint64_t pw_disk_free(const char *path);

#endif
