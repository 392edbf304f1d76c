/* Planning a collective. The same arguments give the same schedule on every machine. */
#ifndef ROUNDEL_PLAN_H
#define ROUNDEL_PLAN_H

#include <roundel/schedule.h>

/* All zero asks for an all-gather with the fewest buffers. */
typedef struct {
    roundel_collective collective;
    roundel_minimize minimize;
    roundel_progress progress;
} roundel_plan_options;

/* Plans with the best construction for the fabric. `options` may be NULL. */
ROUNDEL_API roundel_status roundel_plan(const roundel_fabric *fabric,
                                        const roundel_plan_options *options,
                                        roundel_schedule **schedule, roundel_error *error);

#endif
