/* What a construction is. Each lives in a file of its own and has a row in plan.c. */
#ifndef ROUNDEL_PLANNER_CONSTRUCTION_H
#define ROUNDEL_PLANNER_CONSTRUCTION_H

#include "schedule/schedule.h"

typedef struct {
    roundel_minimize minimize;
    bool (*fits)(const roundel_fabric *fabric); /* NULL if it fits every fabric */

    /* Fills an empty schedule with an all-gather, on a fabric of two nodes or more. The caller
     * seals it, and frees it on failure. */
    roundel_status (*build)(roundel_schedule *schedule, roundel_progress progress,
                            roundel_error *error);
} roundel_construction;

extern const roundel_construction roundel_torus2d_construction;
extern const roundel_construction roundel_torus_construction;
extern const roundel_construction roundel_mesh_construction;
extern const roundel_construction roundel_cylinder_construction;
extern const roundel_construction roundel_greedy_construction;
extern const roundel_construction roundel_latency_construction;

#endif
