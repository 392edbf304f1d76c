/* MPI's collectives on a fabric's own links: libroundel-mpi.
 *
 * Every call but the two that only read a handle is collective, and the rules are MPI's: all ranks
 * make the same calls in the same order, and threads may work at once on different communicators.
 * Buffers are in the host's memory. */
#ifndef ROUNDEL_MPI_H
#define ROUNDEL_MPI_H

#include <mpi.h>
#include <roundel/base.h>

/* A communicator, and the fabric that its ranks sit on. */
typedef struct roundel_comm roundel_comm;

/* Each is NULL or empty for its default, and says the same on every rank. */
typedef struct {
    const char *down;   /* what has failed, as for roundel_fabric_parse */
    const char *map;    /* a table with the columns rank and node; else rank k is on node k */
    const char *model;  /* such as "latency=1us,bandwidth=25GB/s,overhead=0.5us"; else measured */
    const char *method; /* "auto" lets the model pick; or "latency", "buffers" or "mpi" */
} roundel_comm_options;

/* Makes a handle. `fabric` is as for roundel_fabric_parse, and has a node for every rank. `options`
 * may be NULL. `parent` must outlive the handle, and no message of roundel's is ever seen on it.
 * If any rank fails, all fail with that rank's status and message. */
ROUNDEL_API roundel_status roundel_comm_create(MPI_Comm parent, const char *fabric,
                                               const roundel_comm_options *options,
                                               roundel_comm **comm, roundel_error *error);

/* Accepts NULL. */
ROUNDEL_API void roundel_comm_free(roundel_comm *comm);

/* These take the arguments of MPI's calls of the same names, and do all that those do: a call that
 * roundel cannot serve, or would not speed up, goes to the MPI's own, on all ranks alike. They
 * return MPI's error codes, through the parent's error handler.
 *
 * The order of a sum that roundel serves depends only on the fabric, the options and the count, so
 * floating-point results are the same bits on every rank and in every run. */
ROUNDEL_API int roundel_allgather(const void *sendbuf, int sendcount, MPI_Datatype sendtype,
                                  void *recvbuf, int recvcount, MPI_Datatype recvtype,
                                  roundel_comm *comm);
ROUNDEL_API int roundel_reduce_scatter_block(const void *sendbuf, void *recvbuf, int recvcount,
                                             MPI_Datatype type, MPI_Op op, roundel_comm *comm);
ROUNDEL_API int roundel_reduce_scatter(const void *sendbuf, void *recvbuf, const int recvcounts[],
                                       MPI_Datatype type, MPI_Op op, roundel_comm *comm);
ROUNDEL_API int roundel_allreduce(const void *sendbuf, void *recvbuf, int count, MPI_Datatype type,
                                  MPI_Op op, roundel_comm *comm);

/* Is shown the block of rank `source`, which is aligned for any type and lasts until it returns.
 * It must not call roundel with the same handle. */
typedef void roundel_visitor(void *context, int source, const void *block, size_t size);

/* Shows every rank every rank's block once, its own first, in an order that is the same in every
 * run. Blocks may differ in size, from 0 to 64 GiB. The next transfers are under way while the
 * visitor runs. A rank holds two blocks a port and the schedule's buffers, each as large as the
 * largest, however many ranks there are. If any rank lacks the memory, all fail before any visit.
 */
ROUNDEL_API roundel_status roundel_visit(const void *block, size_t size, roundel_visitor *visitor,
                                         void *context, roundel_comm *comm, roundel_error *error);

/* How a call was run. All but the first two went to the MPI's own. */
#define ROUNDEL_ROUTES(X)                                                                 \
    X(ROUNDEL_BY_LATENCY, "the latency schedule")                                         \
    X(ROUNDEL_BY_BUFFERS, "the fewest-buffers schedule")                                  \
    X(ROUNDEL_PASSED_SMALL, "too small to gain")                                          \
    X(ROUNDEL_PASSED_ASKED, "the method is mpi")                                          \
    X(ROUNDEL_PASSED_LARGE, "a block above 2 GiB, or an element above 1 MiB")             \
    X(ROUNDEL_PASSED_TYPE, "a reduction's type has gaps, or differs between ranks")       \
    X(ROUNDEL_PASSED_OPERATION, "the operation is not commutative")                       \
    X(ROUNDEL_PASSED_ARGUMENTS, "an argument is not valid")                               \
    X(ROUNDEL_PASSED_RESOURCES, "a rank lacked the memory, a communicator or a schedule") \
    X(ROUNDEL_PASSED_COUNTS, "the ranks' counts differ")                                  \
    X(ROUNDEL_PASSED_INTERCOMM, "an intercommunicator")                                   \
    X(ROUNDEL_PASSED_SHAPE, "the ranks are not the fabric, nor a row, column or plane of it")

typedef enum {
#define ROUNDEL_ROUTE_NAME(name, text) name,
    ROUNDEL_ROUTES(ROUNDEL_ROUTE_NAME)
#undef ROUNDEL_ROUTE_NAME
} roundel_route;

/* How the last call on the handle was run. */
ROUNDEL_API roundel_route roundel_comm_route(const roundel_comm *comm);

/* A few words on a route. */
ROUNDEL_API const char *roundel_route_text(roundel_route route);

#endif
