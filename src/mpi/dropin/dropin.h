/* libroundel-pmpi: serves the collectives of an unchanged program through MPI's profiling
 * interface. It is the one part of roundel's libraries that prints and keeps global state, since
 * it has no caller to hand either to. */
#ifndef ROUNDEL_MPI_DROPIN_DROPIN_H
#define ROUNDEL_MPI_DROPIN_DROPIN_H

#include <roundel/mpi.h>

#define ROUNDEL_EXPORT __attribute__((visibility("default")))

typedef enum {
    ROUNDEL_CALL_ALLGATHER,
    ROUNDEL_CALL_REDUCE_SCATTER_BLOCK,
    ROUNDEL_CALL_REDUCE_SCATTER,
    ROUNDEL_CALL_ALLREDUCE,
    ROUNDEL_CALLS,
} roundel_call;

/* Collective over the world, once MPI is up. Reads the settings from the environment. */
void roundel_dropin_start(void);

/* Collective. The communicator's handle, or NULL if the call is to be passed on; it is then
 * counted already. */
roundel_comm *roundel_dropin_handle(MPI_Comm comm, roundel_call call);

/* The tally for ROUNDEL_VERBOSE. */
void roundel_dropin_count(roundel_call call, roundel_route route);
void roundel_dropin_report(void);

#endif
