#include "formats/format.h"

#include <strings.h>

const roundel_format *const roundel_formats[] = {
    &roundel_summary_format, &roundel_json_format,        &roundel_csv_format,
    &roundel_msccl_format,   &roundel_msccl_azure_format,
#ifdef ROUNDEL_HAS_CHAKRA
    &roundel_chakra_format,
#endif
    &roundel_c_format,       &roundel_memh_format,        NULL,
};

static roundel_status find_format(const char *name, const roundel_format **format,
                                  roundel_error *error)
{
    for (size_t i = 0; (*format = roundel_formats[i]) != NULL; i++)
        if (strcasecmp((*format)->name, name) == 0)
            return ROUNDEL_OK;
    return roundel_fail(error, ROUNDEL_BAD_INPUT, "there is no format '%.60s'", name);
}

/* Finds the format, completes the job from the options, and asks the format if it can do it. */
static roundel_status admit(roundel_export_options options, roundel_export_job *job,
                            const roundel_format **found, roundel_error *error)
{
    ROUNDEL_TRY(find_format(options.format, found, error));
    const roundel_format *format = *found;
    if (options.node && !format->takes_node)
        return roundel_fail(error, ROUNDEL_BAD_INPUT, "the format %s cannot be limited to one node",
                            format->name);
    if (options.packet_bytes && !format->takes_packet_bytes)
        return roundel_fail(error, ROUNDEL_BAD_INPUT,
                            "the format %s does not hold the size of a packet", format->name);
    job->packet_bytes = options.packet_bytes;
    job->node = ROUNDEL_NO_NODE;
    if (options.node)
        ROUNDEL_TRY(roundel_fabric_find(job->fabric, options.node, &job->node, error));
    return format->admit ? format->admit(job, error) : ROUNDEL_OK;
}

roundel_status roundel_export_admit(const roundel_fabric *fabric, roundel_collective collective,
                                    roundel_minimize minimize, roundel_export_options options,
                                    roundel_error *error)
{
    roundel_export_job job = {.fabric = fabric, .collective = collective, .minimize = minimize};
    const roundel_format *format;
    return admit(options, &job, &format, error);
}

roundel_status roundel_export(const roundel_schedule *schedule, const roundel_report *report,
                              roundel_export_options options, roundel_sink sink,
                              roundel_error *error)
{
    roundel_export_job job = {.fabric = schedule->fabric,
                              .collective = schedule->outline.collective,
                              .minimize = schedule->outline.minimize,
                              .schedule = schedule,
                              .report = report,
                              .sink = sink};
    const roundel_format *format;
    ROUNDEL_TRY(admit(options, &job, &format, error));
    return format->write(&job, error);
}
