/* A member's log: lines for people, each with the time of day. */
#ifndef ROUNDEL_LEAD_LOG_H
#define ROUNDEL_LEAD_LOG_H

#include "base/error.h"
#include "lease/timing.h"

typedef struct {
    int descriptor;
    struct {
        char line[96]; /* its start */
        roundel_time until;
    } muted[16];
} roundel_log;

void roundel_log_say(const roundel_log *log, const char *format, ...) ROUNDEL_PRINTF(2, 3);

/* For what may recur, or be caused from outside: a line appears at most twice a minute, and only
 * so many different ones. */
void roundel_log_complain(roundel_log *log, const char *format, ...) ROUNDEL_PRINTF(2, 3);

#endif
