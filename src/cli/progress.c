#include "cli/progress.h"

#include <stdio.h>
#include <time.h>
#include <unistd.h>

static const double first_delay = 0.3, interval = 0.1;

static double seconds_now(void)
{
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec + (double)now.tv_nsec / 1e9;
}

static void draw(void *context, uint64_t done, uint64_t total)
{
    cli_meter *meter = context;
    const double now = seconds_now();
    if (now < meter->due || total == 0)
        return;
    fprintf(stderr, "\r%s: %.0f%%\033[K", meter->label, 100.0 * (double)done / (double)total);
    meter->due = now + interval;
    meter->drawn = true;
}

roundel_progress cli_meter_start(cli_meter *meter, const char *label)
{
    *meter = (cli_meter){.label = label, .due = seconds_now() + first_delay};
    return (roundel_progress){.report = isatty(STDERR_FILENO) ? draw : NULL, .context = meter};
}

void cli_meter_stop(cli_meter *meter)
{
    if (meter->drawn)
        fputs("\r\033[K", stderr);
    meter->drawn = false;
}
