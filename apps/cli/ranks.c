#include "cli/ranks.h"

#include "base/dynamic.h"
#include "base/error.h"
#include "common/program.h"
#include "mpi/module.h"

#include <stdlib.h>
#include <string.h>

#define FUNCTIONS(F) F(pw_mpi_join) F(pw_mpi_leave)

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
    if (!app_find_beside_program("plywise-mpi.so", PLYWISE_MODULES_FROM_PROGRAMS "/plywise-mpi.so",
                                 path)) {
        return pw_fail(error, PW_ERROR_MISSING,
                       "this plywise was built without MPI: install libopenmpi-dev and build it "
                       "again, or leave out mpirun");
    }
    if (!pw_dynamic_load(path, names, &module, error)) {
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
