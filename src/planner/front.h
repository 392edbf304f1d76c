/* The growing edge of a torus's broadcast tree, as it moves along the snake one arc at a time.
 *
 * A front knows only a *window* of ranks, which slides on at the pace that the bound demands. All
 * below it are informed, and none above. So a front is small, whatever the size of the torus.
 *
 * Buffers are given out in hindsight. A buffer's *pool* is the nodes that it could have kept since
 * it was last used, and any one of them may send. */
#ifndef ROUNDEL_PLANNER_FRONT_H
#define ROUNDEL_PLANNER_FRONT_H

#include "planner/snake.h"
#include "schedule/word.h"

enum {
    ROUNDEL_FRESH = ROUNDEL_MOST_WORD_BUFFERS, /* in place of a buffer: it came in the last round */
    ROUNDEL_GONE,                              /* nor can any buffer have it */
};

/* What a lane does in a round. */
typedef struct {
    uint32_t sender; /* a rank, or ROUNDEL_NO_NODE if the lane is idle */
    uint32_t buffer; /* or ROUNDEL_FRESH */
} roundel_arc;

typedef struct {
    const roundel_snake *snake;
    uint32_t low, window; /* the window's first rank, and its length: a power of two */
    uint32_t round;       /* the one in play */
    uint32_t spare;       /* how often a lane may yet be idle */
    uint32_t unpaired;    /* informed nodes whose mirror images are not */
    uint32_t even_rounds; /* how many in a row have ended with none unpaired */
    unsigned buffers;     /* in use; more may be added between rounds */
    uint32_t last_sender;
    uint32_t held[ROUNDEL_MOST_WORD_BUFFERS]; /* what each buffer sends in this round */
    uint32_t fresh[ROUNDEL_MOST_LANES];       /* where each lane arrived in the last round */
    uint32_t arriving[ROUNDEL_MOST_LANES];    /* and in this one */
    uint64_t bits[];                          /* rings of bits: the informed, and then each pool */
} roundel_front;

/* In bytes, with the bits. */
size_t roundel_front_size(const roundel_snake *snake);

/* Makes zeroed memory the front of a tree that is to take `rounds` rounds. */
void roundel_front_start(roundel_front *front, const roundel_snake *snake, uint32_t rounds);

/* Plays a move; the lanes take turns in order. The last lane ends the round, and false means that
 * the window has left a node behind. */
bool roundel_front_play(roundel_front *front, unsigned lane, roundel_arc move);

/* Which buffer lets the node send now; or ROUNDEL_FRESH or ROUNDEL_GONE. */
uint32_t roundel_front_source(const roundel_front *front, uint32_t rank);

static inline bool roundel_front_bit(const roundel_front *front, unsigned ring, uint32_t rank)
{
    const uint32_t bit = ring * front->window + (rank & (front->window - 1));
    return front->bits[bit / 64] >> bit % 64 & 1;
}

/* Whether the node is in the window and has yet to be informed. */
static inline bool roundel_front_is_open(const roundel_front *front, uint32_t rank)
{
    return rank - front->low < front->window && !roundel_front_bit(front, 0, rank);
}

/* The first open rank from `rank` on, or one past the window. */
uint32_t roundel_front_next_open(const roundel_front *front, uint32_t rank);

#endif
