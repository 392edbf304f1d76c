/* Checking a schedule. The verifier shares no logic with the planner. */
#ifndef ROUNDEL_VERIFY_H
#define ROUNDEL_VERIFY_H

#include <roundel/schedule.h>

/* What the replay counted. */
typedef struct {
    uint32_t rounds;
    uint32_t bound;   /* no schedule of this kind takes fewer rounds */
    uint32_t buffers; /* the most packets that wait at one node in one round */
    uint64_t transfers;
    double load;       /* the packets on the busiest link of each round, summed over the rounds */
    double load_bound; /* the packets that the node with fewest links must take in on each */
    double link_use;   /* packets sent, over what all links could carry under that load */
} roundel_report;

/* Replays the schedule. Every transfer must use a link, alone unless packets may combine, and send
 * what its node already has. Every node must get every packet exactly once, and every sum must
 * hold every contribution exactly once. Otherwise it returns ROUNDEL_INVALID_SCHEDULE and names
 * the first offending transfer, or what is missing at the end.
 *
 * A schedule that is copied by translation is replayed once for all its copies, so time and memory
 * are linear in the nodes of a torus. */
ROUNDEL_API roundel_status roundel_verify(const roundel_schedule *schedule, roundel_report *report,
                                          roundel_error *error);

#endif
