/* What a format is. Each lives in a file of its own and has a row in format.c. */
#ifndef ROUNDEL_FORMATS_FORMAT_H
#define ROUNDEL_FORMATS_FORMAT_H

#include "base/error.h"
#include "schedule/schedule.h"

#include <roundel/formats.h>

typedef struct {
    const roundel_fabric *fabric;
    roundel_collective collective;
    roundel_minimize minimize;
    uint32_t node;         /* or ROUNDEL_NO_NODE for all */
    uint64_t packet_bytes; /* or 0 */

    /* Not yet known to `admit`. */
    const roundel_schedule *schedule;
    const roundel_report *report;
    roundel_sink sink;
} roundel_export_job;

typedef struct {
    const char *name, *ending, *help; /* the ending of its files, such as ".csv" */
    bool takes_node, takes_packet_bytes;

    /* If set, it refuses what no schedule could make fit. It runs before planning. */
    roundel_status (*admit)(const roundel_export_job *job, roundel_error *error);

    /* Takes a verified schedule. It refuses what it cannot write before it opens a file. */
    roundel_status (*write)(const roundel_export_job *job, roundel_error *error);
} roundel_format;

static inline roundel_status roundel_export_open(const roundel_export_job *job, const char *suffix,
                                                 FILE **stream, roundel_error *error)
{
    return job->sink.open(job->sink.context, suffix, stream, error);
}

/* The packets that each node receives, and sends on average. */
static inline uint64_t roundel_export_receives(const roundel_export_job *job)
{
    return (uint64_t)(job->fabric->nodes - 1) * (job->collective == ROUNDEL_ALLREDUCE ? 2 : 1);
}

/* Whether users may call a node by something other than its number. */
static inline bool roundel_export_has_names(const roundel_export_job *job)
{
    return job->fabric->names || job->fabric->down;
}

/* All formats, then NULL. */
extern const roundel_format *const roundel_formats[];

extern const roundel_format roundel_summary_format;
extern const roundel_format roundel_json_format;
extern const roundel_format roundel_csv_format;
extern const roundel_format roundel_msccl_format, roundel_msccl_azure_format;
extern const roundel_format roundel_chakra_format;
extern const roundel_format roundel_c_format;
extern const roundel_format roundel_memh_format;

#endif
