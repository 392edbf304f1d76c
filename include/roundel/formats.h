/* Schedules in files. These calls are in libroundel-formats. */
#ifndef ROUNDEL_FORMATS_H
#define ROUNDEL_FORMATS_H

#include <roundel/verify.h>
#include <stdio.h>

/* A schedule from a file, checked. */
typedef struct {
    roundel_fabric
        *fabric; /* that of a JSON file; NULL for a CSV file, which borrows the caller's */
    roundel_schedule *schedule;
    roundel_report report;
} roundel_loaded;

/* Reads roundel's JSON, or a CSV file of transfers on `fabric`, and verifies it and all that it
 * claims. With JSON `fabric` may be NULL; if not, the two must agree. The path "-" is standard
 * input. On failure there is nothing to release. */
ROUNDEL_API roundel_status roundel_load(const char *path, const roundel_fabric *fabric,
                                        roundel_loaded *loaded, roundel_error *error);

ROUNDEL_API void roundel_loaded_free(roundel_loaded *loaded);

/* Where a format puts its files. It opens them one after another and closes none. `suffix` is ""
 * unless the format makes several files, and then such as ".3.et". The owner of the streams looks
 * for write errors. */
typedef struct {
    roundel_status (*open)(void *context, const char *suffix, FILE **stream, roundel_error *error);
    void *context;
} roundel_sink;

/* A format refuses a setting that it has no use for. */
typedef struct {
    const char *format;    /* a name of `roundel plan --format` */
    const char *node;      /* the name of the one node whose table is wanted, or NULL */
    uint64_t packet_bytes; /* the size of a packet in a trace, or 0 for 1 MiB */
} roundel_export_options;

/* Refuses at once, before any planning, what the format could not write however it is planned. */
ROUNDEL_API roundel_status roundel_export_admit(const roundel_fabric *fabric,
                                                roundel_collective collective,
                                                roundel_minimize minimize,
                                                roundel_export_options options,
                                                roundel_error *error);

/* Writes a schedule, with the report that roundel_verify gave on it. One that passes the format's
 * limits is refused before any file opens. */
ROUNDEL_API roundel_status roundel_export(const roundel_schedule *schedule,
                                          const roundel_report *report,
                                          roundel_export_options options, roundel_sink sink,
                                          roundel_error *error);

#endif
