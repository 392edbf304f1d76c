/* The inside of a handle. Whatever in it decides how a call is run is the same on all ranks. */
#ifndef ROUNDEL_MPI_COMM_H
#define ROUNDEL_MPI_COMM_H

#include "fabric/fabric.h"
#include "mpi/agree.h"
#include "mpi/execute.h"
#include "mpi/model.h"

#include <stdatomic.h>

typedef enum {
    ROUNDEL_METHOD_LATENCY = ROUNDEL_BY_LATENCY,
    ROUNDEL_METHOD_BUFFERS = ROUNDEL_BY_BUFFERS,
    ROUNDEL_METHOD_MPI,
    ROUNDEL_METHOD_AUTO,
} roundel_method;

typedef struct {
    roundel_method method;

    /* The options' model, and the same as measured if they gave none. Only the first may pick how a
     * reduction is run: a timing must not decide the order of a sum. */
    roundel_model stated, measured;
} roundel_tuning;

/* A schedule that a call may take. It is planned when it first looks like the best. */
typedef struct {
    enum {
        ROUNDEL_UNPLANNED,
        ROUNDEL_PLANNED,
        ROUNDEL_UNPLANNABLE,
    } state;
    roundel_effort effort;
    roundel_program program;
} roundel_contender;

struct roundel_comm {
    MPI_Comm parent;
    int rank;
    const roundel_fabric *fabric;
    roundel_fabric *own_fabric; /* NULL if it is borrowed */
    uint32_t node;
    int *rank_at; /* by node; NULL if rank k is on node k */
    roundel_tuning tuning;
    roundel_route route;

    /* The parent's ranks again, for roundel's messages alone; made when first needed. An MPI has
     * only so many communicators, so handles may share a count of those they may still make. */
    MPI_Comm channel;
    atomic_int *channels_left;

    roundel_contender candidates[ROUNDEL_ALLREDUCE + 1][ROUNDEL_METHOD_BUFFERS + 1];
    char *scratch;
    size_t scratch_size;

    /* For roundel_visit; made when first needed. */
    roundel_schedule *tour;
    roundel_steps *tour_steps;
    uint32_t tour_places; /* the most of any node, or 0 until the ranks have agreed */
};

/* A handle with no fabric yet. Not collective. */
roundel_status roundel_comm_draft(MPI_Comm parent, roundel_comm **comm, roundel_error *error);

/* Collective over `parent`, whose ranks must all be in `outer`. It fails with ROUNDEL_BAD_INPUT
 * unless they are all of its fabric, or a row, column or plane that is in one piece. The handle
 * borrows from `outer`, of which it reads only what never changes. */
roundel_status roundel_comm_create_within(const roundel_comm *outer, MPI_Comm parent,
                                          roundel_comm **comm, roundel_error *error);

/* Reads a table of ranks and nodes into `rank_at` and `node`. Not collective. */
roundel_status roundel_comm_read_map(roundel_comm *comm, const char *path, roundel_error *error);

/* These are collective, and fail on all ranks or on none. */
roundel_status roundel_comm_connect(roundel_comm *comm, roundel_error *error);
roundel_status roundel_comm_reserve(roundel_comm *comm, size_t scratch_size, roundel_error *error);
roundel_status roundel_comm_measure(roundel_comm *comm, roundel_model *model, roundel_error *error);

/* Collective. Picks the route for a job of which `count`, `total` and `element` are set, and if
 * that is a schedule, gets the job ready to run. */
roundel_route roundel_comm_prepare(roundel_comm *comm, roundel_collective collective,
                                   roundel_mpi_job *job);

/* The route that looks best for blocks of that many bytes, before any more planning. Not
 * collective. */
roundel_route roundel_comm_favourite(const roundel_comm *comm, roundel_collective collective,
                                     double block);

/* Collective. Runs a reduction, sets `*code` and returns true, unless it is to be passed on. */
bool roundel_comm_reduce(roundel_collective collective, const void *sendbuf, void *recvbuf,
                         int64_t count, MPI_Datatype type, MPI_Op op, roundel_comm *comm,
                         int *code);

static inline bool roundel_route_is_served(roundel_route route)
{
    return route == ROUNDEL_BY_LATENCY || route == ROUNDEL_BY_BUFFERS;
}

/* Hands an error to the parent's handler, and returns it. */
static inline int roundel_comm_raise(const roundel_comm *comm, int code)
{
    if (code != MPI_SUCCESS)
        PMPI_Comm_call_errhandler(comm->parent, code);
    return code;
}

#endif
