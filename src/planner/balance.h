/* Sharing work among a node's ports so that the busiest has the least: a small maximum flow. */
#ifndef ROUNDEL_PLANNER_BALANCE_H
#define ROUNDEL_PLANNER_BALANCE_H

#include <roundel/fabric.h>

typedef struct {
    const uint64_t *allowed; /* a bit for each port that can do it; at least one */
    uint32_t units;
} roundel_demand;

/* Fills `shares`, by job and then port. It is quickest with the choosiest jobs first. */
void roundel_balance(const roundel_demand *jobs, size_t job_count, unsigned ports,
                     uint32_t *shares);

#endif
