/* Timing one size of block. */
#include "base/array.h"
#include "mpi/agree.h"
#include "mpi/bench/bench.h"

#include <string.h>
#include <time.h>

#ifdef SMPI_SHARED_MALLOC /* under SimGrid, where all ranks are one process with one clock */

/* A barrier lets ranks go at different times. */
static void start_together(void)
{
    MPI_Barrier(MPI_COMM_WORLD);
    double start = MPI_Wtime() + 1e-2;
    MPI_Bcast(&start, 1, MPI_DOUBLE, 0, MPI_COMM_WORLD);
    const struct timespec pause = {.tv_nsec = (long)((start - MPI_Wtime()) * 1e9)};
    nanosleep(&pause, NULL);
}

/* What is not checked need not exist: all ranks share a buffer that is folded onto a few pages. */
static void *acquire(const bench_data *data, size_t size)
{
    if (data->checks)
        return malloc(size);
    void *shared = data->rank == 0 ? SMPI_SHARED_MALLOC(size) : NULL;
    MPI_Bcast(&shared, sizeof shared, MPI_BYTE, 0, MPI_COMM_WORLD);
    return shared;
}

static void release(const bench_data *data, void *buffer)
{
    MPI_Barrier(MPI_COMM_WORLD);
    if (data->checks)
        free(buffer);
    else if (data->rank == 0)
        SMPI_SHARED_FREE(buffer);
}

#else

static void start_together(void)
{
    MPI_Barrier(MPI_COMM_WORLD);
}

static void *acquire(const bench_data *data __attribute__((unused)), size_t size)
{
    return calloc(size, 1);
}

static void release(const bench_data *data __attribute__((unused)), void *buffer)
{
    free(buffer);
}

#endif

static size_t size_of(const bench_data *data, unsigned blocks)
{
    return data->block * (blocks ? blocks : (size_t)data->ranks);
}

static roundel_status run_once(const bench_task *task, bench_side side, bench_data *data,
                               double *seconds, roundel_error *error)
{
    if (data->checks)
        memset(data->output, 0xff, size_of(data, task->output_blocks));
    data->visits = data->wrong_visits = 0;
    start_together();
    const double start = MPI_Wtime();
    const bool ran = task->run[side](data);
    const double own = MPI_Wtime() - start;
    MPI_Barrier(MPI_COMM_WORLD); /* checking would take the processor from ranks that share it */
    MPI_Reduce(&own, seconds, 1, MPI_DOUBLE, MPI_MAX, 0, MPI_COMM_WORLD);

    roundel_status status = ROUNDEL_OK;
    if (!ran || (data->checks && !task->is_right(data)))
        status =
            roundel_fail(error, ROUNDEL_FAILED, "%s %s of %zu-byte blocks %s%s",
                         side == BENCH_MPI ? "the MPI's" : "roundel's", task->name, data->block,
                         ran ? "gave a wrong result" : "failed: ", data->cause.message);
    return roundel_agree(MPI_COMM_WORLD, status, 0, error);
}

static int compare_times(const void *left, const void *right)
{
    const double a = *(const double *)left, b = *(const double *)right;
    return (a > b) - (a < b);
}

/* The sides take turns, so that both meet the same noise. The first run of each is not timed. */
static roundel_status run_all(const bench_plan *plan, bench_data *data, double seconds[BENCH_SIDES],
                              roundel_error *error)
{
    double times[BENCH_SIDES][BENCH_MOST_REPEATS + 1] = {{0}};
    if (data->checks)
        plan->task->fill(data);
    for (unsigned run = 0; run <= plan->repeats; run++)
        for (bench_side side = 0; side < BENCH_SIDES; side++)
            if (plan->runs[side])
                ROUNDEL_TRY(run_once(plan->task, side, data, &times[side][run], error));
    for (bench_side side = 0; side < BENCH_SIDES; side++) {
        qsort(times[side] + 1, plan->repeats, sizeof(double), compare_times);
        seconds[side] = times[side][1 + plan->repeats / 2];
    }
    return ROUNDEL_OK;
}

roundel_status bench_time(const bench_plan *plan, size_t block, double seconds[BENCH_SIDES],
                          roundel_error *error)
{
    bench_data data = {.comm = plan->comm, .block = block, .checks = plan->checks};
    MPI_Comm_rank(MPI_COMM_WORLD, &data.rank);
    MPI_Comm_size(MPI_COMM_WORLD, &data.ranks);
    data.input = acquire(&data, size_of(&data, plan->task->input_blocks));
    data.output = acquire(&data, size_of(&data, plan->task->output_blocks));
    roundel_status status = data.input && data.output ? ROUNDEL_OK : roundel_fail_memory(error);
    status = roundel_agree(MPI_COMM_WORLD, status, 0, error);
    if (status == ROUNDEL_OK)
        status = run_all(plan, &data, seconds, error);
    release(&data, data.input);
    release(&data, data.output);
    return status;
}
