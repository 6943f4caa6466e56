/* plywise-mpi.so: all that needs MPI. The program loads it only under mpirun. */
#ifndef MPI_MODULE_H
#define MPI_MODULE_H

#include <plywise/solve.h>

/* Any failure in these, or in their `gather`, ends all the ranks, as is MPI's way. */
PW_API void pw_mpi_join(pw_ranks *ranks);
PW_API void pw_mpi_leave(void);

#endif
