#include "mpi/spy.h"

#include "mpi/dropin/dropin.h"

#include <stdlib.h>

_Thread_local roundel_route spy_route;
atomic_long spy_blocks, spy_communicators;
_Thread_local long spy_fuse;
_Thread_local uint64_t spy_peers;

/* Declares real_NAME, which is NAME itself, and spy_NAME, which is called in its place. */
#define WRAP(name)                                         \
    __typeof__(name) real_##name __asm__("__real_" #name); \
    __typeof__(name) spy_##name __asm__("__wrap_" #name)

WRAP(calloc);
WRAP(malloc);
WRAP(realloc);
WRAP(free);
WRAP(PMPI_Comm_split);
WRAP(PMPI_Comm_free);
WRAP(PMPI_Isend);
WRAP(roundel_dropin_count);

static bool blows(void)
{
    return spy_fuse > 0 && --spy_fuse == 0;
}

static void *counted(void *block)
{
    spy_blocks += block != NULL;
    return block;
}

void *spy_calloc(size_t count, size_t size)
{
    return blows() ? NULL : counted(real_calloc(count, size));
}

void *spy_malloc(size_t size)
{
    return blows() ? NULL : counted(real_malloc(size));
}

void *spy_realloc(void *block, size_t size)
{
    return !block ? spy_malloc(size) : blows() ? NULL : real_realloc(block, size);
}

void spy_free(void *block)
{
    spy_blocks -= block != NULL;
    real_free(block);
}

int spy_PMPI_Comm_split(MPI_Comm comm, int color, int key, MPI_Comm *part)
{
    spy_communicators++;
    return real_PMPI_Comm_split(comm, color, key, part);
}

int spy_PMPI_Comm_free(MPI_Comm *comm)
{
    spy_communicators--;
    return real_PMPI_Comm_free(comm);
}

int spy_PMPI_Isend(const void *data, int count, MPI_Datatype type, int peer, int tag, MPI_Comm comm,
                   MPI_Request *request)
{
    spy_peers |= (uint64_t)1 << peer;
    return real_PMPI_Isend(data, count, type, peer, tag, comm, request);
}

void spy_roundel_dropin_count(roundel_call call, roundel_route route)
{
    spy_route = route;
    real_roundel_dropin_count(call, route);
}
