/* All-gather. Ranks may describe the same data with different types, so only its size in bytes may
 * decide the route, and what travels is the packed bytes. */
#include "mpi/comm.h"
#include "mpi/datatype.h"

#include <limits.h>
#include <stdlib.h>
#include <string.h>

/* One rank's block, as the caller describes it. */
typedef struct {
    void *address;
    int count;
    MPI_Datatype type;
} view;

static view nth_block(view first, size_t index)
{
    MPI_Aint start, extent, address;
    PMPI_Type_get_extent(first.type, &start, &extent);
    /* In integers, since the first may be MPI_BOTTOM. */
    address = (MPI_Aint)first.address + (MPI_Aint)index * first.count * extent;
    first.address = (void *)address; /* NOLINT(performance-no-int-to-ptr) */
    return first;
}

/* A message to itself, which unlike MPI_Pack takes MPI_BOTTOM in every MPI. */
static int convert(const roundel_comm *comm, view from, view to)
{
    return PMPI_Sendrecv(from.address, from.count, from.type, comm->rank, 0, to.address, to.count,
                         to.type, comm->rank, 0, comm->channel, MPI_STATUS_IGNORE);
}

static view packed_block(const roundel_mpi_job *job, size_t index)
{
    return (view){job->output + index * job->count, (int)job->count, MPI_PACKED};
}

static int place_own(const roundel_comm *comm, const roundel_mpi_job *job, view own)
{
    const view home = packed_block(job, (size_t)comm->rank);
    if (roundel_type_bytes(own.type, own.count) != home.count)
        return MPI_ERR_COUNT;
    if (!roundel_type_is_plain(own.type))
        return convert(comm, own, home);
    if (own.address != home.address)
        memmove(home.address, own.address, job->count);
    return MPI_SUCCESS;
}

static int serve(roundel_comm *comm, roundel_mpi_job *job, view own, view first)
{
    const bool plain = roundel_type_is_plain(first.type);
    job->output = plain ? first.address : malloc(job->total);
    job->spoiled = !job->output || place_own(comm, job, own) != MPI_SUCCESS;
    int code = roundel_execute(job);
    if (plain)
        return code;
    for (size_t i = 0; code == MPI_SUCCESS && !job->spoiled && i < comm->fabric->nodes; i++)
        code = convert(comm, packed_block(job, i), nth_block(first, i));
    free(job->output);
    return code;
}

int roundel_allgather(const void *sendbuf, int sendcount, MPI_Datatype sendtype, void *recvbuf,
                      int recvcount, MPI_Datatype recvtype, roundel_comm *comm)
{
    const int64_t bytes = roundel_type_bytes(recvtype, recvcount);
    roundel_mpi_job job = {
        .count = (size_t)bytes, .total = (size_t)bytes * comm->fabric->nodes, .element = 1};
    comm->route = bytes < 0 || recvbuf == MPI_IN_PLACE ? ROUNDEL_PASSED_ARGUMENTS
                  : bytes > INT_MAX                    ? ROUNDEL_PASSED_LARGE
                                    : roundel_comm_prepare(comm, ROUNDEL_ALLGATHER, &job);
    if (roundel_route_is_served(comm->route)) {
        const view first = {recvbuf, recvcount, recvtype};
        const view own = sendbuf == MPI_IN_PLACE ? nth_block(first, (size_t)comm->rank)
                                                 : (view){(void *)sendbuf, sendcount, sendtype};
        const int code = serve(comm, &job, own, first);
        if (code != MPI_SUCCESS || !job.spoiled)
            return roundel_comm_raise(comm, code);
        comm->route = ROUNDEL_PASSED_RESOURCES;
    }
    return PMPI_Allgather(sendbuf, sendcount, sendtype, recvbuf, recvcount, recvtype, comm->parent);
}
