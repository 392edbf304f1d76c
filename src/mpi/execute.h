/* The one executor: it runs any schedule of any collective. */
#ifndef ROUNDEL_MPI_EXECUTE_H
#define ROUNDEL_MPI_EXECUTE_H

#include "mpi/layout.h"

#include <mpi.h>

/* One call. Rank r's block is the `count` elements from r * count on, as far as `total` goes. */
typedef struct {
    const char *input; /* a reduction's contributions to all blocks */
    char *output;      /* all blocks; after a reduce-scatter, the rank's own alone */
    size_t count, total, element;
    MPI_Datatype type;
    MPI_Op op;

    /* A rank that cannot do its share sets this, and the executor then sends empty messages in
     * place of data. So does each rank that gets one. Every result depends on every rank, so in
     * the end it is set on all, at no cost to the calls that go well. */
    bool spoiled;

    const roundel_program *program;
    roundel_mpi_layout layout;
    char *scratch;
    MPI_Comm channel;
    int rank;
} roundel_mpi_job;

/* Collective. An all-gather's output holds the rank's own block already. Returns an MPI code. */
int roundel_execute(roundel_mpi_job *job);

#endif
