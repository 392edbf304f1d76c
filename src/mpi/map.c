/* The table that places ranks on nodes. */
#include "base/array.h"
#include "base/number.h"
#include "base/table.h"
#include "mpi/comm.h"

#include <string.h>

typedef struct {
    roundel_comm *comm;
    bool *placed; /* by rank */
} placement;

static roundel_status place_rank(void *context, const roundel_row *row, roundel_error *error)
{
    const placement *so_far = context;
    roundel_comm *comm = so_far->comm;
    uint32_t rank, node;
    ROUNDEL_TRY(
        roundel_number_parse32(row->cells[0], "rank", 0, comm->fabric->nodes - 1, &rank, error));
    ROUNDEL_TRY(roundel_fabric_find(comm->fabric, row->cells[1], &node, error));
    if (so_far->placed[rank])
        return roundel_fail(error, ROUNDEL_BAD_INPUT, "rank %u is placed twice", rank);
    if (comm->rank_at[node] >= 0)
        return roundel_fail(error, ROUNDEL_BAD_INPUT, "node %.80s has rank %d already",
                            row->cells[1], comm->rank_at[node]);
    so_far->placed[rank] = true;
    comm->rank_at[node] = (int)rank;
    if ((int)rank == comm->rank)
        comm->node = node;
    return ROUNDEL_OK;
}

roundel_status roundel_comm_read_map(roundel_comm *comm, const char *path, roundel_error *error)
{
    const uint32_t nodes = comm->fabric->nodes;
    placement so_far = {.comm = comm};
    ROUNDEL_TRY(ROUNDEL_ALLOCATE(comm->rank_at, nodes, error));
    ROUNDEL_TRY(ROUNDEL_ALLOCATE(so_far.placed, nodes, error));
    memset(comm->rank_at, 0xff, nodes * sizeof *comm->rank_at);
    const roundel_table table = {.columns = {"rank", "node"},
                                 .required = 2,
                                 .header_optional = true,
                                 .take = place_rank,
                                 .context = &so_far};
    roundel_status status = roundel_table_read(&table, path, error);
    for (uint32_t rank = 0; status == ROUNDEL_OK && rank < nodes; rank++)
        if (!so_far.placed[rank])
            status =
                roundel_fail(error, ROUNDEL_BAD_INPUT, "%.200s: rank %u has no node", path, rank);
    free(so_far.placed);
    return status;
}
