/* Nothing leaks, and when one rank runs short no rank hangs or differs. Runs on torus:1x3. */
#include "base/array.h"
#include "mpi/harness.h"
#include "mpi/spy.h"

#include <string.h>

#define WORLD MPI_COMM_WORLD

enum {
    RANKS = 3,
    COUNT = 30
};

static void check_same_everywhere(int value)
{
    int range[] = {value, -value};
    PMPI_Allreduce(MPI_IN_PLACE, range, 2, MPI_INT, MPI_MAX, WORLD);
    CHECK(range[0] == -range[1]);
}

/* Allocates nothing itself, so that every allocation that fails is roundel's. */
static void call_all(MPI_Comm comm, MPI_Datatype spaced)
{
    int in[RANKS * COUNT], out[2 * RANKS * COUNT];
    for (int i = 0; i < RANKS * COUNT; i++)
        in[i] = rank_in(comm) * COUNT + i;
    CHECK_MPI(MPI_Allgather(in, COUNT, MPI_INT, out, COUNT, spaced, comm));
    check_same_everywhere((int)spy_route);
    for (size_t i = 0; i < RANKS * COUNT; i++)
        CHECK(out[2 * i] == (int)i);
    CHECK_MPI(MPI_Allreduce(in, out, RANKS * COUNT, MPI_INT, MPI_MAX, comm));
    check_same_everywhere((int)spy_route);
    for (int i = 0; i < RANKS * COUNT; i++)
        CHECK(out[i] == (RANKS - 1) * COUNT + i);
}

static void use_the_dropin(void)
{
    MPI_Comm comm;
    MPI_Datatype spaced;
    MPI_Comm_dup(WORLD, &comm);
    MPI_Type_create_resized(MPI_INT, 0, 2 * sizeof(int), &spaced);
    MPI_Type_commit(&spaced);
    call_all(comm, spaced);
    MPI_Type_free(&spaced);
    MPI_Comm_free(&comm);
}

static void count_visit(void *visits, int source __attribute__((unused)),
                        const void *block __attribute__((unused)), size_t size)
{
    *(size_t *)visits += size;
}

static void use_a_handle(void)
{
    roundel_comm *handle = NULL;
    roundel_error error;
    size_t visits = 0;
    roundel_status status = roundel_comm_create(WORLD, "1x3", NULL, &handle, &error);
    if (status == ROUNDEL_OK)
        status = roundel_visit("x", 1, count_visit, &visits, handle, &error);
    check_same_everywhere((int)status);
    CHECK(status == ROUNDEL_OK ? visits == RANKS
                               : visits == 0 && strstr(error.message, "rank 1: ") &&
                                     strstr(error.message, "out of memory"));
    spy_fuse = -spy_fuse; /* a handle is as good after a failure as before */
    CHECK(!handle || check_visit(WORLD, handle, 100) == ROUNDEL_OK);
    roundel_comm_free(handle);
}

static void fail_each_allocation(void (*use)(void))
{
    const long blocks = spy_blocks, communicators = spy_communicators;
    long fuse = 0;
    for (int unspent = 0; !unspent;) {
        describe("allocation %ld fails", ++fuse);
        spy_fuse = rank_in(WORLD) == 1 ? fuse : 0;
        use();
        unspent = spy_fuse != 0;
        spy_fuse = 0;
        MPI_Bcast(&unspent, 1, MPI_INT, 1, WORLD);
        CHECK(spy_blocks == blocks && spy_communicators == communicators);
    }
    CHECK(fuse > 10);
}

static void add_up(MPI_Comm comm)
{
    int sum = 1;
    CHECK_MPI(MPI_Allreduce(MPI_IN_PLACE, &sum, 1, MPI_INT, MPI_SUM, comm));
    CHECK(sum == RANKS);
}

/* The drop-in must leave the program most of the communicators that MPICH has. */
static void test_many_communicators(void)
{
    describe("thousands of communicators");
    const long blocks = spy_blocks, communicators = spy_communicators;
    static MPI_Comm comms[1500];
    for (size_t i = 0; i < ROUNDEL_LENGTH(comms); i++) {
        MPI_Comm_dup(WORLD, &comms[i]);
        add_up(comms[i]);
        CHECK(spy_route == (i < 128 ? ROUNDEL_BY_LATENCY : ROUNDEL_PASSED_RESOURCES));
    }
    for (size_t i = 0; i < ROUNDEL_LENGTH(comms); i++)
        MPI_Comm_free(&comms[i]);
    for (int i = 0; i < 2100; i++) {
        MPI_Comm_dup(WORLD, &comms[0]);
        add_up(comms[0]);
        CHECK(spy_route == ROUNDEL_BY_LATENCY);
        MPI_Comm_free(&comms[0]);
    }
    CHECK(spy_blocks == blocks && spy_communicators == communicators);
}

static void refuses(const char *fabric, roundel_comm_options options, const char *words)
{
    describe("%s", words);
    roundel_comm *handle = NULL;
    roundel_error error;
    CHECK(roundel_comm_create(WORLD, fabric, &options, &handle, &error) != ROUNDEL_OK && !handle);
    CHECK(strstr(error.message, words) != NULL);
}

static void test_bad_settings(void)
{
    const bool last = rank_in(WORLD) == RANKS - 1;
    const roundel_comm_options none = {0};
    refuses(NULL, none, "no fabric");
    refuses("0x4", none, "at least 1");
    refuses("4x4", none, "torus:4x4 has 16 nodes, but there are 3 ranks");
    refuses(last ? "4x" : "3", none, "rank 2: fabric '4x'");
    refuses(last ? "mesh:3" : "3", none, "different settings");
    refuses("3", (roundel_comm_options){.model = last ? "latency=1us" : NULL},
            "different settings");
    refuses("3", (roundel_comm_options){.model = "latency=1"}, "expected a time");
    refuses("3", (roundel_comm_options){.model = "bandwidth=nanGB/s"}, "expected a rate");
    refuses("3", (roundel_comm_options){.model = "bandwidth=0"}, "at least 1B/s");
    refuses("3", (roundel_comm_options){.model = "speed=1"}, "at 'speed=1'");
    refuses("3", (roundel_comm_options){.model = "piece=3GiB"}, "at most");
    refuses("3", (roundel_comm_options){.method = "ring"}, "not 'ring'");
    refuses("3", (roundel_comm_options){.map = DATA "/map.csv"}, "map.csv:2");
}

int main(int argc, char **argv)
{
    MPI_Init(&argc, &argv);
    test_bad_settings();
    fail_each_allocation(use_the_dropin);
    fail_each_allocation(use_a_handle);
    test_many_communicators();
    MPI_Finalize();
    return spy_blocks != 0 || spy_communicators != 0;
}
