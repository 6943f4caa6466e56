#include "base/cgroup.h"

#include "base/file.h"
#include "base/text.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* Reads one group's own limit from its folder. */
typedef uint64_t limit_reader(const char *folder, int version);

/* The number in a file, after `skip` others. Anything else, "max" or -1 for instance, is no limit.
 */
static uint64_t read_limit(const char *folder, const char *name, int skip) {
    char path[PW_PATH_MAX], line[64];
    FILE *file = pw_path_format(path, NULL, "%s/%s", folder, name) ? fopen(path, "re") : NULL;
    if (!file) {
        return UINT64_MAX;
    }
    char *text = fgets(line, sizeof line, file);
    fclose(file);
    if (!text || !pw_is_digit(*text)) {
        return UINT64_MAX;
    }
    for (; skip > 0; skip--) {
        strtoull(text, &text, 10);
    }
    return strtoull(text, NULL, 10);
}

static uint64_t read_bytes(const char *folder, int version) {
    return read_limit(folder, version == 2 ? "memory.max" : "memory.limit_in_bytes", 0);
}

static uint64_t read_processors(const char *folder, int version) {
    uint64_t quota = read_limit(folder, version == 2 ? "cpu.max" : "cpu.cfs_quota_us", 0);
    if (quota == UINT64_MAX) {
        return UINT64_MAX;
    }
    uint64_t period = version == 2 ? read_limit(folder, "cpu.max", 1)
                                   : read_limit(folder, "cpu.cfs_period_us", 0);
    return quota && period && period != UINT64_MAX ? (quota - 1) / period + 1 : UINT64_MAX;
}

static bool lists(char *controllers, const char *wanted) {
    for (const char *name; (name = strsep(&controllers, ","));) {
        if (strcmp(name, wanted) == 0) {
            return true;
        }
    }
    return false;
}

static uint64_t least_limit(pw_cgroups groups, const char *controller, limit_reader *read) {
    uint64_t least = UINT64_MAX;
    FILE *file = fopen(groups.membership, "re");
    if (!file) {
        return least;
    }
    /* A line is NUMBER:CONTROLLERS:GROUP. Version 2 names no controllers, and has one mount. */
    for (char line[PW_PATH_MAX]; fgets(line, sizeof line, file);) {
        line[strcspn(line, "\n")] = '\0';
        char *group = line;
        strsep(&group, ":");
        char *controllers = strsep(&group, ":");
        int version = group && !*controllers ? 2 : 1;
        if (!group || (version == 1 && !lists(controllers, controller))) {
            continue;
        }
        for (char *end = group + strlen(group); end; end = strrchr(group, '/')) {
            char folder[PW_PATH_MAX];
            *end = '\0';
            if (pw_path_format(folder, NULL, "%s/%s%s", groups.root, version == 1 ? controller : "",
                               group)) {
                uint64_t limit = read(folder, version);
                least = limit < least ? limit : least;
            }
        }
    }
    fclose(file);
    return least;
}

uint64_t pw_cgroup_bytes(pw_cgroups groups) {
    return least_limit(groups, "memory", read_bytes);
}

uint64_t pw_cgroup_processors(pw_cgroups groups) {
    return least_limit(groups, "cpu", read_processors);
}
