#include "base/arithmetic.h"
#include "cli/help.h"
#include "cli/output.h"
#include "mpi/bench/bench.h"
#include "mpi/comm.h"
#include "mpi/quantity.h"

#include <limits.h>

enum {
    COLLECTIVE,
    SIZES,
    REPEATS,
    ONLY,
    UNCHECKED,
    MEASURE,
    DOWN,
    MAP,
    MODEL,
    METHOD,
};

enum {
    MOST_SIZES = 256
};

static cli_choice task_choice(size_t index)
{
    return (cli_choice){bench_tasks[index].name, bench_tasks[index].help};
}

static cli_choice side_choice(size_t index)
{
    static const cli_choice sides[BENCH_SIDES + 1] = {
        [BENCH_ROUNDEL] = {"roundel", "the library's call"},
        [BENCH_MPI] = {"mpi", "the MPI's call, or the drop-in's if that is loaded"},
    };
    return sides[index];
}

static const cli_command command = {
    .name = "roundel-bench",
    .summary = "Time a collective against the MPI's own, and check every byte",
    .description =
        "Run it under mpirun or smpirun, with a rank for each node of FABRIC. It prints a\n"
        "row for each size of block: the median times in microseconds, their ratio, and\n"
        "the links' limit: diameter x latency, or bytes a link / bandwidth if that is more.",
    .examples = "mpirun -n 16 roundel-bench torus:4x4\n"
                "mpirun -n 64 roundel-bench mesh:8x8 --collective allreduce --sizes 64KiB,1MiB\n"
                "mpirun -n 16 roundel-bench torus:4x4 --measure",
    .operand = "FABRIC",
    .options = {
        [COLLECTIVE] = {"collective", "NAME", "what to time", "allgather", .choice = task_choice},
        [SIZES] = {"sizes", "LIST", "of a rank's block",
                   .fallback = "8,512,4KiB,32KiB,256KiB,1MiB"},
        [REPEATS] = {"repeats", "N", "timed runs of each", .fallback = "5"},
        [ONLY] = {"only", "SIDE", "time one side alone", .choice = side_choice},
        [UNCHECKED] = {"unchecked", .help = "check nothing; saves SimGrid the buffers' memory"},
        [MEASURE] = {"measure", .help = "print the links' model, for ROUNDEL_MODEL, and stop"},
        [DOWN] = {"down", "LIST", .help = "nodes and links that have failed"},
        [MAP] = {"map", "FILE", .help = "a table of each rank's node"},
        [MODEL] = {"model", "FIGURES",
                   .help = "the links' figures, if they are not to be measured"},
        [METHOD] = {"method", "NAME", "auto, latency, buffers or mpi", .fallback = "auto"},
    }};

static roundel_status parse_sizes(const char *text, const bench_task *task, size_t *sizes,
                                  size_t *count, roundel_error *error)
{
    int ranks;
    MPI_Comm_size(MPI_COMM_WORLD, &ranks);
    const size_t counted = task->collective == ROUNDEL_ALLREDUCE ? (size_t)ranks : 1;
    const size_t most = INT_MAX / counted * task->element;
    for (*count = 0; *text || *count == 0; ++*count) {
        double size;
        ROUNDEL_TRY(roundel_quantity_read(&text, ROUNDEL_BYTES, &size, error));
        if (size < 1 || size > (double)most || *count == MOST_SIZES)
            return roundel_fail(error, ROUNDEL_BAD_INPUT,
                                "--sizes takes up to %d sizes from 1 to %zu bytes", MOST_SIZES,
                                most);
        sizes[*count] = ((size_t)size + task->element - 1) / task->element * task->element;
    }
    return ROUNDEL_OK;
}

static void print_size(size_t bytes, int width)
{
    static const char *const units[] = {"B", "KiB", "MiB", "GiB"};
    unsigned unit = 0;
    for (; unit < 3 && bytes >= 1024 && bytes % 1024 == 0; unit++)
        bytes /= 1024;
    printf("| %*zu %-3s ", width - 4, bytes, units[unit]);
}

static void print_figure(bool known, double figure, int width)
{
    if (known)
        printf("| %*.2f ", width, figure);
    else
        printf("| %*s ", width, "-");
}

/* Data must cross the fabric, and it must all pass through the links of the poorest node. */
static double limit_of(const roundel_comm *comm, roundel_collective collective, size_t block)
{
    const roundel_model *links = &comm->tuning.measured;
    const double load =
        roundel_effort_bound(comm->fabric, collective, ROUNDEL_MINIMIZE_LATENCY).load;
    return ROUNDEL_MAX(comm->fabric->diameter * links->latency,
                       load * (double)block / links->bandwidth);
}

static void print_row(const bench_plan *plan, size_t block, const double seconds[BENCH_SIDES])
{
    const roundel_comm *comm = plan->comm;
    const bool both = comm && plan->runs[BENCH_MPI] && seconds[BENCH_ROUNDEL] > 0;
    print_size(block, 10);
    for (bench_side side = 0; side < BENCH_SIDES; side++)
        print_figure(plan->runs[side], 1e6 * seconds[side], 12);
    print_figure(both, both ? seconds[BENCH_MPI] / seconds[BENCH_ROUNDEL] : 0, 6);
    print_figure(comm, comm ? 1e6 * limit_of(comm, plan->task->collective, block) : 0, 12);
    printf("| %-7s ", !comm                               ? "-"
                      : comm->route == ROUNDEL_BY_LATENCY ? "latency"
                      : comm->route == ROUNDEL_BY_BUFFERS ? "buffers"
                                                          : "mpi");
    printf("| %11zu |\n", comm ? roundel_ceil_div(comm->scratch_size, 1024) : 0);
    fflush(stdout);
}

static roundel_status print_table(const bench_plan *plan, const size_t *sizes, size_t count,
                                  bool speaks, roundel_error *error)
{
    if (speaks)
        puts("|      Block |   roundel us |       MPI us |  Ratio |     Limit us | Route   "
             "| Scratch KiB |\n"
             "| ---------: | -----------: | -----------: | -----: | -----------: | ------- "
             "| ----------: |");
    for (size_t i = 0; i < count; i++) {
        double seconds[BENCH_SIDES];
        ROUNDEL_TRY(bench_time(plan, sizes[i], seconds, error));
        if (speaks)
            print_row(plan, sizes[i], seconds);
    }
    if (speaks && plan->checks)
        puts("\nEvery byte of every run was right.");
    return ROUNDEL_OK;
}

static roundel_status print_model(roundel_comm *comm, bool speaks, roundel_error *error)
{
    roundel_model model = comm->tuning.measured;
    ROUNDEL_TRY(roundel_comm_measure(comm, &model, error));
    if (speaks)
        printf("latency=%.3fus,bandwidth=%.3fMB/s,overhead=%.3fus\n", 1e6 * model.latency,
               model.bandwidth / 1e6, 1e6 * model.overhead);
    return ROUNDEL_OK;
}

static roundel_status run(const cli_arguments *given, bool speaks, roundel_error *error)
{
    bench_plan plan = {&bench_tasks[given->choices[COLLECTIVE]],
                       .checks = !given->given[UNCHECKED]};
    for (bench_side side = 0; side < BENCH_SIDES; side++)
        plan.runs[side] = !given->given[ONLY] || given->choices[ONLY] == side;
    uint64_t repeats;
    size_t sizes[MOST_SIZES], count;
    ROUNDEL_TRY(cli_number(&command, given, REPEATS, 1, BENCH_MOST_REPEATS, &repeats, error));
    ROUNDEL_TRY(parse_sizes(given->values[SIZES], plan.task, sizes, &count, error));
    plan.repeats = (unsigned)repeats;

    const roundel_comm_options options = {given->values[DOWN], given->values[MAP],
                                          given->values[MODEL], given->values[METHOD]};
    if (plan.runs[BENCH_ROUNDEL] || given->given[MEASURE])
        ROUNDEL_TRY(
            roundel_comm_create(MPI_COMM_WORLD, given->operands[0], &options, &plan.comm, error));
    const roundel_status status = given->given[MEASURE]
                                      ? print_model(plan.comm, speaks, error)
                                      : print_table(&plan, sizes, count, speaks, error);
    roundel_comm_free(plan.comm);
    return status;
}

int main(int argc, char **argv)
{
    MPI_Init(&argc, &argv);
    int rank;
    MPI_Comm_rank(MPI_COMM_WORLD, &rank);
    roundel_error error;
    cli_arguments arguments;
    roundel_status status = cli_parse(&command, argc, argv, &arguments, &error);
    if (status == ROUNDEL_OK && !arguments.wants_help)
        status = run(&arguments, rank == 0, &error);
    else if (status == ROUNDEL_OK && rank == 0)
        cli_print_help("", &command);
    if (status == ROUNDEL_OK)
        status = cli_flush(stdout, "standard output", &error);
    if (status != ROUNDEL_OK && rank == 0)
        fprintf(stderr, "roundel-bench: %s\n", error.message);
    MPI_Finalize();
    return cli_exit_status(status);
}
