/* Showing every rank every block, with no more room than the schedule's places: see steps.h. */
#include "base/arithmetic.h"
#include "base/array.h"
#include "mpi/comm.h"

#include <inttypes.h>
#include <roundel/plan.h>

#define MOST_BLOCK ((uint64_t)64 << 30)

enum {
    MOST_PIECES = 64, /* of a block */
    FIRST_UNUSED_TAG = ROUNDEL_MOST_PORTS,
};

typedef struct {
    char *data;
    size_t size;
    uint32_t unseen; /* the node whose block it is, until the visitor has seen it */
} buffer;

typedef struct {
    const roundel_comm *comm;
    roundel_visitor *visitor;
    void *context;
    unsigned ports;
    size_t piece, pieces; /* every block travels in as many pieces, so some may be empty */
    buffer own;
    buffer *places, *arriving;
    MPI_Request *requests;
} tour;

/* Walks the steps once, which counts the slots and leaves nothing to allocate on later walks. */
static roundel_status rehearse(roundel_comm *comm, roundel_error *error)
{
    if (!comm->tour)
        ROUNDEL_TRY(roundel_plan(comm->fabric, NULL, &comm->tour, error));
    if (!comm->tour_steps)
        ROUNDEL_TRY(roundel_steps_create(comm->tour, comm->node, &comm->tour_steps, error));
    roundel_steps_rewind(comm->tour_steps);
    roundel_step step;
    for (uint32_t left = roundel_schedule_outline(comm->tour).rounds; left > 0; left--)
        ROUNDEL_TRY(roundel_steps_next(comm->tour_steps, &step, error));
    return ROUNDEL_OK;
}

static roundel_status plan_tour(roundel_comm *comm, roundel_error *error)
{
    if (comm->tour_places > 0)
        return ROUNDEL_OK;
    ROUNDEL_TRY(roundel_comm_connect(comm, error));
    ROUNDEL_TRY(roundel_agree(comm->channel, rehearse(comm, error), 0, error));
    int slots = (int)roundel_steps_slots(comm->tour_steps);
    ROUNDEL_TRY(roundel_mpi_status(
        PMPI_Allreduce(MPI_IN_PLACE, &slots, 1, MPI_INT, MPI_MAX, comm->channel), error));
    comm->tour_places = comm->fabric->most_ports + (uint32_t)slots;
    return ROUNDEL_OK;
}

/* Lays out the scratch: the requests, the buffers, and then their data. */
static roundel_status make_room(roundel_comm *comm, tour *it, size_t largest, roundel_error *error)
{
    const size_t piece = roundel_model_grain(&comm->tuning.measured, comm->fabric).piece;
    it->pieces = ROUNDEL_MIN(roundel_ceil_div(ROUNDEL_MAX(largest, 1), piece), MOST_PIECES);
    it->piece = roundel_ceil_div(largest, it->pieces);
    const size_t ports = comm->fabric->most_ports, buffers = comm->tour_places + ports;
    const size_t room = roundel_padded(it->piece * it->pieces);
    const size_t requests_end = roundel_padded(2 * ports * MOST_PIECES * sizeof(MPI_Request));
    const size_t buffers_end = requests_end + roundel_padded(buffers * sizeof(buffer));
    ROUNDEL_TRY(roundel_comm_reserve(comm, buffers_end + buffers * room, error));

    it->requests = (void *)comm->scratch;
    it->places = (void *)(comm->scratch + requests_end);
    it->arriving = it->places + comm->tour_places;
    for (size_t i = 0; i < buffers; i++)
        it->places[i] = (buffer){comm->scratch + buffers_end + i * room, 0, ROUNDEL_NO_NODE};
    return ROUNDEL_OK;
}

static int post_round(const tour *it, const roundel_step *step)
{
    const roundel_comm *comm = it->comm;
    MPI_Request *request = it->requests;
    for (size_t k = 0; k < it->pieces; k++)
        for (const roundel_move *in = step->receives; in < step->receives + step->receive_count;
             in++)
            ROUNDEL_TRY_MPI(PMPI_Irecv(it->arriving[in->port].data + k * it->piece, (int)it->piece,
                                       MPI_BYTE, roundel_rank_at(comm->rank_at, in->transfer.src),
                                       in->transfer.port, comm->channel, request++));
    for (size_t k = 0; k < it->pieces; k++)
        for (size_t i = 0; i < step->send_count; i++) {
            const roundel_transfer *out = &step->sends[i].transfer;
            const buffer *from =
                out->packet == comm->node ? &it->own : &it->places[step->sends[i].place];
            const size_t start = ROUNDEL_MIN(k * it->piece, from->size);
            ROUNDEL_TRY_MPI(PMPI_Isend(
                from->data + start, (int)ROUNDEL_MIN(it->piece, from->size - start), MPI_BYTE,
                roundel_rank_at(comm->rank_at, out->dst), out->port, comm->channel, request++));
        }
    return MPI_SUCCESS;
}

static void show(const tour *it, buffer *block)
{
    if (block->unseen == ROUNDEL_NO_NODE)
        return;
    /* Most MPIs move data only while they are being called. */
    int found;
    PMPI_Iprobe(MPI_ANY_SOURCE, FIRST_UNUSED_TAG, it->comm->channel, &found, MPI_STATUS_IGNORE);
    it->visitor(it->context, roundel_rank_at(it->comm->rank_at, block->unseen), block->data,
                block->size);
    block->unseen = ROUNDEL_NO_NODE;
}

static void show_newest(tour *it)
{
    show(it, &it->own);
    for (unsigned port = 0; port < it->ports; port++)
        show(it, &it->places[port]);
}

static int await_round(const tour *it, const roundel_step *step)
{
    MPI_Request *request = it->requests;
    for (size_t k = 0; k < it->pieces; k++)
        for (size_t i = 0; i < step->receive_count; i++) {
            buffer *to = &it->arriving[step->receives[i].port];
            MPI_Status status;
            int size;
            ROUNDEL_TRY_MPI(PMPI_Wait(request++, &status));
            PMPI_Get_count(&status, MPI_BYTE, &size);
            to->size = (k > 0 ? to->size : 0) + (size_t)size;
            to->unseen = step->receives[i].transfer.packet;
        }
    for (size_t left = it->pieces * step->send_count; left > 0; left--)
        ROUNDEL_TRY_MPI(PMPI_Wait(request++, MPI_STATUS_IGNORE));
    return MPI_SUCCESS;
}

static void swap(buffer *a, buffer *b)
{
    const buffer was = *a;
    *a = *b;
    *b = was;
}

/* Blocks change places without being copied. The rank's own stays where the caller has it. */
static void end_round(const tour *it, const roundel_step *step)
{
    for (size_t i = 0; i < step->keep_count; i++)
        if (step->keeps[i].place != ROUNDEL_OWN)
            swap(&it->places[it->ports + step->keeps[i].slot], &it->places[step->keeps[i].place]);
    for (unsigned port = 0; port < it->ports; port++)
        swap(&it->places[port], &it->arriving[port]);
}

static roundel_status travel(tour *it, roundel_error *error)
{
    roundel_steps_rewind(it->comm->tour_steps);
    for (uint32_t left = roundel_schedule_outline(it->comm->tour).rounds; left > 0; left--) {
        roundel_step step;
        ROUNDEL_TRY(roundel_steps_next(it->comm->tour_steps, &step, error));
        ROUNDEL_TRY(roundel_mpi_status(post_round(it, &step), error));
        show_newest(it);
        ROUNDEL_TRY(roundel_mpi_status(await_round(it, &step), error));
        end_round(it, &step);
    }
    show_newest(it);
    return ROUNDEL_OK;
}

roundel_status roundel_visit(const void *block, size_t size, roundel_visitor *visitor,
                             void *context, roundel_comm *comm, roundel_error *error)
{
    static const max_align_t nothing;
    ROUNDEL_TRY(plan_tour(comm, error));
    int64_t most[] = {(int64_t)ROUNDEL_MIN(size, INT64_MAX), !visitor || (!block && size > 0)};
    ROUNDEL_TRY(roundel_mpi_status(
        PMPI_Allreduce(MPI_IN_PLACE, most, 2, MPI_INT64_T, MPI_MAX, comm->channel), error));
    if (most[1] || !visitor)
        return roundel_fail(error, ROUNDEL_BAD_INPUT, "a rank gave no visitor, or no block");
    if ((uint64_t)most[0] > MOST_BLOCK)
        return roundel_fail(error, ROUNDEL_TOO_LARGE,
                            "a block of %" PRId64 " bytes passes the limit of 64 GiB", most[0]);

    tour it = {comm, visitor, context, roundel_fabric_ports(comm->fabric, comm->node),
               .own = {(char *)(block ? block : &nothing), size, comm->node}};
    ROUNDEL_TRY(make_room(comm, &it, (size_t)most[0], error));
    comm->route = ROUNDEL_BY_BUFFERS;
    return travel(&it, error);
}
