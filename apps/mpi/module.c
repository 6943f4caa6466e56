#include "mpi/module.h"

#include <mpi.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

static void *allocate(size_t size) {
    void *memory = malloc(size + 1);
    if (!memory) {
        fputs("plywise: out of memory\n", stderr);
        MPI_Abort(MPI_COMM_WORLD, 1);
        abort();
    }
    return memory;
}

/* MPI's own waiting spins, and would take a core from a rank that still has work. */
static void wait_for(MPI_Request *request) {
    for (int done = 0, tries = 0; !done; tries += tries < 100) {
        MPI_Request_get_status(*request, &done, MPI_STATUS_IGNORE);
        if (!done && tries == 100) {
            usleep(200);
        }
    }
}

static void *gather(void *context, const void *mine, size_t size, size_t *total) {
    (void)context;
    int ranks, my_size = (int)size;
    MPI_Comm_size(MPI_COMM_WORLD, &ranks);
    int *sizes = allocate(2 * (size_t)ranks * sizeof *sizes), *offsets = sizes + ranks;
    MPI_Request request;
    MPI_Iallgather(&my_size, 1, MPI_INT, sizes, 1, MPI_INT, MPI_COMM_WORLD, &request);
    wait_for(&request);
    MPI_Wait(&request, MPI_STATUS_IGNORE);
    *total = 0;
    for (int rank = 0; rank < ranks; rank++) {
        offsets[rank] = (int)*total;
        *total += (size_t)sizes[rank];
    }
    void *all = allocate(*total);
    if (*total) {
        MPI_Allgatherv(mine, my_size, MPI_BYTE, all, sizes, offsets, MPI_BYTE, MPI_COMM_WORLD);
    }
    free(sizes);
    return all;
}

void pw_mpi_join(pw_ranks *ranks) {
    int threading;
    MPI_Comm machine;
    MPI_Init_thread(NULL, NULL, MPI_THREAD_FUNNELED, &threading);
    MPI_Comm_rank(MPI_COMM_WORLD, &ranks->rank);
    MPI_Comm_size(MPI_COMM_WORLD, &ranks->count);
    MPI_Comm_split_type(MPI_COMM_WORLD, MPI_COMM_TYPE_SHARED, 0, MPI_INFO_NULL, &machine);
    MPI_Comm_size(machine, &ranks->on_this_machine);
    MPI_Comm_free(&machine);
    ranks->gather = gather;
}

void pw_mpi_leave(void) {
    MPI_Finalize();
}
