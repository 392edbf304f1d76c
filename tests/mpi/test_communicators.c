/* Which communicators the drop-in serves, and that it then talks only to the fabric's neighbours.
 * Runs on any grid, with whatever is down, in any order of ranks. */
#include "mpi/comm.h"
#include "mpi/harness.h"
#include "mpi/spy.h"

#include <stdlib.h>

#define WORLD MPI_COMM_WORLD

enum {
    MOST_RANKS = 64
};

/* Collective. Whether the fabric's links among these nodes join them all. */
static bool check_peers(const roundel_comm *world, MPI_Comm comm)
{
    uint32_t nodes[MOST_RANKS];
    uint64_t neighbors = 0, reached = rank_in(comm) == 0;
    PMPI_Allgather(&world->node, 1, MPI_UINT32_T, nodes, 1, MPI_UINT32_T, comm);
    for (int rank = 0; rank < size_of(comm); rank++)
        for (unsigned port = 0; port < world->fabric->most_ports; port++)
            if (roundel_fabric_neighbor(world->fabric, world->node, port) == nodes[rank])
                neighbors |= (uint64_t)1 << rank;
    CHECK(spy_peers == 0 || spy_peers == neighbors);
    for (int round = 0; round < size_of(comm); round++) {
        reached |= reached >> rank_in(comm) & 1 ? neighbors : 0;
        PMPI_Allreduce(MPI_IN_PLACE, &reached, 1, MPI_UINT64_T, MPI_BOR, comm);
    }
    return __builtin_popcountll(reached) == size_of(comm);
}

/* Holds still the axes in the mask, which leaves a row, a plane or the whole, in reverse order. */
static void test_section(const roundel_comm *world, unsigned mask)
{
    describe("the section with axes %#x held", mask);
    const roundel_fabric *fabric = world->fabric;
    uint32_t corner = 0;
    for (unsigned k = 0; k < fabric->axis_count; k++)
        if (mask >> k & 1)
            corner += fabric->axes[k].stride *
                      roundel_axis_coordinate(&fabric->axes[k],
                                              roundel_fabric_place(fabric, world->node));
    MPI_Comm comm;
    MPI_Comm_split(WORLD, (int)corner, -world->rank, &comm);
    spy_peers = 0;
    for (call_kind kind = 0; kind < CALL_KINDS; kind++)
        compare((call){kind, 99, MPI_UNSIGNED, MPI_SUM, false}, comm, NULL);
    const bool joined = check_peers(world, comm);
    CHECK(spy_route == (size_of(comm) == 1 ? ROUNDEL_PASSED_SMALL
                        : joined           ? ROUNDEL_BY_LATENCY
                                           : ROUNDEL_PASSED_SHAPE));
    MPI_Comm_free(&comm);
}

static void test_others(const roundel_comm *world)
{
    describe("all nodes but two, and an intercommunicator to those");
    const bool few = world->node == 0 || world->node == world->fabric->nodes - 1;
    MPI_Comm part, inter;
    MPI_Comm_split(WORLD, few, (int)world->node, &part);
    compare((call){ALLREDUCE, 99, MPI_UNSIGNED, MPI_SUM, false}, part, NULL);
    CHECK(spy_route == ROUNDEL_PASSED_SHAPE);

    MPI_Intercomm_create(part, 0, WORLD, roundel_rank_at(world->rank_at, few), 0, &inter);
    int one = 1, others, ours[MOST_RANKS], theirs[MOST_RANKS];
    CHECK_MPI(MPI_Allreduce(&one, &others, 1, MPI_INT, MPI_SUM, inter));
    CHECK(others == size_of(WORLD) - size_of(part) && spy_route == ROUNDEL_PASSED_INTERCOMM);
    CHECK_MPI(MPI_Allgather(&world->rank, 1, MPI_INT, ours, 1, MPI_INT, inter));
    CHECK_MPI(PMPI_Allgather(&world->rank, 1, MPI_INT, theirs, 1, MPI_INT, inter));
    for (int i = 0; i < others; i++)
        CHECK(ours[i] == theirs[i]);
    MPI_Comm_free(&inter);
    MPI_Comm_free(&part);
}

int main(int argc, char **argv)
{
    MPI_Init(&argc, &argv);
    const roundel_comm_options options = {getenv("ROUNDEL_DOWN"), getenv("ROUNDEL_MAP"),
                                          .method = "mpi"};
    roundel_comm *world;
    CHECK(roundel_comm_create(WORLD, getenv("ROUNDEL_FABRIC"), &options, &world, NULL) ==
          ROUNDEL_OK);
    for (unsigned mask = 0; mask < 1U << world->fabric->axis_count; mask++)
        test_section(world, mask);
    test_others(world);
    roundel_comm_free(world);
    MPI_Finalize();
    return spy_blocks != 0 || spy_communicators != 0;
}
