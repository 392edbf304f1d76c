/* What all of roundel's calls share: how they fail, and how they report progress.
 *
 * The libraries never print, exit or keep global state. A call that can fail returns a status and
 * takes a `roundel_error *` last, which may be NULL. */
#ifndef ROUNDEL_BASE_H
#define ROUNDEL_BASE_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
#define ROUNDEL_API extern "C" __attribute__((visibility("default")))
#else
#define ROUNDEL_API __attribute__((visibility("default")))
#endif

#define ROUNDEL_STATUSES(X)                                      \
    X(ROUNDEL_OK, "success")                                     \
    X(ROUNDEL_BAD_INPUT, "bad argument or unreadable input")     \
    X(ROUNDEL_TOO_LARGE, "beyond a stated limit")                \
    X(ROUNDEL_NO_MEMORY, "out of memory")                        \
    X(ROUNDEL_INVALID_SCHEDULE, "the schedule breaks the model") \
    X(ROUNDEL_FAILED, "the run failed")

typedef enum {
#define ROUNDEL_STATUS_NAME(name, text) name,
    ROUNDEL_STATUSES(ROUNDEL_STATUS_NAME)
#undef ROUNDEL_STATUS_NAME
} roundel_status;

/* One line for people that names the cause. Written only when a call fails. */
typedef struct {
    char message[512];
} roundel_error;

/* A long call reports now and then that `done` of `total` units of work are behind it. */
typedef struct {
    void (*report)(void *context, uint64_t done, uint64_t total); /* may be NULL */
    void *context;
} roundel_progress;

/* A few words on a status. */
ROUNDEL_API const char *roundel_status_text(roundel_status status);

/* The library's version, as MAJOR.MINOR.PATCH. */
ROUNDEL_API const char *roundel_version(void);

#endif
