/* Under SimGrid, on the torus that is its argument: transfers go on while the visitor works. Prints
 * the bytes that a rank took for it. */
#include "mpi/comm.h"
#include "mpi/harness.h"

#include <stdio.h>
#include <unistd.h>

enum {
    BLOCK = 25000, /* so that a round takes 2 us */
};

static void work(void *microseconds, int source, const void *block __attribute__((unused)),
                 size_t size __attribute__((unused)))
{
    if (source != rank_in(MPI_COMM_WORLD))
        usleep(*(unsigned *)microseconds);
}

static double time_visit(roundel_comm *handle, unsigned microseconds)
{
    static const char block[BLOCK];
    const double start = MPI_Wtime();
    CHECK(roundel_visit(block, BLOCK, work, &microseconds, handle, NULL) == ROUNDEL_OK);
    return 1e6 * (MPI_Wtime() - start);
}

int main(int argc, char **argv)
{
    MPI_Init(&argc, &argv);
    const roundel_comm_options options = {.model = "latency=1us"};
    roundel_comm *handle;
    CHECK(roundel_comm_create(MPI_COMM_WORLD, argv[1], &options, &handle, NULL) == ROUNDEL_OK);
    time_visit(handle, 0);
    if (size_of(MPI_COMM_WORLD) == 16) {
        /* Work takes 15 us, and three of the four rounds can hide behind it. */
        time_visit(handle, 1);
        const double idle = time_visit(handle, 0), busy = time_visit(handle, 1);
        CHECK(busy < idle + 15 - 3 * 2 + 0.5);
    }
    if (handle->rank == 0)
        printf("%zu\n", handle->scratch_size);
    roundel_comm_free(handle);
    return MPI_Finalize();
}
