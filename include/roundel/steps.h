/* One node's part in a schedule, a round at a time. For an all-gather of whole packets on a torus
 * this takes constant memory, and constant time a round.
 *
 * In such an all-gather, on any fabric, the steps also say where each packet is. The node has
 * `ports` + `slots` + 1 places:
 *   p              what port p received in the round before
 *   ports + s      buffer slot s
 *   ROUNDEL_OWN    the node's own packet, in round 1 only
 * All of a round's sends and keeps read the places as they were before it. */
#ifndef ROUNDEL_STEPS_H
#define ROUNDEL_STEPS_H

#include <roundel/schedule.h>

#define ROUNDEL_OWN (UINT32_MAX - 1)
#define ROUNDEL_NO_PLACE UINT32_MAX

typedef struct {
    roundel_transfer transfer;
    unsigned port;  /* this node's end of the link */
    uint32_t place; /* where a send finds its packet; else ROUNDEL_NO_PLACE */
} roundel_move;

/* A packet that has to wait moves from `place` into `slot`, and stays until its last send. */
typedef struct {
    uint32_t packet, place, slot;
} roundel_keep;

/* The two ends of a link see its transfers in the same order. */
typedef struct {
    uint32_t round;
    const roundel_move *sends, *receives;
    const roundel_keep *keeps;
    size_t send_count, receive_count, keep_count;
} roundel_step;

typedef struct roundel_steps roundel_steps;

/* The schedule must be valid, and outlive the steps. */
ROUNDEL_API roundel_status roundel_steps_create(const roundel_schedule *schedule, uint32_t node,
                                                roundel_steps **steps, roundel_error *error);

/* Starts over, at any node. This is the quick way to walk many nodes: the first call sorts a listed
 * schedule's transfers by node, in 8 bytes each, so that a walk reads only its own. */
ROUNDEL_API roundel_status roundel_steps_restart(roundel_steps *steps, uint32_t node,
                                                 roundel_error *error);

/* Gives the next round, which may be empty. The arrays last until the next call. */
ROUNDEL_API roundel_status roundel_steps_next(roundel_steps *steps, roundel_step *step,
                                              roundel_error *error);

/* Goes back to before round 1. Rounds that it has given once, it gives again without fail. */
ROUNDEL_API void roundel_steps_rewind(roundel_steps *steps);

/* The slots used so far. After the last round, these are the node's buffers. */
ROUNDEL_API uint32_t roundel_steps_slots(const roundel_steps *steps);

/* Accepts NULL. */
ROUNDEL_API void roundel_steps_free(roundel_steps *steps);

#endif
