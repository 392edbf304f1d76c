/* Measuring the model's figures, from three kinds of round in which all links are used at once. */
#include "base/arithmetic.h"
#include "base/array.h"
#include "mpi/comm.h"

enum {
    BURST = 3,            /* messages a link, in the round that shows their overhead */
    LONG_SIZE = 32 << 10, /* bytes, in the round that shows the bandwidth */
    ROUNDS = 3,
    TRIALS = 4,
};

typedef struct {
    int messages, size;
} round_kind;

enum {
    SHORT,
    MANY,
    LONG,
    KINDS,
};

static const round_kind kinds[KINDS] = {
    [SHORT] = {1, 1}, [MANY] = {BURST, 1}, [LONG] = {1, LONG_SIZE}};

/* The scratch holds the requests, then what all ports send, then what each receives. */
static size_t requests_size(const roundel_comm *comm)
{
    return roundel_padded(sizeof(MPI_Request) * 2 * BURST * comm->fabric->most_ports);
}

static int exchange(const roundel_comm *comm, round_kind kind)
{
    MPI_Request *requests = (void *)comm->scratch;
    char *data = comm->scratch + requests_size(comm);
    int posted = 0;
    for (int sending = 0; sending <= 1; sending++)
        for (unsigned port = 0; port < roundel_fabric_ports(comm->fabric, comm->node); port++) {
            const roundel_link link = roundel_fabric_link(comm->fabric, comm->node, port);
            for (int i = 0; link.node != ROUNDEL_NO_NODE && i < kind.messages; i++) {
                const int peer = roundel_rank_at(comm->rank_at, link.node);
                char *room = data + (port + 1) * LONG_SIZE + i * kind.size;
                MPI_Request *request = &requests[posted++];
                ROUNDEL_TRY_MPI(sending ? PMPI_Isend(data, kind.size, MPI_BYTE, peer, (int)port,
                                                     comm->channel, request)
                                        : PMPI_Irecv(room, kind.size, MPI_BYTE, peer,
                                                     (int)link.port, comm->channel, request));
            }
        }
    for (int i = 0; i < posted; i++)
        ROUNDEL_TRY_MPI(PMPI_Wait(&requests[i], MPI_STATUS_IGNORE));
    return MPI_SUCCESS;
}

/* Seconds a round. A first short one brings the neighbours into step. */
static int time_rounds(const roundel_comm *comm, round_kind kind, double *seconds)
{
    ROUNDEL_TRY_MPI(exchange(comm, kinds[SHORT]));
    const double start = PMPI_Wtime();
    for (int i = 0; i < ROUNDS; i++)
        ROUNDEL_TRY_MPI(exchange(comm, kind));
    *seconds = (PMPI_Wtime() - start) / ROUNDS;
    return MPI_SUCCESS;
}

/* Making connections, being interrupted and waiting for a late rank only ever add time, so the
 * least of all trials on all ranks is the nearest to the truth. */
static int time_kinds(const roundel_comm *comm, double least[KINDS])
{
    for (int trial = 0; trial < TRIALS; trial++)
        for (int k = 0; k < KINDS; k++) {
            double seconds;
            ROUNDEL_TRY_MPI(time_rounds(comm, kinds[k], &seconds));
            least[k] = trial == 0 ? seconds : ROUNDEL_MIN(least[k], seconds);
        }
    return PMPI_Allreduce(MPI_IN_PLACE, least, KINDS, MPI_DOUBLE, MPI_MIN, comm->channel);
}

roundel_status roundel_comm_measure(roundel_comm *comm, roundel_model *model, roundel_error *error)
{
    const roundel_fabric *fabric = comm->fabric;
    if (fabric->nodes == 1)
        return ROUNDEL_OK;
    ROUNDEL_TRY(roundel_comm_connect(comm, error));
    ROUNDEL_TRY(roundel_comm_reserve(
        comm, requests_size(comm) + (fabric->most_ports + 1U) * LONG_SIZE, error));
    double seconds[KINDS] = {0};
    ROUNDEL_TRY(roundel_mpi_status(time_kinds(comm, seconds), error));

    const double links = (double)fabric->link_count / fabric->nodes;
    const double sending = ROUNDEL_MAX(seconds[MANY] - seconds[SHORT], 0) / (BURST - 1);
    model->overhead = ROUNDEL_MIN(sending, seconds[SHORT]) / links;
    model->latency = ROUNDEL_MAX(seconds[SHORT] - sending, 0);
    if (seconds[LONG] > seconds[SHORT])
        model->bandwidth = LONG_SIZE / (seconds[LONG] - seconds[SHORT]);
    return ROUNDEL_OK;
}
