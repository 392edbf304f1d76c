#include "formats/node_tables.h"

roundel_node_tables roundel_node_tables_of(const roundel_export_job *job)
{
    const roundel_schedule *schedule = job->schedule;
    const uint32_t nodes = job->fabric->nodes,
                   copies = schedule ? schedule->copies : job->fabric->period;
    const uint32_t buffers =
        schedule && roundel_schedule_has_slots(schedule) ? job->report->buffers : 0;
    if (job->node != ROUNDEL_NO_NODE)
        return (roundel_node_tables){job->node, 1, false, buffers};
    const bool shared = copies == nodes && nodes > 1;
    return (roundel_node_tables){0, shared ? 1 : nodes, shared, buffers};
}

static roundel_status walk(const roundel_export_job *job, roundel_steps *steps, FILE *out,
                           void (*visit)(void *, const roundel_table_round *), void *context,
                           roundel_error *error)
{
    const roundel_node_tables tables = roundel_node_tables_of(job);
    for (uint32_t node = tables.first; node - tables.first < tables.count; node++) {
        if (tables.count > 1)
            ROUNDEL_TRY(roundel_steps_restart(steps, node, error));
        roundel_table_round round = {.node = node,
                                     .ports = roundel_fabric_ports(job->fabric, node),
                                     .most_ports = job->fabric->most_ports};
        while (round.step.round < job->schedule->outline.rounds && !ferror_unlocked(out)) {
            ROUNDEL_TRY(roundel_steps_next(steps, &round.step, error));
            /* Only a word from a file can do this. The verifier counts no wait without a send. */
            if (roundel_steps_slots(steps) > tables.buffers)
                return roundel_fail(error, ROUNDEL_INVALID_SCHEDULE,
                                    "in round %u the schedule keeps a packet that it never sends",
                                    round.step.round);
            visit(context, &round);
        }
    }
    return ROUNDEL_OK;
}

roundel_status roundel_node_tables_walk(const roundel_export_job *job, FILE *out,
                                        void (*visit)(void *, const roundel_table_round *),
                                        void *context, roundel_error *error)
{
    roundel_steps *steps;
    ROUNDEL_TRY(
        roundel_steps_create(job->schedule, roundel_node_tables_of(job).first, &steps, error));
    const roundel_status status = walk(job, steps, out, visit, context, error);
    roundel_steps_free(steps);
    return status;
}

void roundel_node_tables_describe(const roundel_export_job *job, FILE *out)
{
    fprintf(out, "Made by roundel: %s on %s%s, ", roundel_collective_name(job->collective),
            job->fabric->name, job->fabric->down ? " less what is down" : "");
    if (job->node != ROUNDEL_NO_NODE)
        fprintf(out, "the table of node %u.", job->node);
    else
        fputs(roundel_node_tables_of(job).shared ? "one table for all nodes." : "a table a node.",
              out);
}
