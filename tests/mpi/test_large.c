/* Totals above 2 GiB, through the drop-in. Runs on two ranks. */
#include "base/random.h"
#include "mpi/harness.h"
#include "mpi/spy.h"

#include <stdlib.h>

#define WORLD MPI_COMM_WORLD

enum {
    BLOCK = (1 << 27) + 1001, /* words, so that two blocks pass 2 GiB */
    TOTAL = 2 * BLOCK
};

static uint64_t digest(const uint64_t *words, size_t count)
{
    uint64_t sum = 0;
    for (size_t i = 0; i < count; i++)
        sum += words[i] * (2 * i + 1);
    return sum;
}

static void fill(uint64_t *words)
{
    const uint64_t factor = roundel_mix((uint64_t)rank_in(WORLD) + 1);
    for (size_t i = 0; i < TOTAL; i++)
        words[i] = i * factor;
}

static uint64_t gather(uint64_t *words, __typeof__(MPI_Allgather) *allgather)
{
    fill(words);
    CHECK_MPI(allgather(MPI_IN_PLACE, 0, MPI_DATATYPE_NULL, words, BLOCK, MPI_UINT64_T, WORLD));
    return digest(words, TOTAL);
}

/* Against arithmetic, since the MPI's own reductions would need as much memory again. */
static void check_sums(const uint64_t *words, size_t first, size_t count)
{
    const uint64_t factor = roundel_mix(1) + roundel_mix(2);
    for (size_t i = 0; i < count; i++)
        CHECK(words[i] == (first + i) * factor);
    CHECK(spy_route == ROUNDEL_BY_LATENCY);
}

int main(int argc, char **argv)
{
    MPI_Init(&argc, &argv);
    uint64_t *words = malloc(TOTAL * sizeof *words);
    CHECK(words != NULL);
    describe("all-gather");
    CHECK(gather(words, MPI_Allgather) == gather(words, PMPI_Allgather));
    CHECK(spy_route == ROUNDEL_BY_LATENCY);

    describe("all-reduce");
    fill(words);
    CHECK_MPI(MPI_Allreduce(MPI_IN_PLACE, words, TOTAL, MPI_UINT64_T, MPI_SUM, WORLD));
    check_sums(words, 0, TOTAL);

    describe("reduce-scatter");
    fill(words);
    CHECK_MPI(MPI_Reduce_scatter_block(MPI_IN_PLACE, words, BLOCK, MPI_UINT64_T, MPI_SUM, WORLD));
    check_sums(words, (size_t)rank_in(WORLD) * BLOCK, BLOCK);
    free(words);
    return MPI_Finalize();
}
