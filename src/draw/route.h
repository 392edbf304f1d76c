/* The way of one packet through a valid schedule: where it goes, and where it waits. */
#ifndef ROUNDEL_DRAW_ROUTE_H
#define ROUNDEL_DRAW_ROUTE_H

#include "schedule/schedule.h"

/* One part of the packet waits in a buffer of `node` from round `first` to round `last`. */
typedef struct {
    uint32_t node, first, last;
} roundel_wait;

typedef struct {
    /* Of the packet that was followed last, by round. */
    roundel_transfer *transfers;
    roundel_wait *waits;
    size_t count, wait_count;

    /* The schedule's stored transfers by packet; those of class k start at stored[first[k]]. */
    const roundel_schedule *schedule;
    roundel_transfer *stored;
    size_t *first;
    uint32_t *since; /* by node and part: the round up to which its wait is known */
    size_t capacity, wait_capacity;
} roundel_link_route;

/* Prepares to follow the packet `only`, or any for ROUNDEL_NO_NODE. Free the route even if this
 * fails. */
roundel_status roundel_route_create(const roundel_schedule *schedule, uint32_t only,
                                    roundel_link_route *route, roundel_error *error);
roundel_status roundel_route_follow(roundel_link_route *route, uint32_t packet,
                                    roundel_error *error);
void roundel_route_free(roundel_link_route *route);

#endif
