/* The calls that the drop-in takes over. */
#include "mpi/dropin/dropin.h"

ROUNDEL_EXPORT int MPI_Init(int *argc, char ***argv)
{
    const int code = PMPI_Init(argc, argv);
    if (code == MPI_SUCCESS)
        roundel_dropin_start();
    return code;
}

ROUNDEL_EXPORT int MPI_Init_thread(int *argc, char ***argv, int required, int *provided)
{
    const int code = PMPI_Init_thread(argc, argv, required, provided);
    if (code == MPI_SUCCESS)
        roundel_dropin_start();
    return code;
}

static int counted(int code, roundel_call call, const roundel_comm *handle)
{
    roundel_dropin_count(call, roundel_comm_route(handle));
    return code;
}

ROUNDEL_EXPORT int MPI_Allgather(const void *sendbuf, int sendcount, MPI_Datatype sendtype,
                                 void *recvbuf, int recvcount, MPI_Datatype recvtype, MPI_Comm comm)
{
    roundel_comm *handle = roundel_dropin_handle(comm, ROUNDEL_CALL_ALLGATHER);
    if (!handle)
        return PMPI_Allgather(sendbuf, sendcount, sendtype, recvbuf, recvcount, recvtype, comm);
    return counted(
        roundel_allgather(sendbuf, sendcount, sendtype, recvbuf, recvcount, recvtype, handle),
        ROUNDEL_CALL_ALLGATHER, handle);
}

ROUNDEL_EXPORT int MPI_Allreduce(const void *sendbuf, void *recvbuf, int count,
                                 MPI_Datatype datatype, MPI_Op op, MPI_Comm comm)
{
    roundel_comm *handle = roundel_dropin_handle(comm, ROUNDEL_CALL_ALLREDUCE);
    if (!handle)
        return PMPI_Allreduce(sendbuf, recvbuf, count, datatype, op, comm);
    return counted(roundel_allreduce(sendbuf, recvbuf, count, datatype, op, handle),
                   ROUNDEL_CALL_ALLREDUCE, handle);
}

ROUNDEL_EXPORT int MPI_Reduce_scatter_block(const void *sendbuf, void *recvbuf, int recvcount,
                                            MPI_Datatype datatype, MPI_Op op, MPI_Comm comm)
{
    roundel_comm *handle = roundel_dropin_handle(comm, ROUNDEL_CALL_REDUCE_SCATTER_BLOCK);
    if (!handle)
        return PMPI_Reduce_scatter_block(sendbuf, recvbuf, recvcount, datatype, op, comm);
    return counted(roundel_reduce_scatter_block(sendbuf, recvbuf, recvcount, datatype, op, handle),
                   ROUNDEL_CALL_REDUCE_SCATTER_BLOCK, handle);
}

ROUNDEL_EXPORT int MPI_Reduce_scatter(const void *sendbuf, void *recvbuf, const int recvcounts[],
                                      MPI_Datatype datatype, MPI_Op op, MPI_Comm comm)
{
    roundel_comm *handle = roundel_dropin_handle(comm, ROUNDEL_CALL_REDUCE_SCATTER);
    if (!handle)
        return PMPI_Reduce_scatter(sendbuf, recvbuf, recvcounts, datatype, op, comm);
    return counted(roundel_reduce_scatter(sendbuf, recvbuf, recvcounts, datatype, op, handle),
                   ROUNDEL_CALL_REDUCE_SCATTER, handle);
}
