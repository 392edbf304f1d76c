/* Gathers the squares of six ranks. */
#include <roundel/mpi.h>
#include <stdio.h>

int main(int argc, char **argv)
{
    int rank, squares[6] = {0};
    MPI_Init(&argc, &argv);
    MPI_Comm_rank(MPI_COMM_WORLD, &rank);

    roundel_comm *comm;
    roundel_error error;
    const roundel_comm_options options = {.method = "buffers"};
    if (roundel_comm_create(MPI_COMM_WORLD, "2x3", &options, &comm, &error) != ROUNDEL_OK) {
        fprintf(stderr, "%s\n", error.message);
        return MPI_Abort(MPI_COMM_WORLD, 1);
    }
    const int square = rank * rank;
    roundel_allgather(&square, 1, MPI_INT, squares, 1, MPI_INT, comm);
    if (rank == 0)
        printf("%d %d %d %d %d by %s\n", squares[1], squares[2], squares[3], squares[4], squares[5],
               roundel_route_text(roundel_comm_route(comm)));
    roundel_comm_free(comm);
    return MPI_Finalize();
}
