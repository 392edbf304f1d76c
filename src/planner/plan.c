#include "base/arithmetic.h"
#include "base/array.h"
#include "planner/construction.h"

#include <roundel/plan.h>

/* The first that fits is the best. */
static const roundel_construction *const constructions[] = {
    &roundel_torus2d_construction,  &roundel_torus_construction,  &roundel_mesh_construction,
    &roundel_cylinder_construction, &roundel_greedy_construction, &roundel_latency_construction,
};

/* With as many parts as a node has links, the loads on a 2-D torus come out equal. */
static unsigned count_parts(const roundel_fabric *fabric, roundel_minimize minimize)
{
    if (minimize == ROUNDEL_MINIMIZE_BUFFERS || fabric->nodes == 1)
        return 1;
    return ROUNDEL_MIN(fabric->least_degree, 2 * ROUNDEL_MOST_AXES);
}

static roundel_status build(roundel_schedule *schedule, const roundel_plan_options *options,
                            roundel_error *error)
{
    if (schedule->fabric->nodes == 1)
        return ROUNDEL_OK;
    for (size_t i = 0; i < ROUNDEL_LENGTH(constructions); i++) {
        const roundel_construction *construction = constructions[i];
        if (construction->minimize == options->minimize &&
            (!construction->fits || construction->fits(schedule->fabric)))
            return construction->build(schedule, options->progress, error);
    }
    return roundel_fail(error, ROUNDEL_BAD_INPUT, "no construction fits %s",
                        schedule->fabric->name);
}

roundel_status roundel_plan(const roundel_fabric *fabric, const roundel_plan_options *options,
                            roundel_schedule **schedule, roundel_error *error)
{
    const roundel_plan_options wanted = options ? *options : (roundel_plan_options){0};
    if (wanted.collective > ROUNDEL_ALLREDUCE || wanted.minimize > ROUNDEL_MINIMIZE_LATENCY)
        return roundel_fail(error, ROUNDEL_BAD_INPUT, "no such collective or goal");
    const unsigned parts = count_parts(fabric, wanted.minimize);
    const roundel_outline outline = {.collective = wanted.collective, .parts = parts};
    ROUNDEL_TRY(roundel_schedule_admit(fabric, outline, fabric->period, error));

    roundel_schedule *draft;
    ROUNDEL_TRY(roundel_schedule_create(fabric, &draft, error));
    draft->outline.minimize = wanted.minimize;
    draft->outline.parts = parts;
    roundel_status status = build(draft, &wanted, error);
    if (status == ROUNDEL_OK)
        status = roundel_schedule_seal(draft, error);
    if (status == ROUNDEL_OK)
        status = roundel_schedule_reverse(draft, wanted.collective, error);
    if (status == ROUNDEL_OK)
        *schedule = draft;
    else
        roundel_schedule_free(draft);
    return status;
}
