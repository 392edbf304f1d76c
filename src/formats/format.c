#include "formats/format.h"

#include <strings.h>

const roundel_format *const roundel_formats[] = {
    &roundel_summary_format,
    &roundel_json_format,
    &roundel_csv_format,
    NULL,
};

roundel_status roundel_export(const roundel_schedule *schedule, const roundel_report *report,
                              const char *format, roundel_sink sink, roundel_error *error)
{
    for (const roundel_format *const *known = roundel_formats; *known; known++)
        if (strcasecmp((*known)->name, format) == 0)
            return (*known)->write(schedule, report, sink, error);
    return roundel_fail(error, ROUNDEL_BAD_INPUT, "there is no format '%.60s'", format);
}
