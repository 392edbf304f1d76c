/* A model of MSCCL's loader and interpreter, which shares nothing with the writer. */
#ifndef ROUNDEL_TESTS_MSCCL_MACHINE_H
#define ROUNDEL_TESTS_MSCCL_MACHINE_H

#include "formats/exported.h"

typedef struct {
    char type[4];
    char source, target;
    int source_offset, target_offset, count;
    int awaited_block, awaited_step;
    bool signals;
} machine_step;

typedef struct machine_block {
    int gpu, send, receive, channel;
    machine_step *steps;
    int step_count;
    struct machine_block *partner; /* the other end of its connection */
    int next, signalled;           /* while it runs */
} machine_block;

typedef struct {
    int sizes[3]; /* of the input, output and scratch */
    machine_block *blocks;
    int block_count, elements;
    uint64_t *buffers[3];
} machine_gpu;

typedef struct {
    const planned *plan;
    int most_steps;
    char collective[16];
    int chunks, channels, gpu_count, block_count, step_count;
    int sends, copies, waits; /* the steps of these kinds */
    bool in_place;
    machine_gpu *gpus;
    machine_block *blocks;
    machine_step *steps;
} machine;

/* Fails the test if the file breaks a rule or a limit of the executors, or leaves the fabric. */
machine machine_load(const planned *plan, const exported_file *xml, int most_steps);

/* Runs the blocks in a random order, on connections that buffer nothing. It returns whether all
 * end with the right output, and with the input untouched unless the call is in place. */
bool machine_run(machine *program, bool in_place, uint64_t seed);

void machine_free(machine *program);

#endif
