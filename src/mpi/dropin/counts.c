/* MPI 4's forms of the calls, whose counts are MPI_Count. They match the plain forms on other
 * ranks, so they must come to the same decisions. */
#include "mpi/comm.h"
#include "mpi/dropin/dropin.h"

#include <limits.h>

#if MPI_VERSION >= 4

static bool fits(MPI_Count count)
{
    return count >= 0 && count <= INT_MAX;
}

/* A count that does not fit makes a block that the other ranks pass on too. */
ROUNDEL_EXPORT int MPI_Allgather_c(const void *sendbuf, MPI_Count sendcount, MPI_Datatype sendtype,
                                   void *recvbuf, MPI_Count recvcount, MPI_Datatype recvtype,
                                   MPI_Comm comm)
{
    if (fits(recvcount) && (sendbuf == MPI_IN_PLACE || fits(sendcount)))
        return MPI_Allgather(sendbuf, (int)sendcount, sendtype, recvbuf, (int)recvcount, recvtype,
                             comm);
    if (roundel_dropin_handle(comm, ROUNDEL_CALL_ALLGATHER))
        roundel_dropin_count(ROUNDEL_CALL_ALLGATHER, ROUNDEL_PASSED_LARGE);
    return PMPI_Allgather_c(sendbuf, sendcount, sendtype, recvbuf, recvcount, recvtype, comm);
}

static bool reduces(roundel_call call, const void *sendbuf, void *recvbuf, MPI_Count count,
                    MPI_Datatype type, MPI_Op op, roundel_comm *handle, int *code)
{
    if (!handle)
        return false;
    const bool served = roundel_comm_reduce(call == ROUNDEL_CALL_ALLREDUCE ? ROUNDEL_ALLREDUCE
                                                                           : ROUNDEL_REDUCE_SCATTER,
                                            sendbuf, recvbuf, count, type, op, handle, code);
    roundel_dropin_count(call, handle->route);
    return served;
}

ROUNDEL_EXPORT int MPI_Allreduce_c(const void *sendbuf, void *recvbuf, MPI_Count count,
                                   MPI_Datatype datatype, MPI_Op op, MPI_Comm comm)
{
    const roundel_call call = ROUNDEL_CALL_ALLREDUCE;
    int code;
    if (reduces(call, sendbuf, recvbuf, count, datatype, op, roundel_dropin_handle(comm, call),
                &code))
        return code;
    return PMPI_Allreduce_c(sendbuf, recvbuf, count, datatype, op, comm);
}

ROUNDEL_EXPORT int MPI_Reduce_scatter_block_c(const void *sendbuf, void *recvbuf,
                                              MPI_Count recvcount, MPI_Datatype datatype, MPI_Op op,
                                              MPI_Comm comm)
{
    const roundel_call call = ROUNDEL_CALL_REDUCE_SCATTER_BLOCK;
    int code;
    if (reduces(call, sendbuf, recvbuf, recvcount, datatype, op, roundel_dropin_handle(comm, call),
                &code))
        return code;
    return PMPI_Reduce_scatter_block_c(sendbuf, recvbuf, recvcount, datatype, op, comm);
}

ROUNDEL_EXPORT int MPI_Reduce_scatter_c(const void *sendbuf, void *recvbuf,
                                        const MPI_Count recvcounts[], MPI_Datatype datatype,
                                        MPI_Op op, MPI_Comm comm)
{
    const roundel_call call = ROUNDEL_CALL_REDUCE_SCATTER;
    roundel_comm *handle = roundel_dropin_handle(comm, call);
    bool equal = recvcounts != NULL;
    for (uint32_t rank = 1; handle && equal && rank < handle->fabric->nodes; rank++)
        equal = recvcounts[rank] == recvcounts[0];
    if (handle && !equal)
        roundel_dropin_count(call, ROUNDEL_PASSED_COUNTS);
    int code;
    if (equal && reduces(call, sendbuf, recvbuf, recvcounts[0], datatype, op, handle, &code))
        return code;
    return PMPI_Reduce_scatter_c(sendbuf, recvbuf, recvcounts, datatype, op, comm);
}

#endif
