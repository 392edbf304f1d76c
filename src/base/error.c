#include "base/error.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

const char *roundel_status_text(roundel_status status)
{
    switch (status) {
#define STATUS_CASE(name, text) \
    case name:                  \
        return text;
        ROUNDEL_STATUSES(STATUS_CASE)
    }
    return "unknown status";
}

const char *roundel_version(void)
{
    return ROUNDEL_VERSION;
}

void roundel_error_set(roundel_error *error, const char *format, ...)
{
    if (!error)
        return;
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(error->message, sizeof error->message, format, arguments);
    va_end(arguments);

    /* Messages quote users' text, which must not steer a terminal or break the line. */
    for (char *c = error->message; *c; c++)
        if ((unsigned char)*c < ' ' || *c == '\x7f')
            *c = '?';
}

void roundel_error_locate(roundel_error *error, const char *format, ...)
{
    if (!error)
        return;
    char place[sizeof error->message];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(place, sizeof place, format, arguments);
    va_end(arguments);

    const roundel_error cause = *error;
    roundel_error_set(error, "%s: %s", place, cause.message);
}
