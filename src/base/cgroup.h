/* What control groups allow a process: the least limit of its group and of those above it, under
 * version 1 or 2. UINT64_MAX means no limit. */
#ifndef PW_BASE_CGROUP_H
#define PW_BASE_CGROUP_H

#include <stdint.h>

typedef struct pw_cgroups {
    const char *membership; /* the file that lists the process's groups */
    const char *root;       /* where they are mounted */
} pw_cgroups;

#define PW_OWN_CGROUPS ((pw_cgroups){"/proc/self/cgroup", "/sys/fs/cgroup"})

uint64_t pw_cgroup_bytes(pw_cgroups groups);
/* The quota of processor time, rounded up to whole processors. */
uint64_t pw_cgroup_processors(pw_cgroups groups);

#endif
