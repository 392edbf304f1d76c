/* Watches roundel from inside a test, through the linker's --wrap. */
#ifndef ROUNDEL_TESTS_MPI_SPY_H
#define ROUNDEL_TESTS_MPI_SPY_H

#include <roundel/mpi.h>
#include <stdatomic.h>

/* The route of this thread's last call to the drop-in. */
extern _Thread_local roundel_route spy_route;

/* Blocks of memory and communicators that roundel and the test have made and not yet freed. */
extern atomic_long spy_blocks, spy_communicators;

/* While this is above 0 each allocation counts it down, and the one that takes it to 0 fails. */
extern _Thread_local long spy_fuse;

/* Whom this thread has sent to since it was last cleared: a bit for each rank. */
extern _Thread_local uint64_t spy_peers;

#endif
