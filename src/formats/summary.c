/* A few lines for people. */
#include "base/number.h"
#include "formats/format.h"

#include <inttypes.h>

static void write_fabric(FILE *out, const roundel_fabric *fabric)
{
    fprintf(out, "fabric   %s, %u node%s, %" PRIu64 " link%s", fabric->name, fabric->nodes,
            roundel_plural(fabric->nodes), fabric->link_count / 2,
            roundel_plural(fabric->link_count / 2));
    if (fabric->down)
        fprintf(out, " (down: %s)", fabric->down);
    fputc('\n', out);
}

static void write_plan(FILE *out, roundel_outline outline)
{
    fprintf(out, "plan     %s, ", roundel_collective_name(outline.collective));
    if (outline.minimize == ROUNDEL_MINIMIZE_BUFFERS)
        fputs("one whole packet a link a round", out);
    else if (outline.parts > 1)
        fprintf(out, "packets combined and cut into %u parts", outline.parts);
    else
        fputs("packets combined", out);
    fputs("; verified\n", out);
}

static void write_rounds(FILE *out, roundel_outline outline, const roundel_report *report)
{
    fprintf(out, "rounds   %u, ", report->rounds);
    if (report->rounds == report->bound)
        fputs("optimal: the lower bound", out);
    else
        fprintf(out, "%u (%.1f%%) above the lower bound of %u", report->rounds - report->bound,
                100.0 * (report->rounds - report->bound) / report->bound, report->bound);
    fputs(outline.collective == ROUNDEL_ALLREDUCE ? " for summing, then sharing\n" : "\n", out);
}

static roundel_status write_summary(const roundel_export_job *job, roundel_error *error)
{
    const roundel_schedule *schedule = job->schedule;
    const roundel_report *report = job->report;
    FILE *out;
    ROUNDEL_TRY(roundel_export_open(job, "", &out, error));
    write_fabric(out, schedule->fabric);
    write_plan(out, schedule->outline);
    write_rounds(out, schedule->outline, report);
    fprintf(out, "buffers  %u\n", report->buffers);
    /* Rounded down, so that 100% means it. */
    fprintf(out, "links    %.1f%% busy, with %" PRIu64 " transfer%s\n",
            (double)(int)(1000 * report->link_use) / 10, report->transfers,
            roundel_plural(report->transfers));
    if (schedule->outline.minimize == ROUNDEL_MINIMIZE_LATENCY)
        fprintf(out, "load     %.2f packets on the busiest links in all, against a bound of %.2f\n",
                report->load, report->load_bound);
    return ROUNDEL_OK;
}

const roundel_format roundel_summary_format = {
    "summary", ".txt", "rounds, buffers and use of the links", .write = write_summary};
