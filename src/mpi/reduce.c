/* Reduce-scatter and all-reduce. */
#include "base/arithmetic.h"
#include "base/array.h"
#include "mpi/comm.h"
#include "mpi/datatype.h"

#include <limits.h>

enum {
    MOST_ELEMENT = 1 << 20
};

static bool is_predefined(MPI_Op op)
{
    const MPI_Op predefined[] = {MPI_SUM, MPI_MAX,  MPI_MIN, MPI_PROD, MPI_LAND,   MPI_BAND,
                                 MPI_LOR, MPI_LXOR, MPI_BOR, MPI_BXOR, MPI_MAXLOC, MPI_MINLOC};
    for (size_t i = 0; i < ROUNDEL_LENGTH(predefined); i++)
        if (op == predefined[i])
            return true;
    return false;
}

/* What stands in the way on this rank, or else ROUNDEL_BY_LATENCY. */
static roundel_route obstacle(const roundel_mpi_job *job)
{
    int commutes = 0;
    PMPI_Op_commutative(job->op, &commutes);
    if (!commutes)
        return ROUNDEL_PASSED_OPERATION;
    if (!roundel_type_is_plain(job->type) ||
        (is_predefined(job->op) && !roundel_type_is_named(job->type)))
        return ROUNDEL_PASSED_TYPE;
    return job->element > MOST_ELEMENT ? ROUNDEL_PASSED_LARGE : ROUNDEL_BY_LATENCY;
}

/* With an operation of their own, ranks may describe the same data with different types. */
static roundel_route shared_obstacle(const roundel_comm *comm, const roundel_mpi_job *job)
{
    const roundel_route own = obstacle(job);
    if (is_predefined(job->op))
        return own;
    const uint64_t digest = (uint64_t)job->element << 8 | own;
    return roundel_agree(comm->parent, ROUNDEL_OK, digest, NULL) == ROUNDEL_OK
               ? own
               : ROUNDEL_PASSED_TYPE;
}

static roundel_route route_of(roundel_comm *comm, roundel_collective collective, int64_t count,
                              roundel_mpi_job *job)
{
    const int64_t bytes = roundel_type_bytes(job->type, count);
    if (bytes < 0 || job->output == MPI_IN_PLACE || job->op == MPI_OP_NULL ||
        job->op == MPI_REPLACE || job->op == MPI_NO_OP)
        return ROUNDEL_PASSED_ARGUMENTS;
    if (bytes > INT_MAX && !is_predefined(job->op)) /* another rank may count it in bytes */
        return ROUNDEL_PASSED_LARGE;
    const uint32_t nodes = comm->fabric->nodes;
    const size_t vectors = collective == ROUNDEL_REDUCE_SCATTER ? nodes : 1;
    roundel_route route =
        roundel_comm_favourite(comm, collective, (double)((size_t)bytes * vectors) / nodes);
    if (!roundel_route_is_served(route))
        return route;
    job->element = (size_t)(bytes / count);
    job->total = (size_t)count * vectors;
    job->count = roundel_ceil_div(job->total, nodes);
    route = shared_obstacle(comm, job);
    return roundel_route_is_served(route) ? roundel_comm_prepare(comm, collective, job) : route;
}

bool roundel_comm_reduce(roundel_collective collective, const void *sendbuf, void *recvbuf,
                         int64_t count, MPI_Datatype type, MPI_Op op, roundel_comm *comm, int *code)
{
    roundel_mpi_job job = {.input = sendbuf == MPI_IN_PLACE ? recvbuf : sendbuf,
                           .output = recvbuf,
                           .type = type,
                           .op = op};
    comm->route = route_of(comm, collective, count, &job);
    if (!roundel_route_is_served(comm->route))
        return false;
    const bool lacks_buffer = job.spoiled = !job.input || !job.output;
    *code = roundel_execute(&job);
    if (*code == MPI_SUCCESS && job.spoiled)
        *code = lacks_buffer ? MPI_ERR_BUFFER : MPI_ERR_OTHER;
    roundel_comm_raise(comm, *code);
    return true;
}

int roundel_allreduce(const void *sendbuf, void *recvbuf, int count, MPI_Datatype type, MPI_Op op,
                      roundel_comm *comm)
{
    int code;
    if (roundel_comm_reduce(ROUNDEL_ALLREDUCE, sendbuf, recvbuf, count, type, op, comm, &code))
        return code;
    return PMPI_Allreduce(sendbuf, recvbuf, count, type, op, comm->parent);
}

int roundel_reduce_scatter_block(const void *sendbuf, void *recvbuf, int recvcount,
                                 MPI_Datatype type, MPI_Op op, roundel_comm *comm)
{
    int code;
    if (roundel_comm_reduce(ROUNDEL_REDUCE_SCATTER, sendbuf, recvbuf, recvcount, type, op, comm,
                            &code))
        return code;
    return PMPI_Reduce_scatter_block(sendbuf, recvbuf, recvcount, type, op, comm->parent);
}

int roundel_reduce_scatter(const void *sendbuf, void *recvbuf, const int recvcounts[],
                           MPI_Datatype type, MPI_Op op, roundel_comm *comm)
{
    bool equal = recvcounts != NULL;
    for (uint32_t rank = 1; equal && rank < comm->fabric->nodes; rank++)
        equal = recvcounts[rank] == recvcounts[0];
    int code;
    comm->route = ROUNDEL_PASSED_COUNTS;
    if (equal && roundel_comm_reduce(ROUNDEL_REDUCE_SCATTER, sendbuf, recvbuf, recvcounts[0], type,
                                     op, comm, &code))
        return code;
    return PMPI_Reduce_scatter(sendbuf, recvbuf, recvcounts, type, op, comm->parent);
}
