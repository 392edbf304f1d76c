/* The one clock of leases and jobs. It never steps, and unlike libuv's it counts suspend. */
#ifndef ROUNDEL_LEAD_CLOCK_H
#define ROUNDEL_LEAD_CLOCK_H

#include "lease/timing.h"

#include <time.h>

#define ROUNDEL_CLOCK CLOCK_BOOTTIME

static inline roundel_time roundel_clock_now(void)
{
    struct timespec now;
    clock_gettime(ROUNDEL_CLOCK, &now);
    return now.tv_sec * ROUNDEL_SECOND + now.tv_nsec;
}

static inline struct timespec roundel_clock_timespec(roundel_time time)
{
    return (struct timespec){.tv_sec = time / ROUNDEL_SECOND, .tv_nsec = time % ROUNDEL_SECOND};
}

/* Rounded up. */
static inline uint64_t roundel_clock_milliseconds(roundel_time span)
{
    return span <= 0 ? 0 : (uint64_t)((span - 1) / ROUNDEL_MILLISECOND + 1);
}

#endif
