/* What a format is. Each lives in a file of its own and has a row in format.c. */
#ifndef ROUNDEL_FORMATS_FORMAT_H
#define ROUNDEL_FORMATS_FORMAT_H

#include "base/error.h"
#include "schedule/schedule.h"

#include <roundel/formats.h>

typedef struct {
    const char *name, *ending, *help; /* the ending of its files, such as ".csv" */

    /* Takes a verified schedule. It refuses what it cannot write before it opens a file. */
    roundel_status (*write)(const roundel_schedule *schedule, const roundel_report *report,
                            roundel_sink sink, roundel_error *error);
} roundel_format;

/* All formats, then NULL. */
extern const roundel_format *const roundel_formats[];

extern const roundel_format roundel_summary_format;
extern const roundel_format roundel_json_format;
extern const roundel_format roundel_csv_format;

#endif
