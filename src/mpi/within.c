/* The handle of a communicator whose ranks are some of a larger one's. */
#include "base/array.h"
#include "mpi/comm.h"

#include <stdio.h>
#include <string.h>

/* The part of a grid that some nodes span: whole along some axes, and flat along the others. */
typedef struct {
    const roundel_fabric *whole;
    uint32_t corner; /* the place that has its least coordinates */
    unsigned axis_count, axes[ROUNDEL_MOST_AXES];
    uint32_t sizes[ROUNDEL_MOST_AXES], places;
    unsigned wrapped;
} section;

static section span(const roundel_fabric *whole, const uint32_t *nodes, size_t count)
{
    const uint32_t first = roundel_fabric_place(whole, nodes[0]);
    section part = {.whole = whole, .corner = first, .places = 1};
    for (unsigned k = 0; k < whole->axis_count; k++) {
        const roundel_axis *axis = &whole->axes[k];
        const uint32_t level = roundel_axis_coordinate(axis, first);
        size_t i = 0;
        while (i < count &&
               roundel_axis_coordinate(axis, roundel_fabric_place(whole, nodes[i])) == level)
            i++;
        if (i == count)
            continue;
        part.corner -= level * axis->stride;
        part.axes[part.axis_count] = k;
        part.sizes[part.axis_count++] = axis->size;
        part.places *= axis->size;
        part.wrapped += axis->wraps;
    }
    return part;
}

/* The node of the whole at a place of the section, or ROUNDEL_NO_NODE if it is down. */
static uint32_t node_at(const section *part, uint32_t place)
{
    uint32_t outer = part->corner;
    for (unsigned k = part->axis_count; k-- > 0; place /= part->sizes[k])
        outer += place % part->sizes[k] * part->whole->axes[part->axes[k]].stride;
    return part->whole->node_at ? part->whole->node_at[outer] : outer;
}

/* Lists what is down in the section, in its own terms. A dead node's links may be named too. */
static void list_down(const section *part, const roundel_fabric *intact, char *list)
{
    for (uint32_t place = 0; place < part->places; place++) {
        const uint32_t node = node_at(part, place);
        if (node == ROUNDEL_NO_NODE)
            list += sprintf(list, "%u,", place);
        for (unsigned k = 0; node != ROUNDEL_NO_NODE && k < part->axis_count; k++)
            if (roundel_fabric_link(intact, place, 2 * k).node != ROUNDEL_NO_NODE &&
                roundel_fabric_link(part->whole, node, 2 * part->axes[k]).node == ROUNDEL_NO_NODE)
                list += sprintf(list, "%u:%u,", place, 2 * k);
    }
}

static roundel_status make_section(const section *part, roundel_fabric **fabric,
                                   roundel_error *error)
{
    const roundel_shape shape = part->wrapped == part->axis_count ? ROUNDEL_TORUS
                                : part->wrapped > 0               ? ROUNDEL_CYLINDER
                                                                  : ROUNDEL_MESH;
    ROUNDEL_TRY(roundel_fabric_grid(shape, part->sizes, part->axis_count, fabric, error));
    if (!part->whole->down)
        return ROUNDEL_OK;
    char *down;
    ROUNDEL_TRY(ROUNDEL_ALLOCATE(
        down, (size_t)part->places * part->axis_count * sizeof "99999:99," + 1, error));
    roundel_fabric *intact = *fabric;
    list_down(part, intact, down);
    *fabric = NULL;
    const roundel_status status = roundel_fabric_parse(intact->name, down, fabric, error);
    roundel_fabric_free(intact);
    free(down);
    return status;
}

/* Sets the fabric, and renumbers `nodes` to be its own. */
static roundel_status find_fabric(roundel_comm *comm, const roundel_fabric *whole, uint32_t *nodes,
                                  size_t count, roundel_error *error)
{
    comm->fabric = whole;
    if (count == whole->nodes)
        return ROUNDEL_OK;
    const section part = span(whole, nodes, count);
    size_t up = 0;
    for (uint32_t place = 0; place < part.places; place++)
        up += node_at(&part, place) != ROUNDEL_NO_NODE;
    if (part.axis_count == 0 || up != count)
        return roundel_fail(error, ROUNDEL_BAD_INPUT, "not a row, column or plane");
    ROUNDEL_TRY(make_section(&part, &comm->own_fabric, error));
    comm->fabric = comm->own_fabric;
    for (size_t i = 0; i < count; i++) {
        uint32_t place = 0;
        for (unsigned k = 0; k < part.axis_count; k++)
            place = place * part.sizes[k] +
                    roundel_axis_coordinate(&whole->axes[part.axes[k]],
                                            roundel_fabric_place(whole, nodes[i]));
        nodes[i] = comm->fabric->node_at ? comm->fabric->node_at[place] : place;
    }
    return ROUNDEL_OK;
}

/* Fills `nodes` by rank. Each node's rank in `outer` is known, so the translation runs that way. */
static void find_nodes(const roundel_comm *outer, MPI_Comm inner, int *ranks, uint32_t *nodes)
{
    const uint32_t count = outer->fabric->nodes;
    for (uint32_t node = 0; node < count; node++)
        ranks[node] = roundel_rank_at(outer->rank_at, node);
    MPI_Group from, to;
    PMPI_Comm_group(outer->parent, &from);
    PMPI_Comm_group(inner, &to);
    PMPI_Group_translate_ranks(from, (int)count, ranks, to, ranks + count);
    PMPI_Group_free(&from);
    PMPI_Group_free(&to);
    for (uint32_t node = 0; node < count; node++)
        if (ranks[count + node] != MPI_UNDEFINED)
            nodes[ranks[count + node]] = node;
}

static roundel_status settle(roundel_comm *comm, const roundel_comm *outer, uint32_t *nodes,
                             size_t count, roundel_error *error)
{
    int *ranks;
    ROUNDEL_TRY(ROUNDEL_ALLOCATE(ranks, 2 * (size_t)outer->fabric->nodes, error));
    find_nodes(outer, comm->parent, ranks, nodes);
    free(ranks);
    ROUNDEL_TRY(find_fabric(comm, outer->fabric, nodes, count, error));
    ROUNDEL_TRY(ROUNDEL_ALLOCATE(comm->rank_at, count, error));
    for (size_t rank = 0; rank < count; rank++)
        comm->rank_at[nodes[rank]] = (int)rank;
    comm->node = nodes[comm->rank];
    comm->tuning = outer->tuning;
    return ROUNDEL_OK;
}

roundel_status roundel_comm_create_within(const roundel_comm *outer, MPI_Comm parent,
                                          roundel_comm **comm, roundel_error *error)
{
    int count;
    PMPI_Comm_size(parent, &count);
    roundel_comm *draft;
    uint32_t *nodes = NULL;
    roundel_status status = roundel_comm_draft(parent, &draft, error);
    if (status == ROUNDEL_OK)
        status = ROUNDEL_ALLOCATE(nodes, (size_t)count, error);
    if (status == ROUNDEL_OK)
        status = settle(draft, outer, nodes, (size_t)count, error);
    free(nodes);
    status = roundel_agree(parent, status, 0, error);
    if (status == ROUNDEL_OK)
        *comm = draft;
    else
        roundel_comm_free(draft);
    return status;
}
