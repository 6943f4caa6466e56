#include "solve/room.h"

#include "base/cgroup.h"

#include <libgen.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>
#include <sys/statvfs.h>
#include <unistd.h>

static uint64_t least(uint64_t a, uint64_t b) {
    return a < b ? a : b;
}

uint64_t pw_memory_allowed(void) {
    uint64_t allowed = pw_product((uint64_t)sysconf(_SC_PHYS_PAGES), (uint64_t)getpagesize());
    struct rlimit space;
    if (getrlimit(RLIMIT_AS, &space) == 0) {
        allowed = least(allowed, space.rlim_cur);
    }
    return least(allowed, pw_cgroup_bytes(PW_OWN_CGROUPS));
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
