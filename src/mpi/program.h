/* One rank's part in a schedule, laid out for the executor: by round, then link, then cell. */
#ifndef ROUNDEL_MPI_PROGRAM_H
#define ROUNDEL_MPI_PROGRAM_H

#include <roundel/steps.h>

#define ROUNDEL_NO_SLOT UINT32_MAX

/* One part of one block, on its way over a link. */
typedef struct {
    uint32_t block; /* the rank whose block it is */
    uint32_t slot;  /* where this rank keeps its partial sum, if it has begun one */
    uint8_t part;
    bool adds;
    bool opens; /* it is the first partial sum to arrive, and so begins the slot */
} roundel_cell;

/* The cells that cross one link, one way, in one round. */
typedef struct {
    int peer, tag;
    uint32_t first, count;
} roundel_haul;

/* All that comes in, or all that goes out, in one round. Its cells are consecutive. */
typedef struct {
    uint32_t first_haul, haul_count, first_cell, cell_count;
} roundel_traffic;

typedef struct {
    roundel_traffic in, out;
} roundel_round;

typedef struct {
    roundel_outline outline;
    roundel_round *rounds;
    roundel_haul *hauls;
    roundel_cell *cells;
    size_t haul_count, haul_capacity, cell_count, cell_capacity;

    /* In a reduction, the rank's own block is summed once `summed_after` rounds are over. */
    uint32_t summed_after;
    uint32_t own_slots[ROUNDEL_MOST_PARTS];

    uint32_t slots, most_in, most_out; /* in cells, at any one time */
} roundel_program;

/* `rank_at` gives each node's rank, or is NULL if they are the same. On failure the program is
 * still to be freed. */
roundel_status roundel_program_compile(roundel_program *program, const roundel_schedule *schedule,
                                       uint32_t node, const int *rank_at, roundel_error *error);

/* Leaves it all zero. */
void roundel_program_free(roundel_program *program);

static inline int roundel_rank_at(const int *rank_at, uint32_t node)
{
    return rank_at ? rank_at[node] : (int)node;
}

#endif
