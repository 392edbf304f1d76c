/* Planning in tests. Any failure fails the test. */
#ifndef ROUNDEL_TESTS_PLANNED_H
#define ROUNDEL_TESTS_PLANNED_H

#include "support/test.h"

#include <roundel/plan.h>
#include <roundel/verify.h>

typedef struct {
    roundel_fabric *fabric;
    roundel_schedule *schedule;
    roundel_report report;
} planned;

static inline planned plan_verified(const char *fabric, const char *down,
                                    roundel_collective collective, roundel_minimize minimize)
{
    planned plan;
    roundel_error error;
    const roundel_plan_options options = {.collective = collective, .minimize = minimize};
    assert_ok(roundel_fabric_parse(fabric, down, &plan.fabric, &error));
    roundel_status status = roundel_plan(plan.fabric, &options, &plan.schedule, &error);
    if (status == ROUNDEL_OK)
        status = roundel_verify(plan.schedule, &plan.report, &error);
    if (status != ROUNDEL_OK)
        print_error("on %s\n", fabric);
    assert_ok(status);
    return plan;
}

/* Frees the plan, and returns what the verifier said of it. */
static inline roundel_report plan_release(planned plan)
{
    roundel_schedule_free(plan.schedule);
    roundel_fabric_free(plan.fabric);
    return plan.report;
}

#endif
