/* A line of progress on standard error, if that is a terminal and the work takes a while. */
#ifndef ROUNDEL_CLI_PROGRESS_H
#define ROUNDEL_CLI_PROGRESS_H

#include <roundel/base.h>

typedef struct {
    const char *label;
    double due; /* when to draw next, in seconds */
    bool drawn;
} cli_meter;

/* Returns the callback to hand to the library. */
roundel_progress cli_meter_start(cli_meter *meter, const char *label);

/* Clears the line. */
void cli_meter_stop(cli_meter *meter);

#endif
