/* Every collective by both schedules gives the MPI's own bytes, on every kind of fabric. */
#include "base/array.h"
#include "mpi/harness.h"

#include <string.h>

typedef struct {
    int ranks;
    const char *fabric, *down, *map;
} setting;

static const setting settings[] = {
    {1, .fabric = "1x1"},
    {2, .fabric = "2x1"},
    {5, .fabric = "1x5"},
    {4, .fabric = "2x2"},
    {6, .fabric = "2x3"},
    {12, .fabric = "3x4"},
    {16, .fabric = "4x4"},
    {12, .fabric = "torus:2x3x2"},
    {9, .fabric = "mesh:3x3"},
    {8, .fabric = "mesh:2x2x2"},
    {12, .fabric = "cylinder:3x4"},
    {8, .fabric = "3x3", .down = "4, 0-1"},
    {6, .fabric = "graph:" DATA "/kite.csv"},
    {6, .fabric = "2x3", .map = DATA "/map.csv"},
    /* Only simulations have this many ranks. These need buffers. */
    {36, .fabric = "6x6"},
    {35, .fabric = "mesh:5x7"},
    {45, .fabric = "torus:3x3x5"},
};

/* With this piece the counts cover cells that are empty, packed, alone, and in several passes. */
static const char model[] = "piece=256";
static const int counts[] = {0, 1, 7, 67, 1201};

static void compare_all(MPI_Comm comm, roundel_comm *handle, roundel_route route, const char *name)
{
    const size_t tried = ROUNDEL_LENGTH(counts) - (size_of(comm) > 16); /* for time's sake */
    for (call_kind kind = 0; kind < CALL_KINDS; kind++)
        for (size_t i = 0; i < tried; i++) {
            const int count = counts[i] * (kind == ALLREDUCE && counts[i] > 7 ? 5 : 1);
            describe("%s by %s: call %d of %d", name, roundel_route_text(route), kind, count);
            compare((call){kind, count, MPI_UNSIGNED, MPI_SUM, (i + kind + route) % 2}, comm,
                    handle);
            const bool trivial = count == 0 || size_of(comm) == 1;
            CHECK(roundel_comm_route(handle) == (trivial ? ROUNDEL_PASSED_SMALL : route));
        }
    compare((call){ALLGATHER, 1001, MPI_BYTE, MPI_OP_NULL, false}, comm, handle);
}

static void test_setting(MPI_Comm comm, const void *argument)
{
    const setting *it = argument;
    const size_t largest = it->ranks > 16 ? 500 : 20000;
    for (roundel_route route = ROUNDEL_BY_LATENCY; route <= ROUNDEL_BY_BUFFERS; route++) {
        const roundel_comm_options options = {it->down, it->map, model,
                                              route == ROUNDEL_BY_LATENCY ? "latency" : "buffers"};
        roundel_comm *handle;
        describe("%s", it->fabric);
        CHECK(roundel_comm_create(comm, it->fabric, &options, &handle, NULL) == ROUNDEL_OK);
        CHECK(check_visit(comm, handle, route == ROUNDEL_BY_LATENCY ? 0 : 1000) == ROUNDEL_OK);
        compare_all(comm, handle, route, it->fabric);
        CHECK(check_visit(comm, handle, route == ROUNDEL_BY_LATENCY ? largest : 3) == ROUNDEL_OK);
        roundel_comm_free(handle);
    }
}

enum {
    TERMS = 5000
};

static void sum_floats(MPI_Comm comm, const char *figures, float sums[TERMS])
{
    uint32_t *raw = noise(TERMS * sizeof *raw, (uint64_t)rank_in(comm));
    for (size_t i = 0; i < TERMS; i++)
        sums[i] = (float)(int32_t)raw[i] / (float)(1 + raw[i] % 1000);
    free(raw);
    const roundel_comm_options options = {.model = figures, .method = "latency"};
    roundel_comm *handle;
    CHECK(roundel_comm_create(comm, "3x4", &options, &handle, NULL) == ROUNDEL_OK);
    CHECK_MPI(roundel_allreduce(MPI_IN_PLACE, sums, TERMS, MPI_FLOAT, MPI_SUM, handle));
    roundel_comm_free(handle);
}

/* Measured figures set the size of the pieces, so that must not reach the bits of a sum. */
static void test_same_bits(MPI_Comm comm, const void *argument __attribute__((unused)))
{
    static const char *const models[] = {NULL, "piece=4", "piece=100", "piece=1MiB"};
    union {
        float sums[TERMS];
        uint32_t bits[TERMS];
    } first, later;
    describe("the bits of a sum");
    sum_floats(comm, NULL, first.sums);
    MPI_Bcast(first.sums, TERMS, MPI_FLOAT, 0, comm);
    for (size_t i = 0; i < ROUNDEL_LENGTH(models); i++) {
        sum_floats(comm, models[i], later.sums);
        CHECK(memcmp(first.bits, later.bits, sizeof first.bits) == 0);
    }
}

int main(int argc, char **argv)
{
    MPI_Init(&argc, &argv);
    for (size_t i = 0; i < ROUNDEL_LENGTH(settings); i++)
        if ((settings[i].ranks > 16) == (size_of(MPI_COMM_WORLD) > 16))
            on_first(settings[i].ranks, test_setting, &settings[i]);
    if (size_of(MPI_COMM_WORLD) == 16)
        on_first(12, test_same_bits, NULL);
    return MPI_Finalize();
}
