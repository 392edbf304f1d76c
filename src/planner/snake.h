/* An order of a torus's nodes that a broadcast tree can follow with two heads.
 *
 * A point reflection pairs the nodes. One of each pair lies in a half of the torus that is cut into
 * tubes a few nodes thick, and the tubes, joined end to end, make a snake that starts at the root.
 * The i-th node of the snake has *rank* 2i, and its mirror image has rank 2i + 1. */
#ifndef ROUNDEL_PLANNER_SNAKE_H
#define ROUNDEL_PLANNER_SNAKE_H

#include "base/arithmetic.h"
#include "fabric/fabric.h"

enum {
    ROUNDEL_MOST_LANES = 2 * ROUNDEL_MOST_AXES
};

/* A *lane* is a port that has a link. The reflection swaps lanes 2k and 2k + 1. */
typedef struct {
    uint32_t nodes; /* if odd, the root is its own image, and no node has rank 1 */
    uint32_t girth; /* the nodes in a cross-section of the thickest tube */
    unsigned lanes;
    uint8_t ports[ROUNDEL_MOST_LANES];
    uint32_t *ranks;     /* by node */
    uint32_t *neighbors; /* ranks, by rank and then lane */
    uint32_t *girths;    /* of the tube at each multiple of `lanes` ranks: a round's worth */
    uint32_t girth_count;
} roundel_snake;

/* The torus has two or more axes with links. Free the snake even if this fails. */
roundel_status roundel_snake_lay(const roundel_fabric *torus, roundel_snake *snake,
                                 roundel_error *error);

void roundel_snake_free(roundel_snake *snake);

/* One more than the highest rank. */
static inline uint32_t roundel_snake_ranks(const roundel_snake *snake)
{
    return snake->nodes + snake->nodes % 2;
}

/* The girth of the tube that a tidy tree is in, in a round. */
static inline uint32_t roundel_snake_girth(const roundel_snake *snake, uint32_t round)
{
    return snake->girths[ROUNDEL_MIN(round, snake->girth_count - 1)];
}

static inline uint32_t roundel_snake_step(const roundel_snake *snake, uint32_t rank, unsigned lane)
{
    return snake->neighbors[(size_t)rank * snake->lanes + lane];
}

#endif
