/* roundel-bench: times a collective against the MPI's own, and checks every byte of both. */
#ifndef ROUNDEL_MPI_BENCH_BENCH_H
#define ROUNDEL_MPI_BENCH_BENCH_H

#include <roundel/mpi.h>
#include <roundel/schedule.h>

enum {
    BENCH_MOST_REPEATS = 1000
};

/* One rank's data for one size of block. */
typedef struct {
    roundel_comm *comm;
    int rank, ranks;
    size_t block; /* bytes */
    void *input, *output;
    bool checks;
    size_t visits, wrong_visits;
    roundel_error cause; /* of a run that failed, if it is known */
} bench_data;

typedef enum {
    BENCH_ROUNDEL,
    BENCH_MPI,
    BENCH_SIDES,
} bench_side;

typedef struct {
    const char *name, *help;
    roundel_collective collective;        /* whose limit applies */
    size_t element;                       /* a block is a whole number of these */
    unsigned input_blocks, output_blocks; /* 0 for one a rank */
    void (*fill)(bench_data *data);
    bool (*run[BENCH_SIDES])(bench_data *data);
    bool (*is_right)(const bench_data *data);
} bench_task;

/* Ends with one that has no name. */
extern const bench_task bench_tasks[];

typedef struct {
    const bench_task *task;
    roundel_comm *comm;
    bool runs[BENCH_SIDES];
    bool checks;
    unsigned repeats;
} bench_plan;

/* Collective. Gives rank 0 each side's median time, that of the slowest rank in each run. */
roundel_status bench_time(const bench_plan *plan, size_t block, double seconds[BENCH_SIDES],
                          roundel_error *error);

#endif
