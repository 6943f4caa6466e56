#include "cli/ranks.h"

#include "base/dynamic.h"
#include "base/error.h"
#include "base/file.h"
#include "mpi/module.h"

#include <libgen.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#define FUNCTIONS(F) F(pw_mpi_join) F(pw_mpi_leave)

/* Beside the program in a build tree, else where it is installed, wherever that was moved to. */
static bool find_module(char *path, pw_error *error) {
    char program[PW_PATH_MAX];
    if (!realpath("/proc/self/exe", program)) {
        return pw_fail_errno(error, "read", "/proc/self/exe");
    }
    const char *folder = dirname(program), *places[] = {".", PLYWISE_MODULES_FROM_PROGRAMS};
    for (size_t i = 0; i < sizeof places / sizeof *places; i++) {
        if (pw_path_format(path, NULL, "%s/%s/plywise-mpi.so", folder, places[i]) &&
            access(path, F_OK) == 0) {
            return true;
        }
    }
    return pw_fail(error, PW_ERROR_MISSING,
                   "this plywise was built without MPI: install libopenmpi-dev and build it again, "
                   "or leave out mpirun");
}

bool cli_ranks_join(cli_ranks *ranks, pw_error *error) {
    *ranks = (cli_ranks){.joined = {sizeof(pw_ranks), .count = 1}};
    const char *size = getenv("OMPI_COMM_WORLD_SIZE");
    if (!size || strcmp(size, "1") == 0) {
        return true;
    }
    struct {
        FUNCTIONS(PW_DYNAMIC_FIELD)
    } module;
    const char *const names[] = {FUNCTIONS(PW_DYNAMIC_NAME) NULL};
    char path[PW_PATH_MAX];
    if (!find_module(path, error) || !pw_dynamic_load(path, names, &module, error)) {
        return false;
    }
    module.pw_mpi_join(&ranks->joined);
    ranks->leave = module.pw_mpi_leave;
    return true;
}

void cli_ranks_leave(const cli_ranks *ranks) {
    if (ranks->leave) {
        ranks->leave();
    }
}
