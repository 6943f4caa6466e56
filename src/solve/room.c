#include "solve/room.h"

#include "base/file.h"
#include "base/text.h"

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

/* A number on the first line of a file, after `skip` others. */
static uint64_t read_number(const char *path, int skip, uint64_t fallback) {
    char line[256] = "";
    FILE *file = fopen(path, "re");
    if (!file) {
        return fallback;
    }
    char *text = fgets(line, sizeof line, file);
    fclose(file);
    if (!text || !pw_is_digit(*text)) {
        return fallback;
    }
    for (; skip > 0; skip--) {
        strtoull(text, &text, 10);
    }
    return strtoull(text, NULL, 10);
}

static uint64_t limit_on_the_way_up(const char *root, const char *mount, char *group,
                                    const char *file) {
    uint64_t limit = UINT64_MAX;
    for (char *end = group + strlen(group); end; end = strrchr(group, '/')) {
        char path[PW_PATH_MAX];
        *end = '\0';
        if (pw_path_format(path, NULL, "%s%s%s/%s", root, mount, group, file)) {
            limit = least(limit, read_number(path, 0, UINT64_MAX));
        }
    }
    return limit;
}

uint64_t pw_cgroup_limit(const char *membership, const char *root) {
    uint64_t limit = UINT64_MAX;
    FILE *file = fopen(membership, "re");
    if (!file) {
        return limit;
    }
    for (char line[PW_PATH_MAX]; fgets(line, sizeof line, file);) {
        line[strcspn(line, "\n")] = '\0';
        char *first_version = strstr(line, ":memory:");
        if (strncmp(line, "0::", 3) == 0) {
            limit = least(limit, limit_on_the_way_up(root, "", line + 3, "memory.max"));
        } else if (first_version) {
            char *group = first_version + strlen(":memory:");
            limit =
                least(limit, limit_on_the_way_up(root, "/memory", group, "memory.limit_in_bytes"));
        }
    }
    fclose(file);
    return limit;
}

uint64_t pw_memory_allowed(void) {
    uint64_t allowed = pw_product((uint64_t)sysconf(_SC_PHYS_PAGES), (uint64_t)getpagesize());
    struct rlimit space;
    if (getrlimit(RLIMIT_AS, &space) == 0) {
        allowed = least(allowed, space.rlim_cur);
    }
    return least(allowed, pw_cgroup_limit("/proc/self/cgroup", "/sys/fs/cgroup"));
}

uint64_t pw_memory_resident(void) {
    return read_number("/proc/self/statm", 1, 0) * (uint64_t)getpagesize();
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
