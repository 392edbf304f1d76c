/* What can be timed: the data, both ways of doing the job, and the right answer. */
#include "base/random.h"
#include "mpi/bench/bench.h"

#include <string.h>

static uint8_t byte_of(int rank, size_t index)
{
    return (uint8_t)roundel_mix((uint64_t)rank << 40 | index);
}

static bool is_block_of(int rank, const uint8_t *block, size_t size)
{
    for (size_t i = 0; i < size; i++)
        if (block[i] != byte_of(rank, i))
            return false;
    return true;
}

static void fill_block(bench_data *data)
{
    uint8_t *block = data->input;
    for (size_t i = 0; i < data->block; i++)
        block[i] = byte_of(data->rank, i);
}

static bool gather_by_roundel(bench_data *data)
{
    return roundel_allgather(data->input, (int)data->block, MPI_BYTE, data->output,
                             (int)data->block, MPI_BYTE, data->comm) == MPI_SUCCESS;
}

static bool gather_by_mpi(bench_data *data)
{
    return MPI_Allgather(data->input, (int)data->block, MPI_BYTE, data->output, (int)data->block,
                         MPI_BYTE, MPI_COMM_WORLD) == MPI_SUCCESS;
}

static bool is_gathered(const bench_data *data)
{
    for (int rank = 0; rank < data->ranks; rank++)
        if (!is_block_of(rank, (uint8_t *)data->output + (size_t)rank * data->block, data->block))
            return false;
    return true;
}

static size_t floats(const bench_data *data, int blocks)
{
    return data->block / sizeof(float) * (size_t)blocks;
}

/* Terms are small whole numbers, so that every order of adding gives the same sum. */
static void fill_terms(bench_data *data)
{
    float *terms = data->input;
    for (size_t i = 0; i < floats(data, data->ranks); i++)
        terms[i] = (float)(byte_of(0, i) + byte_of(data->rank, 0));
}

static bool are_sums(const bench_data *data, size_t first, size_t count)
{
    int base = 0;
    for (int rank = 0; rank < data->ranks; rank++)
        base += byte_of(rank, 0);
    const float *sums = data->output;
    for (size_t i = 0; i < count; i++)
        if (sums[i] != (float)(base + data->ranks * byte_of(0, first + i)))
            return false;
    return true;
}

static bool scatter_by_roundel(bench_data *data)
{
    return roundel_reduce_scatter_block(data->input, data->output, (int)floats(data, 1), MPI_FLOAT,
                                        MPI_SUM, data->comm) == MPI_SUCCESS;
}

static bool scatter_by_mpi(bench_data *data)
{
    return MPI_Reduce_scatter_block(data->input, data->output, (int)floats(data, 1), MPI_FLOAT,
                                    MPI_SUM, MPI_COMM_WORLD) == MPI_SUCCESS;
}

static bool is_scattered(const bench_data *data)
{
    return are_sums(data, floats(data, data->rank), floats(data, 1));
}

static bool reduce_by_roundel(bench_data *data)
{
    return roundel_allreduce(data->input, data->output, (int)floats(data, data->ranks), MPI_FLOAT,
                             MPI_SUM, data->comm) == MPI_SUCCESS;
}

static bool reduce_by_mpi(bench_data *data)
{
    return MPI_Allreduce(data->input, data->output, (int)floats(data, data->ranks), MPI_FLOAT,
                         MPI_SUM, MPI_COMM_WORLD) == MPI_SUCCESS;
}

static bool is_reduced(const bench_data *data)
{
    return are_sums(data, 0, floats(data, data->ranks));
}

static void note_visit(void *context, int source, const void *block, size_t size)
{
    bench_data *data = context;
    data->visits += (size_t)source + 1;
    data->wrong_visits +=
        data->checks && !(size == data->block && is_block_of(source, block, size));
}

static bool visit_by_roundel(bench_data *data)
{
    return roundel_visit(data->input, data->block, note_visit, data, data->comm, &data->cause) ==
           ROUNDEL_OK;
}

/* The usual way: each block goes round a ring, and the next arrives during the visit. */
static bool visit_by_ring(bench_data *data)
{
    const int ranks = data->ranks, size = (int)data->block;
    const char *held = data->input;
    for (int step = 0; step < ranks - 1; step++) {
        char *next = (char *)data->output + (size_t)(step % 2) * data->block;
        MPI_Request receive, send;
        MPI_Irecv(next, size, MPI_BYTE, (data->rank + ranks - 1) % ranks, 0, MPI_COMM_WORLD,
                  &receive);
        MPI_Isend(held, size, MPI_BYTE, (data->rank + 1) % ranks, 0, MPI_COMM_WORLD, &send);
        note_visit(data, (data->rank + ranks - step) % ranks, held, data->block);
        MPI_Wait(&receive, MPI_STATUS_IGNORE);
        MPI_Wait(&send, MPI_STATUS_IGNORE);
        held = next;
    }
    note_visit(data, (data->rank + 1) % ranks, held, data->block);
    return true;
}

static bool saw_all(const bench_data *data)
{
    const size_t ranks = (size_t)data->ranks;
    return data->wrong_visits == 0 && data->visits == ranks * (ranks + 1) / 2;
}

/* clang-format off */
const bench_task bench_tasks[] = {
    {"allgather", "against MPI_Allgather", ROUNDEL_ALLGATHER, 1, 1, 0,
     fill_block, {gather_by_roundel, gather_by_mpi}, is_gathered},
    {"reduce-scatter", "sums of floats, against MPI_Reduce_scatter_block", ROUNDEL_REDUCE_SCATTER,
     sizeof(float), 0, 1, fill_terms, {scatter_by_roundel, scatter_by_mpi}, is_scattered},
    {"allreduce", "of a block a rank, against MPI_Allreduce", ROUNDEL_ALLREDUCE,
     sizeof(float), 0, 0, fill_terms, {reduce_by_roundel, reduce_by_mpi}, is_reduced},
    {"visit", "roundel_visit, against a one-way ring pass", ROUNDEL_ALLGATHER, 1, 1, 2,
     fill_block, {visit_by_roundel, visit_by_ring}, saw_all},
    {0},
};
/* clang-format on */
