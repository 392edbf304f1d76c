/* Making and passing on errors. */
#ifndef ROUNDEL_BASE_ERROR_H
#define ROUNDEL_BASE_ERROR_H

#include <roundel/base.h>

#define ROUNDEL_PRINTF(text, first) __attribute__((format(printf, text, first)))

void roundel_error_set(roundel_error *error, const char *format, ...) ROUNDEL_PRINTF(2, 3);

/* Puts the place of an error, and ": ", before its message. */
void roundel_error_locate(roundel_error *error, const char *format, ...) ROUNDEL_PRINTF(2, 3);

/* Sets the message and yields the status. A macro, so that static analysis sees the status. */
#define roundel_fail(error, status, ...) (roundel_error_set(error, __VA_ARGS__), (status))

#define roundel_fail_memory(error) roundel_fail(error, ROUNDEL_NO_MEMORY, "out of memory")

/* Returns from the calling function if `call` fails. */
#define ROUNDEL_TRY(call)                \
    do {                                 \
        roundel_status status_ = (call); \
        if (status_ != ROUNDEL_OK)       \
            return status_;              \
    } while (0)

static inline void roundel_progress_report(roundel_progress progress, uint64_t done, uint64_t total)
{
    if (progress.report)
        progress.report(progress.context, done, total);
}

#endif
