#include "lead/log.h"

#include "base/array.h"
#include "lead/clock.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

enum {
    LONGEST_LINE = 768
};

#define MUTED_FOR (30 * ROUNDEL_SECOND)

static void write_line(const roundel_log *log, const char *line)
{
    struct timespec now;
    struct tm fields;
    char date[32];
    clock_gettime(CLOCK_REALTIME, &now);
    strftime(date, sizeof date, "%FT%T", gmtime_r(&now.tv_sec, &fields));
    dprintf(log->descriptor, "%s.%03ldZ roundel: %s\n", date, now.tv_nsec / ROUNDEL_MILLISECOND,
            line);
}

void roundel_log_say(const roundel_log *log, const char *format, ...)
{
    char line[LONGEST_LINE];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(line, sizeof line, format, arguments);
    va_end(arguments);
    write_line(log, line);
}

void roundel_log_complain(roundel_log *log, const char *format, ...)
{
    char line[LONGEST_LINE];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(line, sizeof line, format, arguments);
    va_end(arguments);

    const roundel_time now = roundel_clock_now();
    const size_t slots = ROUNDEL_LENGTH(log->muted), kept = sizeof log->muted->line;
    size_t free_slot = slots;
    for (size_t i = 0; i < slots; i++) {
        if (now >= log->muted[i].until)
            free_slot = i;
        else if (strncmp(log->muted[i].line, line, kept) == 0)
            return;
    }
    if (free_slot == slots)
        return;
    memcpy(log->muted[free_slot].line, line, strnlen(line, kept - 1) + 1);
    log->muted[free_slot].until = now + MUTED_FOR;
    write_line(log, line);
}
